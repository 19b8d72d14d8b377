#include "diagram.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

enum { LINE_WIDTH = 100 };

uint32_t encoding_size_in_bits(const Encoding *encoding) {
  int64_t size = encoding->kind == ENCODING_FIXED ? record_int(encoding->record, "Size") : 0;
  return size > 0 && size < encoding->width / 8 ? (uint32_t)size * 8 : encoding->width;
}

// The two lines of the picture that are being filled.
typedef struct Picture {
  Answer *answer;
  Out numbers, labels;
} Picture;

static void flush(Picture *picture) {
  if (picture->labels.length)
    answer_say(picture->answer, "  %s\n  %s|\n", out_string(&picture->numbers),
               out_string(&picture->labels));
  picture->numbers.length = picture->labels.length = 0;
}

static void draw(Picture *picture, uint32_t high, uint32_t low, const char *label) {
  Arena *arena = picture->answer->arena;
  const char *left = high == low ? "" : text_format(arena, "%u ", high),
             *right = text_format(arena, "%u", low);
  int width = (int)MAX(strlen(label) + 2, strlen(left) + strlen(right));
  if (picture->labels.length + (size_t)width + strlen("  ||") > LINE_WIDTH)
    flush(picture);
  out_printf(&picture->numbers, " %s%*s", left, width - (int)strlen(left), right);
  out_printf(&picture->labels, "| %-*s", width - 1, label);
  answer_number(picture->answer, "high", NULL, high);
  answer_number(picture->answer, "low", NULL, low);
}

// A run is labelled "rd" if it is a whole field, and otherwise as in "imm{10-5}".
static void explain_run(Picture *picture, const Encoding *encoding, const EncodingRun *run) {
  Answer *answer = picture->answer;
  const Value *field = record_find(encoding->record, run->name);
  const char *label = run->name;
  if (run->from || (field && value_is_bits(field) && bits_width(field) != run->width))
    label = run->width == 1 ? text_format(answer->arena, "%s{%u}", label, run->from)
                            : text_format(answer->arena, "%s{%u-%u}", label,
                                          run->from + run->width - 1, run->from);
  draw(picture, run->at + run->width - 1, run->at, label);
  answer_text(answer, "field", NULL, run->name);
  answer_number(answer, "field_low", NULL, run->from);
}

// The bits below `end` and down to `low` belong to no operand.
static void explain_constant(Picture *picture, const Encoding *encoding, uint32_t end,
                             uint32_t low) {
  Out bits = {.arena = picture->answer->arena};
  for (uint32_t bit = end; bit-- > low;)
    out_char(&bits, (char)(bitset_has(encoding->known, bit) ? '0' + bitset_has(encoding->ones, bit)
                                                            : '?'));
  draw(picture, end - 1, low, out_string(&bits));
  answer_text(picture->answer, "bits", NULL, out_string(&bits));
}

void explain_diagram(Answer *answer, const Encoding *encoding) {
  enum { LONGEST_CONSTANT = 64 };
  Picture picture = {answer, {.arena = answer->arena}, {.arena = answer->arena}};
  uint32_t end = encoding_size_in_bits(encoding), runs = encoding->run_count;
  while (runs && encoding->runs[runs - 1].at >= end)
    runs--;
  answer_list(answer, "fields");
  while (end) {
    const EncodingRun *run = runs ? &encoding->runs[runs - 1] : NULL;
    uint32_t low = MAX(run ? run->at + run->width : 0, end - MIN(end, LONGEST_CONSTANT));
    answer_object(answer, NULL);
    if (run && low >= end) {
      explain_run(&picture, encoding, run);
      low = run->at;
      runs--;
    } else {
      explain_constant(&picture, encoding, end, low);
    }
    answer_close(answer);
    end = low;
  }
  answer_close(answer);
  flush(&picture);
}
