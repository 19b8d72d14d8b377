// Prints the table in pieces, in parallel. Every line has an offset in the table, and a piece is
// the lines whose offsets lie in a range, so the sizes of the arms tell where a piece starts.
#include "table.h"

// The bytes of the table in one piece, which is some forty times as much text, and the pieces for
// each thread that are printed while those before them are written out.
enum { PIECE_SIZE = 4096, PIECES_PER_THREAD = 4 };

typedef struct Piece {
  Out *out;
  const MatcherTable *table;
  uint32_t first, end; // The range of offsets.
} Piece;

static bool holds(const Piece *piece, uint32_t offset) {
  return offset >= piece->first && offset < piece->end;
}

static void begin_line(const Piece *piece, uint32_t offset, uint32_t indent) {
  if (!piece->table->has_comments) {
    out_indent(piece->out, indent);
    return;
  }
  uint32_t width = 1;
  for (uint64_t bound = 10; offset >= bound; bound *= 10)
    width++;
  width = MAX(width, piece->table->job->release->matcher_offset_width);
  char *text = memset(out_extend(piece->out, width + 4 + indent), ' ', width + 4 + indent);
  text[0] = text[width + 3] = '/';
  text[1] = text[width + 2] = '*';
  char *digit = text + width + 2;
  do
    *--digit = (char)('0' + offset % 10);
  while (offset /= 10);
}

static const char *branch_name(const Matcher *matcher) {
  return step_opcodes[matcher->branch] + strlen("OPC_");
}

// Whether the branch is a scope in the older style.
static bool has_inline_notes(const MatcherTable *table, const Matcher *matcher) {
  return matcher->branch == STEP_SCOPE && table->job->release->matcher_scope_notes_are_inline;
}

static void emit_branch_opcode(const Piece *piece, const Matcher *matcher) {
  Out *out = piece->out;
  bool has_comments = piece->table->has_comments;
  out_text(out, step_opcodes[matcher->branch]);
  if (matcher->branch != STEP_SCOPE)
    out_printf(out, has_comments ? " /*%u cases */" : " ", matcher->arm_count);
  else if (has_comments && !has_inline_notes(piece->table, matcher))
    out_printf(out, " /*%u children */", matcher->arm_count);
  out_text(out, ", ");
}

// Writes the line that gives an arm's size and label. The arm ends at offset `end`.
static void emit_arm_head(const Piece *piece, const Matcher *matcher, const Matcher *arm,
                          uint32_t end) {
  Out *out = piece->out;
  const MatcherTable *table = piece->table;
  bool spaces_trail = table->job->release->matcher_spaces_trail;
  if (arm == matcher->arms)
    emit_branch_opcode(piece, matcher);
  else if (table->has_comments)
    out_printf(out, "/*%s*/ ", branch_name(matcher));
  matcher_emit_vbr(out, table, arm->size);
  if (matcher->branch == STEP_SWITCH_OPCODE) {
    out_printf(out, ", TARGET_VAL(%s)", arm->steps->operator_->opcode);
  } else if (matcher->branch == STEP_SWITCH_TYPE) {
    out_text(out, ", ");
    matcher_emit_type(out, table, arm->steps->type);
  }
  out_text(out, matcher->branch == STEP_SCOPE && spaces_trail ? ", " : ",");
  if (table->has_comments && !has_inline_notes(table, matcher)) {
    out_text(out, spaces_trail ? "// ->" : " // ->");
    out_unsigned(out, end);
  } else if (table->has_comments) {
    out_printf(out, "/*->%u*/", end);
    if (arm == matcher->arms)
      out_printf(out, " // %u children in Scope", matcher->arm_count);
  }
  out_char(out, '\n');
}

static void emit_branch_end(const Piece *piece, const Matcher *matcher) {
  bool is_inline = has_inline_notes(piece->table, matcher);
  out_text(piece->out, is_inline ? "0, " : "0,");
  if (piece->table->has_comments) {
    if (matcher->branch == STEP_SCOPE)
      out_text(piece->out, is_inline ? "/*End of Scope*/" : " // End of Scope");
    else
      out_printf(piece->out, " // End%s", branch_name(matcher));
  }
  out_char(piece->out, '\n');
}

static void emit_matcher(const Piece *piece, const Matcher *matcher, bool has_label,
                         uint32_t offset, uint32_t indent) {
  for (uint32_t i = has_label; i < matcher->step_count; i++) {
    if (holds(piece, offset)) {
      begin_line(piece, offset, indent);
      step_emit(piece->out, piece->table, &matcher->steps[i], indent);
    }
    offset += step_size(piece->table, &matcher->steps[i]);
  }
  for (uint32_t i = 0; i < matcher->arm_count && offset < piece->end; i++) {
    const Matcher *arm = &matcher->arms[i];
    // The opcode of the branch shares the line of the first arm.
    uint32_t start = offset + (i == 0) + matcher_arm_head_size(piece->table, matcher, arm);
    if (holds(piece, offset)) {
      begin_line(piece, offset, indent);
      emit_arm_head(piece, matcher, arm, start + arm->size);
    }
    offset = start + arm->size;
    if (offset > piece->first)
      emit_matcher(piece, arm, matcher->branch != STEP_SCOPE, start, indent + 1);
  }
  if (matcher->arm_count && holds(piece, offset)) {
    begin_line(piece, offset, indent);
    emit_branch_end(piece, matcher);
  }
}

// Some consecutive pieces, to be printed at the same time.
typedef struct Round {
  const MatcherTable *table;
  Out *destination;
  Out *texts;    // For the pieces of this round.
  Out *finished; // Those of the round before.
  uint32_t width;
  uint32_t first; // The number of the first piece.
} Round;

static void write_finished(const Round *round) {
  for (Out *text = round->finished; text < round->finished + round->width; text++) {
    out_bytes(round->destination, text->data, text->length);
    text->length = 0;
  }
}

static void run_round_item(void *context, uint32_t index, Worker *worker) {
  (void)worker;
  const Round *round = context;
  if (index == 0) {
    write_finished(round);
    return;
  }
  // A copy, since neighbours in the array share a cache line.
  Out text = round->texts[index - 1];
  uint32_t first = (round->first + index - 1) * PIECE_SIZE;
  emit_matcher(&(Piece){&text, round->table, first, first + PIECE_SIZE}, &round->table->root, false,
               0, 1);
  round->texts[index - 1] = text;
}

static Out *make_texts(Arena *arena, uint32_t count) {
  Out *texts = arena_array(arena, Out, count);
  for (uint32_t i = 0; i < count; i++)
    texts[i].arena = arena_create(arena);
  return texts;
}

void matcher_emit(Out *out, const MatcherTable *table) {
  Pool *pool = table->job->target->pool;
  Arena *arena = arena_create(table->job->arena);
  uint32_t count = (table->root.size + PIECE_SIZE - 1) / PIECE_SIZE;
  uint32_t width = MIN(count, PIECES_PER_THREAD * pool_threads(pool));
  Round round = {table, out, make_texts(arena, width), make_texts(arena, width), width};
  for (; round.first < count; round.first += width) {
    if (!pool_for(pool, 1 + MIN(width, count - round.first), run_round_item, &round))
      diag_stop();
    Out *emptied = round.finished;
    round.finished = round.texts;
    round.texts = emptied;
  }
  write_finished(&round);
  arena_reset(arena);
}
