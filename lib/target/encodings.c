// Reads `Inst` into masks and runs. With `bits<8> Inst = {0b01, k{4-2}, ?, rd}` and a two-bit rd:
//
//   known 11000000    ones 01000000    runs: rd from 0 at 0, width 2; k from 2 at 3, width 3
#include "ctblgen/target/encodings.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

// Gathers one encoding at a time, in buffers that are used again for the next.
typedef struct Reader {
  Arena *arena;
  bool reverses;             // The target numbers bits from the most significant.
  Encoding encoding;         // The one being read.
  Vec(uint64_t) known, ones; // Its masks so far.
  Vec(EncodingRun) runs;     // Its runs so far.
  uint32_t visited;          // How many parts of its dag have been seen.
} Reader;

// Lengthens the encoding by bits that are not known.
static void extend(Reader *reader, uint32_t count) {
  reader->encoding.width += count;
  while (reader->known.count < bitset_words(reader->encoding.width)) {
    vec_push(reader->arena, &reader->known, 0);
    vec_push(reader->arena, &reader->ones, 0);
  }
}

static void set_bit(Reader *reader, uint32_t at, bool is_one) {
  bitset_add(reader->known.items, at);
  if (is_one)
    bitset_add(reader->ones.items, at);
}

// Notes that bit `at` belongs to a field. Bits must come in rising order.
static void place_bit(Reader *reader, uint32_t at, const char *name, uint32_t index) {
  bool is_lone_bit = index == BIT_WHOLE;
  if (reader->runs.count) {
    EncodingRun *last = &vec_last(reader->runs);
    if (last->name == name && last->at + last->width == at && last->from + last->width == index) {
      last->width++;
      return;
    }
  }
  vec_push(reader->arena, &reader->runs,
           (EncodingRun){.name = name,
                         .at = at,
                         .from = is_lone_bit ? 0 : index,
                         .width = 1,
                         .is_lone_bit = is_lone_bit});
}

// The bits of a pseudo stay as they are written, even when it lends them to a real instruction.
static bool is_reversed(const Reader *reader) {
  const Record *record = reader->encoding.record;
  return reader->reverses && !(record_find(record, "isPseudo") && record_bool(record, "isPseudo"));
}

static void read_bits(Reader *reader, const Value *bits) {
  uint32_t width = bits_width(bits);
  bool reverses = is_reversed(reader);
  extend(reader, width);
  if (!reverses)
    for (uint32_t word = 0; word < reader->known.count; word++)
      reader->ones.items[word] = bits_word(bits, word, &reader->known.items[word]);
  bool is_blank = bitset_is_empty(reader->known.items, reader->known.count);
  for (uint32_t at = 0; at < width; at++) {
    if (bitset_has(reader->known.items, at))
      continue;
    Bit bit = bits_at(bits, reverses ? width - 1 - at : at);
    if (bit.kind == BIT_UNSET)
      continue;
    is_blank = false;
    const char *name = bit.kind == BIT_SYMBOLIC ? value_variable(bit.source) : NULL;
    if (name)
      place_bit(reader, at, name, bit.index);
    else if (bit.kind != BIT_SYMBOLIC)
      set_bit(reader, at, bit.kind == BIT_ONE);
  }
  reader->encoding.is_blank = is_blank;
}

// Keeps the first problem, and gives false.
static bool reject(Reader *reader, const char *problem, const Value *part) {
  if (!reader->encoding.problem)
    reader->encoding.problem =
        part ? text_format(reader->arena, "%s: %s", problem, value_to_text(reader->arena, part))
             : problem;
  return false;
}

// Makes room for the next part of a dag.
static bool begin_part(Reader *reader, uint64_t width) {
  if (width > ENCODING_BIT_LIMIT - reader->encoding.width)
    return reject(
        reader, text_format(reader->arena, "it is longer than %d bits", ENCODING_BIT_LIMIT), NULL);
  reader->encoding.is_blank = false;
  extend(reader, (uint32_t)width);
  return true;
}

static const char *operator_name(const Dag *dag) {
  const Record *op = value_record(dag->op);
  return op ? op->name : "";
}

