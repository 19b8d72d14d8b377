// Finds the encodings to decode, checks them, and groups them into tables.
#include "decoder.h"

#include "ctblgen/gen/asm_predicates.h"
#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

typedef struct Collector {
  Decoder *decoder;
  Arena *arena;
  uint64_t named_modes;     // The modes that any encoding is chosen by, as a mask.
  Map modes_of_namespace;   // The same for the encodings of each namespace.
  Map predicate_of_list;    // From the value of a Predicates field to `Candidate.predicate`.
  Vec(uint64_t) placements; // For each candidate, the modes whose tables have it.
  const Encoding *encoding; // The one at hand,
  uint64_t modes;           // and its modes, or 0 if it does not depend on them.
  bool is_additional;       // It is an AdditionalEncoding.
  const uint32_t *opcodes;  // What the tables give for each instruction, or NULL for its opcode.
} Collector;

static void find_named_modes(Collector *collector) {
  const Modes *modes = target_modes(collector->decoder->job->target);
  vec_each (const ModeSelect, select, modes->selects)
    vec_each (const ModeChoice, choice, *select) {
      if (!record_is(choice->object, "InstructionEncoding"))
        continue;
      uint64_t key = map_key(record_text(choice->object, "DecoderNamespace"));
      bitset_add(
          &map_insert(collector->arena, &collector->modes_of_namespace, key, NULL)->value.number,
          choice->mode);
      bitset_add(&collector->named_modes, choice->mode);
    }
}

// Finds the modes that instructions name, and numbers each instruction by how many encodings come
// before it, where one that does not depend on the mode counts once for each of those modes.
static void number_by_encoding(Collector *collector) {
  Target *target = collector->decoder->job->target;
  const Instructions *all = target_instructions(target);
  const Modes *modes = target_modes(target);
  vec_each (const Instruction, instruction, *all) {
    const ModeSelect *select = mode_select_find(modes, instruction->mode_encodings);
    for (uint32_t i = 0; select && i < select->count; i++)
      bitset_add(&collector->named_modes, select->items[i].mode);
  }
  uint32_t copies = bitset_count(&collector->named_modes, 1);
  if (copies < 2)
    return;
  uint32_t *opcodes = arena_array(collector->arena, uint32_t, all->total + 1);
  for (uint32_t i = 0; i < all->count; i++) {
    const ModeSelect *select = mode_select_find(modes, all->items[i].mode_encodings);
    opcodes[i + 1] = opcodes[i] + (select ? select->count : copies);
  }
  collector->opcodes = opcodes;
  record_warning("wrong-opcodes", target_record(target),
                 "with encodings for several hardware modes, this release of LLVM puts wrong "
                 "opcodes in the decoder tables; give each mode's instructions a def and a "
                 "DecoderNamespace of their own");
}

// The modes whose tables get an encoding that does not depend on the mode.
static uint64_t common_modes(const Collector *collector, const char *name_space) {
  Duplication duplication = collector->decoder->options->duplication;
  if (duplication == DUPLICATE_IN_ALL_MODES && collector->named_modes)
    return collector->named_modes;
  const MapEntry *entry = duplication == DUPLICATE_IN_NAMESPACE_MODES
                              ? map_find(&collector->modes_of_namespace, map_key(name_space))
                              : NULL;
  return entry ? entry->value.number : UINT64_C(1) << DEFAULT_MODE;
}

static _Noreturn void stop_at_field(const Record *record, const char *name) {
  const Field *field = record_field(record, name);
  if (field->loc)
    diag_note(field->loc, "'%s' is declared here", name);
  diag_stop();
}

// The first bit from `from` on that is neither 0 nor unset, or BITSET_END.
static uint32_t first_used_bit(const Value *bits, uint32_t from) {
  for (uint32_t i = from, width = bits_width(bits); i < width; i++) {
    BitKind kind = bits_at(bits, i).kind;
    if (kind != BIT_ZERO && kind != BIT_UNSET)
      return i;
  }
  return BITSET_END;
}

