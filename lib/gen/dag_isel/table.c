// The entries of scopes and switches, and the walks that measure and print a whole matcher. Each
// arm starts with its size, so that the interpreter can skip it, and a zero ends the branch:
//
//   /*  7*/ OPC_SwitchType /*2 cases */, 9, MVT::i32, // ->19
//   /* 10*/  ...nine bytes of steps...
//   /* 19*/ /*SwitchType*/ 9, MVT::i64, // ->30
//   /* 21*/  ...
//   /* 30*/ 0, // EndSwitchType
//
// The sizes also let threads print at once: a piece is the lines whose offsets lie in a range, and
// its walk skips the arms outside that range just as the interpreter would.
#include "table.h"

// The bytes of the table in one piece, which is some forty times as much text.
enum { PIECE_SIZE = 4096 };
// A branch with this many arms has them measured in parallel.
enum { PARALLEL_ARMS = 64 };

static const char *branch_name(const Matcher *matcher) {
  return matcher_opcode_name(matcher->branch) + strlen("OPC_");
}

// Whether the branch is a scope in the older style.
static bool has_inline_notes(const MatcherTable *table, const Matcher *matcher) {
  return matcher->branch == STEP_SCOPE && table->release->matcher_scope_notes_are_inline;
}

static void describe_branch_opcode(StepWriter *writer, const MatcherTable *table,
                                   const Matcher *matcher) {
  Out *out = step_open(writer, 1);
  if (!out)
    return;
  bool has_comments = table->style.has_comments;
  out_text(out, matcher_opcode_name(matcher->branch));
  if (matcher->branch != STEP_SCOPE)
    out_printf(out, has_comments ? " /*%u cases */" : " ", matcher->arm_count);
  else if (has_comments && !has_inline_notes(table, matcher))
    out_printf(out, " /*%u children */", matcher->arm_count);
  step_close(writer);
}

// The line that gives a measured arm's size and label. The first has the opcode of the branch too.
static void describe_arm_head(StepWriter *writer, const MatcherTable *table, const Matcher *matcher,
                              const Matcher *arm) {
  if (arm == matcher->arms) {
    describe_branch_opcode(writer, table, matcher);
  } else if (step_has_comments(writer)) {
    step_comment(writer, branch_name(matcher));
    out_char(writer->out, ' ');
  }
  matcher_describe_vbr(writer, table, arm->size);
  if (matcher->branch == STEP_SWITCH_OPCODE)
    step_name(writer, 2, arm->steps->operator_->opcode);
  else if (matcher->branch == STEP_SWITCH_TYPE)
    matcher_describe_type(writer, table, arm->steps->type);

  uint32_t end = writer->offset + arm->size;
  if (step_has_comments(writer) && has_inline_notes(table, matcher)) {
    out_printf(writer->out, "/*->%u*/", end);
    if (arm == matcher->arms)
      out_printf(writer->out, " // %u children in Scope", matcher->arm_count);
  } else if (step_has_comments(writer)) {
    out_text(writer->out, table->release->matcher_spaces_trail ? "// ->" : " // ->");
    out_unsigned(writer->out, end);
  }
  step_end_line(writer);
}

static void describe_branch_end(StepWriter *writer, const MatcherTable *table,
                                const Matcher *matcher) {
  step_number(writer, 1, 0);
  if (has_inline_notes(table, matcher)) {
    step_text(writer);
    step_comment(writer, "End of Scope");
  } else if (step_line_comment(writer)) {
    out_text(writer->out, matcher->branch == STEP_SCOPE ? "End of " : "End");
    out_text(writer->out, branch_name(matcher));
  }
  step_end_line(writer);
}

// The first step of an arm of a switch is its label, which its head has.
static uint32_t first_own_step(StepKind branch) {
  return branch != STEP_SCOPE;
}

typedef struct Measuring {
  const MatcherTable *table;
  Matcher *parent;
} Measuring;

static void measure(const MatcherTable *table, Matcher *matcher, uint32_t first_step);

static void measure_arm(void *context, uint32_t index, Worker *worker) {
  (void)worker;
  const Measuring *measuring = context;
  Matcher *parent = measuring->parent;
  measure(measuring->table, &parent->arms[index], first_own_step(parent->branch));
}

