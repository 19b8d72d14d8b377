// Compares code with the constant bits of every encoding, and gathers operands from the other bits.
// With
//
//   let Inst{6-0} = 0b0110011;  let Inst{11-7} = rd;
//
// the word 0x533 matches, and rd is 10. If $rd is of a register class, that is the member whose
// HWEncoding is 10. The C++ of a real decoder may still refuse the word.
#include "decode.h"
#include "diagram.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/register_classes.h"

// How many misses are worked out.
enum { NEAREST_MISSES = 5 };

// An encoding that a disassembler would know.
typedef struct Shape {
  const Encoding *encoding;
  uint32_t size;            // In bytes.
  const uint64_t *required; // Its constant bits, less those of SoftFail.
  uint32_t required_count;
} Shape;

typedef struct Shapes {
  Vec(Shape) all;
  IndexVec sizes; // Each that occurs, in rising order.
} Shapes;

static void add_shape(Arena *arena, Shapes *shapes, const Encoding *encoding) {
  const Instruction *instruction = encoding->instruction;
  if (encoding->kind == ENCODING_ABSENT || encoding->is_blank || encoding->problem ||
      instruction_has(instruction, CODEGEN_ONLY) ||
      record_bool(instruction->record, "isAsmParserOnly") ||
      (encoding->kind == ENCODING_FIXED && record_int(encoding->record, "Size") <= 0))
    return;
  uint32_t width = encoding_size_in_bits(encoding), words = bitset_words(width);
  uint64_t *required = arena_copy(arena, encoding->known, words * sizeof *required);
  const Value *soft = record_find(encoding->record, "SoftFail");
  for (uint32_t i = 0; i < words; i++) {
    required[i] &= low_mask(width - 64 * i);
    if (soft && value_is_bits(soft) && 64 * i < bits_width(soft))
      required[i] &= ~bits_word(soft, i, NULL);
  }
  Shape shape = {encoding, (width + 7) / 8, required, bitset_count(required, words)};
  vec_push(arena, &shapes->all, shape);
  vec_each (uint32_t, size, shapes->sizes)
    if (*size == shape.size)
      return;
  vec_push(arena, &shapes->sizes, shape.size);
}

static bool is_more_specific(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const Shape *)a)->required_count > ((const Shape *)b)->required_count;
}

static void *find_shapes(void *context, Arena *arena) {
  Target *target = context;
  Shapes *shapes = arena_new(arena, Shapes);
  vec_each (const EncodingSet, set, *target_encodings(target))
    vec_each (const Encoding, encoding, *set)
      add_shape(arena, shapes, encoding);
  RecordList others = records_derived(target->records, "AdditionalEncoding");
  vec_each (const Record *const, def, others) {
    Encoding *encoding = arena_new(arena, Encoding);
    *encoding = encoding_read(
        arena, target, *def,
        instruction_of(target_instructions(target), record_def(*def, "AliasOf"), *def));
    add_shape(arena, shapes, encoding);
  }
  if (!shapes->all.count)
    record_fatal(target_record(target),
                 "no instruction of '%s' has both an Inst and a Size, so nothing can be decoded",
                 target_record(target)->name);
  vec_sort_stable(arena, &shapes->all, is_more_specific, NULL);
  sort_indices(shapes->sizes.items, shapes->sizes.count);
  return shapes;
}

RegisterList operand_registers(const Subject *subject, const Record *type) {
  Target *target = subject->job->target;
  const Record *def = operand_unwrap(type);
  const ModeSelect *select = mode_select_find(target_modes(target), def);
  if (select)
    def = mode_select_get(select, (uint32_t)__builtin_ctzll(subject->modes));
  const RegisterClass *class = record_is(def, "RegisterClass")
                                   ? register_class_find(target_declared_classes(target), def)
                                   : NULL;
  return class ? class->orders[0] : (RegisterList){0};
}

uint64_t register_encoding(const Register *reg) {
  return bits_word(record_bits(reg->def, "HWEncoding"), 0, NULL);
}

static bool names_method(const Record *def, const char *field) {
  const char *method = record_optional_text(def, field);
  return method && *method;
}

// Sets the register whose HWEncoding has the value's number in the bits of `mask`, if just one has.
// Returns false if the class surely has none.
static bool find_register(const Subject *subject, OperandValue *value, uint64_t mask) {
  RegisterList members = operand_registers(subject, value->type);
  if (!members.count || names_method(value->type, "EncoderMethod"))
    return true;
  const Register *found = NULL;
  uint32_t count = 0;
  bool has_encodings = false;
  vec_each (const Register *const, member, members) {
    uint64_t encoding = register_encoding(*member);
    has_encodings |= encoding != 0;
    if ((encoding & mask) != value->number)
      continue;
    found = *member;
    count++;
  }
  value->reg = count == 1 && (has_encodings || members.count == 1) ? found : NULL;
  return count || !has_encodings || names_method(value->type, "DecoderMethod");
}