// Whether the value is a `bit`, which a dump shows as a number.
static bool is_single_bit(const Reader *reader, const Value *value, int64_t *number) {
  bool has_types = records_know(record_owner(reader->encoding.record), RECORDS_TYPES);
  return (value->kind == VALUE_BIT || (value->kind == VALUE_INT && !has_types)) &&
         value_int(value, number) && (uint64_t)*number <= 1;
}

static bool read_constant(Reader *reader, const Value *value) {
  uint32_t at = reader->encoding.width;
  int64_t number = 0;
  if (!value_is_bits(value)) {
    if (!is_single_bit(reader, value, &number))
      return reject(reader, "a part must be bits or a dag", value);
    if (!begin_part(reader, 1))
      return false;
    set_bit(reader, at, number != 0);
    return true;
  }
  uint32_t width = bits_width(value);
  if (!begin_part(reader, width))
    return false;
  for (uint32_t i = 0; i < width; i++) {
    BitKind kind = bits_at(value, i).kind;
    if (kind == BIT_UNSET)
      return reject(reader, "a constant part has bits that are not set", value);
    if (kind != BIT_SYMBOLIC)
      set_bit(reader, at + i, kind == BIT_ONE);
  }
  return true;
}

// Reads `(encoder "f")` and `(decoder "f")` among the arguments from `first` on.
static bool read_coders(Reader *reader, const Dag *dag, uint32_t first, RunCoders *coders) {
  *coders = (RunCoders){"", ""};
  for (uint32_t i = first; i < dag->count; i++) {
    const Dag *directive = value_dag(dag->items[i].value);
    const char *name = directive ? operator_name(directive) : "";
    bool is_encoder = text_equal(name, "encoder");
    if (!is_encoder && !text_equal(name, "decoder"))
      continue;
    const char *function = directive->count ? value_text(directive->items[0].value) : NULL;
    if (!function)
      return reject(reader, "the name of a function is missing", &directive->value);
    *(is_encoder ? &coders->encoder : &coders->decoder) = function;
  }
  return true;
}

static bool natural_argument(const Dag *dag, uint32_t index, int64_t *number) {
  return index < dag->count && dag->items[index].value->kind == VALUE_INT &&
         value_int(dag->items[index].value, number) && *number >= 0;
}

// Reads `(operand "$name", width)`, or `(slice "$name", high, low)` with its ends in either order.
static bool read_reference(Reader *reader, const Dag *dag, bool is_slice) {
  const char *name = dag->count ? value_text(dag->items[0].value) : NULL;
  int64_t first = 0, second = 0;
  if (!name || !natural_argument(dag, 1, &first) ||
      (is_slice ? !natural_argument(dag, 2, &second) : first == 0))
    return reject(reader,
                  is_slice ? "a slice takes an operand's name and two bit numbers"
                           : "an operand takes a name and a positive width",
                  &dag->value);
  int64_t low = MIN(first, second), high = is_slice ? MAX(first, second) : first - 1;
  if (high >= ENCODING_BIT_LIMIT)
    return reject(reader, "an operand is too wide", &dag->value);
  RunCoders *coders = arena_new(reader->arena, RunCoders);
  EncodingRun run = {.name = name,
                     .coders = coders,
                     .at = reader->encoding.width,
                     .from = (uint32_t)low,
                     .width = (uint32_t)(high - low + 1)};
  vec_push(reader->arena, &reader->runs, run);
  return read_coders(reader, dag, is_slice ? 3 : 2, coders) && begin_part(reader, run.width);
}

// A dag with any other operator than these four adds no bits.
static bool read_dag(Reader *reader, const Dag *dag) {
  const char *op = operator_name(dag);
  if (text_equal(op, "operand") || text_equal(op, "slice"))
    return read_reference(reader, dag, text_equal(op, "slice"));
  bool descends = text_equal(op, "descend");
  if (!descends && !text_equal(op, "ascend"))
    return true;
  for (uint32_t i = 0; i < dag->count; i++) {
    // Shared subtrees could otherwise make a short description take for ever.
    if (++reader->visited > ENCODING_BIT_LIMIT)
      return reject(reader, "it has too many parts", NULL);
    const Value *part = dag->items[descends ? dag->count - 1 - i : i].value;
    if (!(value_dag(part) ? read_dag(reader, value_dag(part)) : read_constant(reader, part)))
      return false;
  }
  return true;
}