static void measure(const MatcherTable *table, Matcher *matcher, uint32_t first_step) {
  StepWriter writer = {&table->style};
  for (uint32_t i = first_step; i < matcher->step_count; i++)
    matcher_describe_step(&writer, table, &matcher->steps[i]);
  bool is_parallel = matcher->arm_count >= PARALLEL_ARMS;
  for (uint32_t i = 0; !is_parallel && i < matcher->arm_count; i++)
    matcher_prefetch(&matcher->arms[i]);
  if (is_parallel)
    pool_for(table->job->target->pool, matcher->arm_count, measure_arm,
             &(Measuring){table, matcher});
  for (uint32_t i = 0; i < matcher->arm_count; i++) {
    Matcher *arm = &matcher->arms[i];
    if (!is_parallel)
      measure(table, arm, first_own_step(matcher->branch));
    describe_arm_head(&writer, table, matcher, arm);
    writer.offset += arm->size;
  }
  if (matcher->arm_count)
    describe_branch_end(&writer, table, matcher);
  matcher->size = writer.offset;
}

void matcher_measure(MatcherTable *table) {
  measure(table, &table->root, 0);
}

typedef struct Piece {
  StepWriter writer;
  Out *out;
  const MatcherTable *table;
  uint32_t first, end; // The range of offsets.
} Piece;

// The writer for the next line, which only measures it if the line belongs to another piece.
static StepWriter *next_line(Piece *piece) {
  uint32_t offset = piece->writer.offset;
  piece->writer.out = offset >= piece->first && offset < piece->end ? piece->out : NULL;
  return &piece->writer;
}

// Fetches what the next few patterns after a step that finishes one will print.
static void look_ahead(const MatcherTable *table, const Step *ending) {
  uint32_t position = ending->list->position;
  if (position + PATTERN_LOOK_AHEAD + 2 >= table->endings.count)
    return;
  const Step *const *next = table->endings.items + position;
  for (uint32_t back = 0; back < 4; back++)
    __builtin_prefetch((const char *)next[PATTERN_LOOK_AHEAD + 2] - (size_t)back * 64);
  __builtin_prefetch(next[PATTERN_LOOK_AHEAD + 1]->list);
  for (uint32_t distance = 1; table->style.has_comments && distance <= PATTERN_LOOK_AHEAD;
       distance++)
    pattern_look_ahead(next[distance]->list->pattern, distance);
}

static void emit_matcher(Piece *piece, const Matcher *matcher, uint32_t first_step) {
  const MatcherTable *table = piece->table;
  StepWriter *writer = &piece->writer;
  if (!matcher->arm_count && matcher->step_count)
    look_ahead(table, &matcher->steps[matcher->step_count - 1]);
  writer->indent++;
  for (uint32_t i = first_step; i < matcher->step_count; i++) {
    matcher_describe_step(next_line(piece), table, &matcher->steps[i]);
    if (step_has_comments(writer))
      matcher_emit_note(writer, table, &matcher->steps[i]);
    step_end_line(writer);
  }
  for (uint32_t i = 0; i < matcher->arm_count && writer->offset < piece->end; i++) {
    const Matcher *arm = &matcher->arms[i];
    describe_arm_head(next_line(piece), table, matcher, arm);
    uint32_t end = writer->offset + arm->size;
    if (end > piece->first)
      emit_matcher(piece, arm, first_own_step(matcher->branch));
    writer->offset = end;
  }
  if (matcher->arm_count)
    describe_branch_end(next_line(piece), table, matcher);
  writer->indent--;
}

static void emit_piece(void *context, uint32_t index, Out *out) {
  const MatcherTable *table = context;
  Piece piece = {{&table->style}, out, table, index * PIECE_SIZE, (index + 1) * PIECE_SIZE};
  emit_matcher(&piece, &table->root, 0);
}

void matcher_emit(Out *out, const MatcherTable *table) {
  step_emit_pieces(out, table->job->target->pool, table->job->arena,
                   (table->root.size + PIECE_SIZE - 1) / PIECE_SIZE, emit_piece, (void *)table);
}