// A dag names its operands with a dollar sign.
static const char *run_name(const EncodingRun *run) {
  return run->name + (*run->name == '$');
}

// Gives the mask of the bits that the encoding has of a field, constant ones included.
static uint64_t gather(const Encoding *encoding, const uint64_t *word, uint32_t width,
                       OperandValue *value) {
  const Value *field = record_find(encoding->record, value->name);
  uint64_t mask = 0;
  if (field && value_is_bits(field) && bits_width(field)) {
    value->number = bits_word(field, 0, &mask);
    mask &= low_mask(bits_width(field));
  }
  for (const EncodingRun *run = encoding->runs; run < encoding->runs + encoding->run_count; run++) {
    for (uint32_t i = 0; i < run->width && run->from + i < 64 && run->at + i < width &&
                         text_equal(run_name(run), value->name);
         i++) {
      value->number |= (uint64_t)bitset_has(word, run->at + i) << (run->from + i);
      mask |= UINT64_C(1) << (run->from + i);
    }
  }
  value->width = bit_length(mask);
  return mask;
}

static bool is_listed(const Reading *reading, const char *name) {
  vec_each (const OperandValue, value, reading->operands)
    if (text_equal(value->name, name))
      return true;
  return false;
}

// An operand that is not encoded has the value of `twin`, if it is tied to one.
static void add_value(const Subject *subject, Reading *reading, const uint64_t *word,
                      OperandValue value, const char *twin) {
  Arena *arena = subject->job->arena;
  const char *name = value.name;
  uint64_t mask = gather(reading->encoding, word, 8 * reading->size, &value);
  if (!mask && twin) {
    value.name = twin;
    mask = gather(reading->encoding, word, 8 * reading->size, &value);
    value.name = name;
  }
  if (mask && !find_register(subject, &value, mask) &&
      !names_method(reading->encoding->record, "DecoderMethod"))
    reading->doubt =
        text_format(arena, "no register of %s is encoded as %llu, for $%s",
                    operand_unwrap(value.type)->name, (unsigned long long)value.number, name);
  vec_push(arena, &reading->operands, value);
}

// The name of the operand at the other end of a tie, or NULL.
static const char *twin_of(const Operands *operands, const Operand *operand) {
  int tied = operand_tied_slot(operands, operand);
  if (tied >= 0)
    return operands->items[operands->slots[tied].operand].name;
  vec_each (const Operand, other, *operands)
    if (operand_tied_slot(operands, other) == (int)operand->first_slot)
      return other->name;
  return NULL;
}

static void read_operands(const Subject *subject, Reading *reading, const uint64_t *word) {
  const Operands *operands = reading->instruction->operands;
  vec_each (const Operand, operand, *operands) {
    const OperandSlot *slots = &operands->slots[operand->first_slot];
    if (!slots->name)
      add_value(subject, reading, word, (OperandValue){operand->name, operand->record},
                twin_of(operands, operand));
    for (uint32_t i = 0; i < operand->slot_count; i++)
      if (slots[i].name)
        add_value(subject, reading, word, (OperandValue){slots[i].name, slots[i].record}, NULL);
  }
  const Encoding *encoding = reading->encoding;
  for (uint32_t i = encoding->run_count; i-- > 0;)
    if (!is_listed(reading, run_name(&encoding->runs[i])))
      add_value(subject, reading, word, (OperandValue){run_name(&encoding->runs[i])}, NULL);
}

// The first `size` bytes of the code as a number, or the whole of a word with zeros above it.
static const uint64_t *word_of(Arena *arena, const MachineCode *code, uint32_t size) {
  uint64_t *word = bitset_new(arena, bitset_words(8 * size));
  uint32_t count = MIN(size, code->bytes.count);
  for (uint32_t i = 0; i < count; i++) {
    uint64_t byte = code->bytes.items[code->is_word || code->is_big_endian ? count - 1 - i : i];
    word[i / 8] |= byte << i % 8 * 8;
  }
  return word;
}

// How a word compares with a shape.
typedef struct Trial {
  const Shape *shape;
  const uint64_t *word;
  uint32_t distance; // The number of required bits that differ.
} Trial;