// The width that Size gives. `Inst` may be wider if the bits above are 0 or `?`.
static uint32_t fixed_width(const Release *release, const Encoding *encoding, int64_t size) {
  const Record *record = encoding->record;
  if (size < 0 || (size > encoding->width / 8 && release->decoder_checks_size))
    record_fatal(record, "'%s' has a Size of %lld bytes, but its Inst has %u bits", record->name,
                 (long long)size, encoding->width);
  uint32_t width = (uint32_t)size * 8;
  if (size > DECODER_BIT_LIMIT / 8)
    record_fatal(record, "'%s' is too long to decode: the limit is %d bits", record->name,
                 DECODER_BIT_LIMIT);
  uint32_t used = bitset_next(encoding->ones, bitset_words(encoding->width), width);
  for (uint32_t i = 0; i < encoding->run_count; i++)
    if (encoding->runs[i].at + encoding->runs[i].width > width)
      used = MIN(used, MAX(width, encoding->runs[i].at));
  if (used != BITSET_END && release->decoder_checks_size)
    record_fatal(record, "'%s' has a Size of %u bits, so bit %u of its Inst must be 0 or '?'",
                 record->name, width, used);
  return width;
}

// Gives NULL if the encoding has no SoftFail.
static const Value *soft_fail_bits(const Release *release, const Encoding *encoding,
                                   uint32_t width) {
  const Record *record = encoding->record;
  const Value *bits = record_find(record, "SoftFail");
  if (!bits || !release->decoder_checks_soft_fail)
    return bits && value_is_bits(bits) ? bits : NULL;
  if (!value_is_bits(bits) || bits_width(bits) != encoding->width) {
    record_error(record, "the SoftFail of '%s' must be bits<%u>, like its Inst", record->name,
                 encoding->width);
    stop_at_field(record, "SoftFail");
  }
  uint32_t beyond = first_used_bit(bits, width);
  if (beyond != BITSET_END)
    record_fatal(record, "'%s' has a Size of %u bits, so bit %u of its SoftFail must be 0 or '?'",
                 record->name, width, beyond);
  return bits;
}

static void report_loose_soft_bit(const Release *release, const Record *record, uint32_t bit) {
  if (release->decoder_checks_soft_fail) {
    record_error(record, "SoftFail{%u} of '%s' is 1, so Inst{%u} must be 0 or 1", bit, record->name,
                 bit);
    stop_at_field(record, "SoftFail");
  }
  record_warning("ignored-soft-fail", record,
                 "SoftFail{%u} of '%s' is 1 but Inst{%u} is not a constant, so the decoder ignores "
                 "all of its SoftFail; clear that bit",
                 bit, record->name, bit);
}

// Takes the bits of SoftFail out of those that a candidate requires.
static void apply_soft_fail(Arena *arena, const Release *release, Candidate *candidate) {
  const Encoding *encoding = candidate->encoding;
  const Record *record = encoding->record;
  const Value *bits = soft_fail_bits(release, encoding, candidate->width);
  uint32_t width = bits ? MIN(MIN(candidate->width, encoding->width), bits_width(bits)) : 0;
  uint64_t *required = NULL;
  bool is_ignored = false;
  for (uint32_t word = 0; word < bitset_words(width); word++) {
    uint64_t soft = bits_word(bits, word, NULL) & low_mask(width - 64 * word);
    uint64_t loose = soft & ~encoding->known[word];
    if (!soft)
      continue;
    if (loose) {
      report_loose_soft_bit(release, record, word * 64 + (uint32_t)__builtin_ctzll(loose));
    } else if (word) {
      record_warning("untested-bits", record,
                     "a decoder tests only 64 bits of SoftFail, so it ignores bit %u of '%s'",
                     word * 64 + (uint32_t)__builtin_ctzll(soft), record->name);
    } else {
      candidate->soft_zeros = soft & ~encoding->ones[0];
      candidate->soft_ones = soft & encoding->ones[0];
    }
    is_ignored |= loose != 0;
    candidate->has_soft_fail = !is_ignored;
    if (!required)
      required =
          arena_copy(arena, encoding->known, bitset_words(encoding->width) * sizeof *required);
    required[word] &= ~soft;
    candidate->required = required;
  }
}