static Encoding read_encoding(Reader *reader, const Record *record,
                              const Instruction *instruction) {
  Encoding *encoding = &reader->encoding;
  *encoding = (Encoding){.record = record, .instruction = instruction, .is_blank = true};
  reader->known.count = reader->ones.count = reader->runs.count = reader->visited = 0;
  const Value *inst =
      record == instruction->record ? instruction->encoding : record_find(record, "Inst");
  if (value_dag(inst)) {
    encoding->kind = ENCODING_VARIABLE;
    read_dag(reader, value_dag(inst));
  } else if (inst && value_is_bits(inst)) {
    encoding->kind = ENCODING_FIXED;
    read_bits(reader, inst);
  }
  size_t mask_size = reader->known.count * sizeof(uint64_t);
  encoding->known = arena_copy(reader->arena, reader->known.items, mask_size);
  encoding->ones = arena_copy(reader->arena, reader->ones.items, mask_size);
  encoding->run_count = reader->runs.count;
  encoding->runs =
      arena_copy(reader->arena, reader->runs.items, reader->runs.count * sizeof(EncodingRun));
  return *encoding;
}

Encoding encoding_read(Arena *arena, const Target *target, const Record *record,
                       const Instruction *instruction) {
  Reader reader = {.arena = arena, .reverses = target_reverses_bits(target)};
  return read_encoding(&reader, record, instruction);
}

bool encoding_check(const Encoding *encoding) {
  if (encoding->problem)
    record_error(encoding->record, "the Inst of '%s' is malformed: %s", encoding->record->name,
                 encoding->problem);
  return !encoding->problem;
}

const Encoding *encoding_in_mode(const EncodingSet *set, uint32_t mode) {
  vec_each (const Encoding, encoding, *set)
    if (!set->by_mode || encoding->mode == mode)
      return encoding;
  return NULL;
}

static EncodingSet read_set(Reader *reader, const Modes *modes, const Instruction *instruction) {
  const ModeSelect *select = mode_select_find(modes, instruction->mode_encodings);
  uint32_t count = select ? select->count : 1;
  Encoding *items = arena_array(reader->arena, Encoding, count);
  for (uint32_t i = 0; i < count; i++) {
    items[i] =
        read_encoding(reader, select ? select->items[i].object : instruction->record, instruction);
    items[i].mode = select ? select->items[i].mode : DEFAULT_MODE;
  }
  return (EncodingSet){instruction, items, count, select != NULL};
}

static void check_reversible(void *context) {
  const Record *def = context;
  if (text_equal(record_text(def, "Namespace"), "TargetOpcode") || record_bool(def, "isPseudo"))
    return;
  const Value *inst = record_find(def, "Inst");
  if (!inst || !value_is_bits(inst))
    record_error(def, "the target sets isLittleEndianEncoding, so '%s' needs an Inst that is bits",
                 def->name);
}

// Like llvm-tblgen, this holds every def to the setting, even one that no output uses.
static void check_all_reversible(const Target *target) {
  RecordList defs = records_derived(target->records, "InstructionEncoding");
  vec_each (const Record *const, def, defs)
    diag_try(check_reversible, (void *)*def);
  if (diag_failed())
    diag_stop();
}

static void *build(void *target, Arena *arena) {
  const Instructions *instructions = target_instructions(target);
  const Modes *modes = target_modes(target);
  Reader reader = {.arena = arena, .reverses = target_reverses_bits(target)};
  if (reader.reverses)
    check_all_reversible(target);
  Encodings *all = arena_new(arena, Encodings);
  all->first_opcode = instructions->generic_count + instructions->pseudo_count;
  all->count = instructions->count - all->first_opcode;
  EncodingSet *sets = arena_array(arena, EncodingSet, all->count);
  const Instruction *items = instructions->items + all->first_opcode;
  for (uint32_t i = 0; i < all->count; i++) {
    __builtin_prefetch(items[MIN(i + RECORD_LOOK_AHEAD, all->count - 1)].encoding);
    sets[i] = read_set(&reader, modes, &items[i]);
  }
  for (uint32_t i = 0; i < instructions->total; i++)
    all->has_variable_length |= value_dag(instructions->items[i].encoding) != NULL;
  all->items = sets;
  return all;
}

const Encodings *target_encodings(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}