static Reading reading_of(Subject *subject, const Trial *trial) {
  Arena *arena = subject->job->arena;
  const Encoding *encoding = trial->shape->encoding;
  Reading reading = {encoding->instruction, encoding, trial->shape->size};
  Out bits = {.arena = arena};
  for (uint32_t bit = encoding_size_in_bits(encoding); bit-- > 0;) {
    bool is_one = bitset_has(encoding->ones, bit);
    if (!bitset_has(encoding->known, bit) || is_one == bitset_has(trial->word, bit))
      continue;
    if (!bitset_has(trial->shape->required, bit)) {
      vec_push(arena, &reading.soft_bits, bit);
      continue;
    }
    vec_push(arena, &reading.wrong_bits, bit);
    out_printf(&bits, bits.length ? ", bit %u be %d" : "bit %u must be %d", bit, is_one);
  }
  if (trial->distance)
    reading.obstacle = out_string(&bits);
  else
    read_operands(subject, &reading, trial->word);
  return reading;
}

// Whether the subtarget may be in the hardware mode that an encoding is for.
static bool is_in_mode(const Subject *subject, const Encoding *encoding) {
  return !encoding->instruction->mode_encodings ||
         record_is(encoding->record, "AdditionalEncoding") || subject->modes >> encoding->mode & 1;
}

// Keeps the nearest trials, in rising order of distance.
static void keep_if_near(Trial *nearest, Trial trial) {
  for (int i = 0; i < NEAREST_MISSES && trial.shape; i++) {
    if (nearest[i].shape && nearest[i].distance <= trial.distance)
      continue;
    memmove(&nearest[i + 1], &nearest[i], (size_t)(NEAREST_MISSES - 1 - i) * sizeof *nearest);
    nearest[i] = trial;
    return;
  }
}

static void try_size(Subject *subject, const Shapes *shapes, const uint64_t *word, uint32_t size,
                     Decoding *decoding, Trial *nearest) {
  vec_each (const Shape, shape, shapes->all) {
    if (shape->size != size)
      continue;
    Trial trial = {shape, word};
    for (uint32_t i = 0; i < bitset_words(8 * size); i++)
      trial.distance +=
          (uint32_t)__builtin_popcountll((word[i] ^ shape->encoding->ones[i]) & shape->required[i]);
    const Trial *last = &nearest[NEAREST_MISSES - 1];
    if ((trial.distance && last->shape && last->distance <= trial.distance) ||
        !is_in_mode(subject, shape->encoding))
      continue;
    if (!trial.distance)
      decoding_add(decoding, subject, reading_of(subject, &trial));
    else if (subject_allows(subject,
                            record_defs(shape->encoding->instruction->record, "Predicates"),
                            true) != TRUTH_NO)
      keep_if_near(nearest, trial);
  }
}

// A number that is no register of its class mostly means another instruction. But a decoder may
// give it a meaning, such as "no index", so it stays a match if there is no better one.
static void settle_doubts(Arena *arena, Decoding *decoding) {
  Readings sure = {0};
  vec_each (const Reading, reading, decoding->matches)
    if (!reading->doubt)
      vec_push(arena, &sure, *reading);
  if (!sure.count)
    return;
  vec_each (Reading, reading, decoding->matches) {
    reading->obstacle = reading->doubt;
    if (reading->doubt)
      vec_push(arena, &decoding->misses, *reading);
  }
  decoding->matches = sure;
}

// Bytes may go on past the instruction. A word has the least size that holds its digits, or if it
// matches nothing of that size, may have lost leading zeros.
Decoding decode_fields(Subject *subject, const MachineCode *code) {
  static const char key;
  const Job *job = subject->job;
  const Shapes *shapes = pool_once(job->target->pool, &key, find_shapes, job->target);
  Decoding decoding = {0};
  Trial nearest[NEAREST_MISSES] = {0};
  bool fits = false;
  for (uint32_t i = 0; i < shapes->sizes.count; i++) {
    uint32_t size = shapes->sizes.items[code->is_word ? i : shapes->sizes.count - 1 - i];
    if (code->is_word ? size < code->bytes.count : size > code->bytes.count)
      continue;
    fits = true;
    try_size(subject, shapes, word_of(job->arena, code, size), size, &decoding, nearest);
    if (code->is_word && (size == code->bytes.count || decoding.matches.count))
      break;
  }
  if (!fits)
    diag_fatal(NO_LOC, "'%s' has %u byte%s, but the %s instruction has %u", job->argument,
               code->bytes.count, code->bytes.count == 1 ? "" : "s",
               code->is_word ? "longest" : "shortest",
               code->is_word ? vec_last(shapes->sizes) : shapes->sizes.items[0]);
  settle_doubts(job->arena, &decoding);
  for (int i = 0; i < NEAREST_MISSES && nearest[i].shape && !decoding.matches.count; i++)
    vec_push(job->arena, &decoding.misses, reading_of(subject, &nearest[i]));
  return decoding;
}