// Where any bit of a table may be tested, an encoding that is shorter than it requires no bit
// there.
static void pad_required(Arena *arena, Candidate *candidate, uint32_t width) {
  uint32_t words = bitset_words(candidate->encoding->width);
  if (words < bitset_words(width))
    candidate->required = memcpy(bitset_new(arena, bitset_words(width)), candidate->required,
                                 words * sizeof(uint64_t));
}

static uint32_t predicate_of(Collector *collector, const Record *record) {
  uint64_t key = map_key(record_value(record, "Predicates"));
  const MapEntry *known = map_find(&collector->predicate_of_list, key);
  if (known)
    return (uint32_t)known->value.number;
  Decoder *decoder = collector->decoder;
  RecordList predicates = record_defs(record, "Predicates");
  const char *target_name = target_record(decoder->job->target)->name;
  Out code = {.arena = collector->arena};
  bool applies = false;
  if (decoder->job->release->decoder_tests_any_condition) {
    applies = emit_condition_dags(&code, text_equal(target_name, "Thumb") ? "ARM" : target_name,
                                  predicates);
  } else {
    for (uint32_t i = 0; i < predicates.count && !applies; i++)
      applies = is_asm_predicate(predicates.items[i]);
    emit_asm_predicate_check(&code, target_name, predicates);
  }
  uint32_t predicate =
      applies ? table_number(collector->arena, &decoder->predicates, code.data, code.length)
              : NO_PREDICATE;
  map_insert(collector->arena, &collector->predicate_of_list, key, NULL)->value.number = predicate;
  return predicate;
}

// An encoding whose bits are all `?`, or whose Size is 0, is skipped silently: targets rely on it.
static void add_candidate(void *context) {
  Collector *collector = context;
  const Encoding *encoding = collector->encoding;
  const Record *record = encoding->record;
  bool is_fixed = encoding->kind == ENCODING_FIXED;
  int64_t size = is_fixed ? record_int(record, "Size") : 0;
  if (!encoding_check(encoding) || encoding->is_blank || (is_fixed && !size))
    return;
  Decoder *decoder = collector->decoder;
  const Release *release = decoder->job->release;
  if (!is_fixed && release->decoder_needs_constant_in_dag &&
      bitset_is_empty(encoding->known, bitset_words(encoding->width)))
    return;
  Candidate *candidate = arena_new(collector->arena, Candidate);
  uint32_t index = encoding->instruction->index;
  candidate->opcode = collector->opcodes ? collector->opcodes[index] : index;
  candidate->is_additional = collector->is_additional;
  candidate->encoding = encoding;
  candidate->name_space = record_text(record, "DecoderNamespace");
  candidate->width = is_fixed ? fixed_width(release, encoding, size) : encoding->width;
  if (decoder->is_variable && candidate->width > UINT8_MAX)
    record_fatal(record, "'%s' is %u bits long, but the table of lengths holds at most %d",
                 record->name, candidate->width, UINT8_MAX);
  candidate->required = encoding->known;
  if (is_fixed)
    apply_soft_fail(collector->arena, release, candidate);
  candidate->routine = decoder_routine(&decoder->routines, encoding);
  candidate->omissions = decoder->routines.omissions;
  candidate->may_decline = decoder->routines.may_decline;
  candidate->predicate = predicate_of(collector, record);
  vec_push(collector->arena, &decoder->candidates, candidate);
  vec_push(collector->arena, &collector->placements,
           collector->modes ? collector->modes : common_modes(collector, candidate->name_space));
}

static void try_candidate(Collector *collector, const Encoding *encoding, bool has_mode) {
  collector->encoding = encoding;
  collector->modes = has_mode ? UINT64_C(1) << encoding->mode : 0;
  diag_try(add_candidate, collector);
}

static bool is_decodable(const Instruction *instruction) {
  return !instruction_has(instruction, CODEGEN_ONLY) &&
         !record_bool(instruction->record, "isAsmParserOnly");
}

