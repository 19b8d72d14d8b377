// Holds Size against Inst and against a pseudo's expansion, and finds bits that nothing sets.
#include "code.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

// What a back end does fewer times than this is not taken for its habit.
enum { FEWEST_FOR_A_HABIT = 8 };

// A back end with this many different sets of unset bits leaves unused fields unset on purpose.
enum { MOST_UNSET_KINDS = 100 };

// One more than the highest bit that is 1 or belongs to an operand.
static uint32_t used_width(const Encoding *encoding) {
  uint32_t width = 0;
  for (uint32_t word = 0; word < bitset_words(encoding->width); word++)
    if (encoding->ones[word])
      width = 64 * word + bit_length(encoding->ones[word]);
  if (encoding->run_count) {
    const EncodingRun *last = &encoding->runs[encoding->run_count - 1];
    width = MAX(width, last->at + last->width);
  }
  return width;
}

static bool sets_sizes(const Encodings *all) {
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set)
      if (!encoding->is_blank && record_int(encoding->record, "Size"))
        return true;
  return false;
}

static void check_size(Lint *lint, const Encoding *encoding, bool target_sets_sizes) {
  const Record *record = encoding->record;
  long long size = record_int(record, "Size");
  bool is_dag = encoding->kind == ENCODING_VARIABLE;
  bool is_decoded = !instruction_has(encoding->instruction, CODEGEN_ONLY);
  bool is_too_large = size > (encoding->width + 7) / 8;
  uint32_t bits = is_dag || is_too_large ? encoding->width : used_width(encoding);
  const char *harm = NULL;
  if (!size && target_sets_sizes && bits && !is_dag && is_decoded)
    harm = "it is never decoded and counts for nothing in the distance of a branch";
  else if (size > 0 && size < (bits + 7) / 8)
    harm = "the rest is cut off when it is emitted or decoded";
  else if (is_too_large && is_decoded)
    harm = "it is decoded, and what follows is placed, as if it were longer";
  if (harm && lint_is_news(lint, record))
    record_warning(
        "wrong-size", record,
        "'%s' has a Size of %lld, but its Inst takes %u bits, so %s; correct one of the two",
        record->name, size, bits, harm);
}

// The Size of the instruction that a pseudo expands to, or 0 if there is none.
static int64_t expanded_size(const Record *def) {
  const Record *result = value_record(record_dag(def, "ResultInst")->op);
  return record_is(def, "Instruction") && record_is(result, "Instruction")
             ? record_int(result, "Size")
             : 0;
}

static void check_expansions(Lint *lint) {
  RecordList defs = records_derived(lint->target->records, "PseudoInstExpansion");
  uint32_t sizeless = 0;
  vec_each (const Record *const, def, defs)
    sizeless += expanded_size(*def) && !record_int(*def, "Size");
  vec_each (const Record *const, def, defs) {
    long long needed = expanded_size(*def), size = needed ? record_int(*def, "Size") : 0;
    // A back end that leaves many at 0 has a default in getInstSizeInBytes.
    if (size == needed || (!size && sizeless >= FEWEST_FOR_A_HABIT) || !lint_is_news(lint, *def))
      continue;
    const Record *result = value_record(record_dag(*def, "ResultInst")->op);
    record_warning(
        "wrong-size", *def,
        "'%s' has a Size of %lld, but is emitted as '%s' of Size %lld, so the distance of "
        "a branch across it is misjudged; set Size to %lld",
        (*def)->name, size, result->name, needed, needed);
    diag_note(record_loc(result), "'%s' is defined here", result->name);
  }
}

// The bits of one word of an encoding, within its Size, that are neither constants nor operands.
static uint64_t unset_bits(const Encoding *encoding, uint32_t word) {
  int64_t size = record_int(encoding->record, "Size");
  uint32_t width = size > 0 && size < encoding->width / 8 ? (uint32_t)size * 8 : encoding->width;
  uint32_t start = 64 * word;
  if (encoding->kind != ENCODING_FIXED || encoding->is_blank || start >= width)
    return 0;
  uint64_t unset = ~encoding->known[word] & low_mask(width - start);
  for (const EncodingRun *run = encoding->runs; run < encoding->runs + encoding->run_count; run++)
    if (run->at + run->width > start)
      unset &= ~low_mask(run->at + run->width - start) | low_mask(MAX(run->at, start) - start);
  return unset;
}

// The bits that are unset in nine of ten encodings. The target's C++ fills those in, as it does the
// bits that mark the end of a packet.
static uint64_t habitually_unset(const Encodings *all) {
  uint32_t counts[64] = {0}, total = 0;
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set) {
      uint64_t unset = unset_bits(encoding, 0);
      total += !encoding->is_blank;
      bitset_each (bit, &unset, 1)
        counts[bit]++;
    }
  uint64_t mask = 0;
  for (uint32_t bit = 0; bit < 64 && total >= FEWEST_FOR_A_HABIT; bit++)
    if (counts[bit] * 10 >= total * 9)
      bitset_add(&mask, bit);
  return mask;
}

typedef struct Unset {
  const Record *record;
  uint64_t mask;
  uint32_t word;
} Unset;

typedef Vec(Unset) UnsetVec;

// `reported` holds each class with a mask that it leaves unset, since its defs share the mistake.
static void find_unset(const Lint *lint, UnsetVec *found, Table *reported, const Encoding *encoding,
                       uint64_t excused) {
  const Instruction *instruction = encoding->instruction;
  if (instruction_has(instruction, CODEGEN_ONLY) ||
      *record_text(instruction->record, "PostEncoderMethod"))
    return;
  for (uint32_t word = 0; word < bitset_words(encoding->width); word++) {
    uint64_t unset = unset_bits(encoding, word) & ~(word ? 0 : excused);
    RecordList classes = record_classes(encoding->record);
    uint64_t key[] = {classes.count ? vec_last(classes)->id : 0, word, unset};
    bool is_new = false;
    if (unset)
      table_insert(lint->arena, reported, key, sizeof key, &is_new);
    if (is_new)
      vec_push(lint->arena, found, (Unset){encoding->record, unset, word});
  }
}

void lint_encoding_sizes(Lint *lint) {
  const Encodings *all = target_encodings(lint->target);
  bool target_sets_sizes = sets_sizes(all);
  uint64_t excused = habitually_unset(all);
  Table reported = {0};
  UnsetVec found = {0};
  vec_each (const EncodingSet, set, *all)
    vec_each (const Encoding, encoding, *set)
      if (!encoding->is_blank) {
        check_size(lint, encoding, target_sets_sizes);
        find_unset(lint, &found, &reported, encoding, excused);
      }
  vec_each (Unset, unset, found)
    if (found.count <= MOST_UNSET_KINDS)
      record_warning("unset-bits", unset->record,
                     "nothing sets %s of the Inst of '%s': the emitter writes 0 there, and the "
                     "decoder takes any value; set them if the hardware looks at them",
                     code_bit_list(lint->arena, unset->mask, 64 * unset->word),
                     unset->record->name);
  check_expansions(lint);
}
