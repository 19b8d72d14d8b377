#include "ctblgen/gen/step_writer.h"

#include "ctblgen/support/diag.h"

// For a few bytes, a loop costs less than measuring and copying them.
static void emit_few(Out *out, const char *text) {
  for (; *text; text++)
    out_char(out, *text);
}

void step_emit_margin(StepWriter *writer) {
  const StepStyle *style = writer->style;
  Out *out = writer->out;
  emit_few(out, style->margin);
  if (style->offset_width) {
    uint32_t offset = writer->offset, width = decimal_width(offset);
    width = MAX(width, style->offset_width);
    char *digit = (char *)memset(out_extend(out, width), ' ', width) + width;
    do
      *--digit = (char)('0' + offset % 10);
    while (offset /= 10);
    emit_few(out, style->margin_end);
  }
  out_indent(out, writer->indent);
  writer->in_line = true;
}

void step_emit_long_uleb(Out *out, uint64_t number) {
  out_printf(out, "/* %llu(*/", (unsigned long long)number);
  for (; number > INT8_MAX; number >>= 7)
    out_printf(out, "0x%02X, ", (unsigned)(number & INT8_MAX) | 0x80);
  out_printf(out, "0x%02X/*)*/", (unsigned)number);
}

void step_label(StepWriter *writer, StepLabel *label) {
  if (!writer->out)
    label->offset = writer->offset;
  else if (step_line_comment(writer))
    out_printf(writer->out, "Label %u: @%u", label->number, label->offset);
  step_end_line(writer);
}

void step_jump(StepWriter *writer, const StepLabel *label) {
  if (step_has_comments(writer))
    out_printf(step_text(writer), "/*Label %u*/ ", label->number);
  step_number(writer, 4, label->offset);
}

enum { PIECES_PER_THREAD = 4 };

// Some consecutive pieces, which are printed while those before them are written out.
typedef struct Round {
  StepPiece *piece;
  void *context;
  Out *destination;
  Out *texts;     // For the pieces of this round.
  Out *finished;  // Those of the round before.
  uint32_t width; // The length of both arrays.
  uint32_t first; // The number of the first piece.
} Round;

static void pass_on_finished(const Round *round) {
  Out *destination = round->destination;
  for (Out *text = round->finished; text < round->finished + round->width; text++) {
    if (destination->drain && text->length) {
      out_flush(destination);
      destination->drain(destination->drain_context, text->data, text->length);
    } else {
      out_bytes(destination, text->data, text->length);
    }
    text->length = 0;
  }
}

static void run_round_item(void *context, uint32_t index, Worker *worker) {
  (void)worker;
  const Round *round = context;
  if (index == 0) {
    pass_on_finished(round);
    return;
  }
  // A copy, since neighbours in the array share a cache line.
  Out text = round->texts[index - 1];
  round->piece(round->context, round->first + index - 1, &text);
  round->texts[index - 1] = text;
}

static Out *make_texts(Arena *arena, uint32_t count) {
  Out *texts = arena_array(arena, Out, count);
  for (uint32_t i = 0; i < count; i++)
    texts[i].arena = arena_create(arena);
  return texts;
}

void step_emit_pieces(Out *out, Pool *pool, Arena *arena, uint32_t count, StepPiece *piece,
                      void *context) {
  if (count <= 1 || pool_threads(pool) == 1) {
    for (uint32_t i = 0; i < count; i++)
      piece(context, i, out);
    return;
  }
  Arena *own = arena_create(arena);
  uint32_t width = MIN(count, PIECES_PER_THREAD * pool_threads(pool));
  Round round = {piece, context, out, make_texts(own, width), make_texts(own, width), width};
  for (; round.first < count; round.first += width) {
    if (!pool_for(pool, 1 + MIN(width, count - round.first), run_round_item, &round))
      diag_stop();
    Out *emptied = round.finished;
    round.finished = round.texts;
    round.texts = emptied;
  }
  pass_on_finished(&round);
  arena_reset(own);
}