static void add_additional_encodings(Collector *collector) {
  Job *job = collector->decoder->job;
  RecordList defs = records_derived(job->records, "AdditionalEncoding");
  collector->is_additional = true;
  for (uint32_t i = 0; i < defs.count; i++) {
    const Record *def = defs.items[i];
    const Instruction *instruction =
        instruction_of(target_instructions(job->target), record_def(def, "AliasOf"), def);
    bool is_real = !instruction->is_generic && !instruction_has(instruction, PSEUDO);
    if (!is_decodable(instruction) || (!is_real && job->release->decoder_uses_filters))
      continue;
    Encoding *encoding = arena_new(collector->arena, Encoding);
    *encoding = encoding_read(collector->arena, job->target, def, instruction);
    try_candidate(collector, encoding, true);
  }
}

static bool less_by_width(const void *left, const void *right, void *unused) {
  (void)unused;
  const DecoderTable *a = *(DecoderTable *const *)left, *b = *(DecoderTable *const *)right;
  if (a->width != b->width)
    return a->width < b->width;
  int order = strcmp(a->name_space, b->name_space);
  return order ? order < 0 : a->mode < b->mode;
}

static bool less_by_name(const void *left, const void *right, void *unused) {
  (void)unused;
  const DecoderTable *a = *(DecoderTable *const *)left, *b = *(DecoderTable *const *)right;
  int order = strcmp(a->name, b->name);
  return order ? order < 0 : a->size < b->size;
}

static void add_table(Decoder *decoder, DecoderTable table) {
  Arena *arena = decoder->job->arena;
  table.name = table.mode == DEFAULT_MODE
                   ? table.name_space
                   : text_format(arena, "%s_%s", table.name_space,
                                 target_modes(decoder->job->target)->items[table.mode].name);
  vec_push(arena, &decoder->tables, arena_copy(arena, &table, sizeof table));
}

static void group_into_tables(Collector *collector) {
  Decoder *decoder = collector->decoder;
  Arena *arena = collector->arena;
  bool by_name = decoder->job->release->decoder_tables_by_name;
  uint32_t longest = 0;
  vec_each (const Candidate *, candidate, decoder->candidates)
    longest = MAX(longest, (*candidate)->width);
  Table tables = {0};
  for (uint32_t i = 0; i < decoder->candidates.count; i++) {
    Candidate *candidate = (Candidate *)decoder->candidates.items[i];
    DecoderTable table = {.width = decoder->is_variable ? longest : candidate->width,
                          .name_space = candidate->name_space};
    if (by_name)
      table.size = (uint32_t)record_int(candidate->encoding->record, "Size");
    pad_required(arena, candidate, table.width);
    bitset_each (mode, &collector->placements.items[i], 1) {
      table.mode = mode;
      uint64_t key[] = {map_key(table.name_space), (uint64_t)table.width << 32 | mode, table.size};
      uint32_t number = table_number(arena, &tables, key, sizeof key);
      if (number == decoder->tables.count)
        add_table(decoder, table);
      vec_push(arena, &decoder->tables.items[number]->candidates, candidate);
    }
  }
  vec_sort(&decoder->tables, by_name ? less_by_name : less_by_width, NULL);
}

void decoder_collect(Decoder *decoder) {
  Job *job = decoder->job;
  Collector collector = {.decoder = decoder, .arena = job->arena};
  const Instructions *instructions = target_instructions(job->target);
  const Encodings *all = target_encodings(job->target);
  decoder->is_variable = all->has_variable_length;
  decoder->routines =
      (Routines){.arena = job->arena, .release = job->release, .options = decoder->options};
  if (job->release->decoder_opcodes_count_encodings)
    number_by_encoding(&collector);
  else
    find_named_modes(&collector);
  vec_each (const EncodingSet, set, *all) {
    instructions_look_ahead(instructions, set->instruction->index);
    if (is_decodable(set->instruction))
      vec_each (const Encoding, encoding, *set)
        try_candidate(&collector, encoding, set->by_mode);
  }
  add_additional_encodings(&collector);
  group_into_tables(&collector);
}
