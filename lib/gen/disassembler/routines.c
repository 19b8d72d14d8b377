// Works out the steps that turn an instruction's bits into its operands.
//
// With `let Inst{7-4} = k{5-2}; let Inst{0} = k{1};` the operand $k takes four steps:
//   tmp = 0;   tmp |= field(0, 1) << 1;   tmp |= field(4, 4) << 2;   its DecoderMethod, or
//   createImm
#include "decoder.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

// How the operands of one type are made from their value.
typedef struct TypeDecoder {
  const char *method; // NULL for a plain immediate.
  bool may_decline;
} TypeDecoder;

const char *decoder_operand_method(Arena *arena, const Release *release, const Record *type,
                                   bool *is_named) {
  const char *method = value_text(record_find(type, "DecoderMethod"));
  if (!method || !*method) {
    type = operand_unwrap(type);
    if (release->decoder_reads_wrapped_method)
      method = value_text(record_find(type, "DecoderMethod"));
  }
  if (is_named)
    *is_named = method && *method;
  if (method && *method)
    return method;
  if (record_is(type, "RegisterClass"))
    return text_format(arena, "Decode%sRegisterClass", type->name);
  if (record_is(type, "RegClassByHwMode"))
    return text_format(arena, "Decode%sRegClassByHwMode", type->name);
  if (release->decoder_names_pointer_classes && record_is(type, "PointerLikeRegClass"))
    return text_format(arena, "DecodePointerLikeRegClass%llu",
                       (unsigned long long)record_int(type, "RegClassKind"));
  return "";
}

static const char *unique_method(Routines *routines, const char *method) {
  return *method ? table_insert_text(routines->arena, &routines->methods, method, NULL)->key : NULL;
}

static TypeDecoder type_decoder(Routines *routines, const Record *type) {
  const MapEntry *known = map_find(&routines->types, map_key(type));
  if (known)
    return *(const TypeDecoder *)known->value.constant;
  int64_t is_complete = 1;
  value_int(record_find(type, "hasCompleteDecoder"), &is_complete);
  TypeDecoder decoder = {
      unique_method(routines,
                    decoder_operand_method(routines->arena, routines->release, type, NULL)),
      !is_complete};
  map_insert(routines->arena, &routines->types, map_key(type), NULL)->value.constant =
      arena_copy(routines->arena, &decoder, sizeof decoder);
  return decoder;
}

static void add_step(Routines *routines, RoutineStep step) {
  if (routines->is_finished)
    return;
  vec_push(routines->arena, &routines->steps, step);
  routines->is_finished = step.kind == STEP_CALL_ON_WHOLE;
  routines->may_decline = step.may_decline || (routines->may_decline && !routines->is_finished);
}

// Adds the steps for an operand whose value is `constant` together with `routines->runs`.
static void decode_value(Routines *routines, TypeDecoder decoder, uint64_t constant) {
  bool is_one_field = routines->runs.count == 1 && !constant;
  if (!is_one_field)
    add_step(routines, (RoutineStep){.kind = STEP_SET_CONSTANT, .constant = constant});
  vec_each (EncodingRun, run, routines->runs)
    add_step(routines, (RoutineStep){.kind = is_one_field ? STEP_SET_FIELD : STEP_OR_FIELD,
                                     .range = {run->at, run->width},
                                     .from = run->from});
  if (decoder.method)
    add_step(routines, (RoutineStep){.kind = STEP_CALL_ON_VALUE,
                                     .method = decoder.method,
                                     .may_decline = decoder.may_decline});
  else
    add_step(routines, (RoutineStep){.kind = STEP_ADD_IMMEDIATE});
}

// Where a slot may lack a field, its method gets the whole instruction and ends the routine.
static void decode_missing_part(Routines *routines, TypeDecoder decoder, uint64_t constant) {
  if (decoder.method)
    add_step(routines, (RoutineStep){.kind = STEP_CALL_ON_WHOLE,
                                     .method = decoder.method,
                                     .may_decline = decoder.may_decline});
  else
    decode_value(routines, decoder, constant);
}

// Adds the step for an operand that takes no bits, which its method must make unaided.
static void decode_without_bits(Routines *routines, const Encoding *encoding, const char *name,
                                const Record *type, TypeDecoder decoder) {
  if (routines->release->decoder_allows_missing_fields)
    decode_missing_part(routines, decoder, 0);
  else if (decoder.method)
    add_step(routines, (RoutineStep){.kind = STEP_CALL_ALONE, .method = decoder.method});
  else
    record_error(encoding->record,
                 "operand '$%s' of '%s' takes no bits, so its type '%s' needs a DecoderMethod",
                 name, encoding->instruction->name, type->name);
}

// The name of the operand that `name` is tied to, in either direction, or NULL. Of several ties
// among the unnamed parts of one operand, the last counts.
static const char *tied_name(const Operands *operands, const char *name) {
  for (uint32_t i = operands->slot_count; i--;) {
    if (operands->slots[i].constraint != CONSTRAINT_TIED)
      continue;
    const char *input = operands_slot_name(operands, i);
    const char *output = operands_slot_name(operands, operands->slots[i].tied_to);
    if (input == name || output == name)
      return input == name ? output : input;
  }
  return NULL;
}

// Gathers the runs of an operand and of its twin, joining those that continue each other.
static void gather_runs(Routines *routines, const Encoding *encoding, const char *name,
                        const char *twin) {
  routines->runs.count = 0;
  for (const EncodingRun *run = encoding->runs; run < encoding->runs + encoding->run_count; run++) {
    if (run->name != name && run->name != twin)
      continue;
    EncodingRun *last = routines->runs.count ? &vec_last(routines->runs) : NULL;
    if (last && last->at + last->width == run->at &&
        (run->is_lone_bit || last->from + last->width == run->from))
      last->width += run->width;
    else
      vec_push(routines->arena, &routines->runs, *run);
  }
}

// Whether any bit of an operand's field is constant. If so, gives those bits.
static bool constant_part(const Routines *routines, const Encoding *encoding, const char *name,
                          const Value *field, uint64_t *constant) {
  const Record *record = encoding->record;
  if (value_is_bits(field)) {
    uint64_t any = 0, known = 0;
    *constant = bits_word(field, 0, &any);
    for (uint32_t word = 1; word < bitset_words(bits_width(field)); word++, any |= known)
      if (bits_word(field, word, &known))
        record_fatal(record, "operand '$%s' of '%s' has a constant 1 above bit 63", name,
                     record->name);
    return any != 0;
  }
  int64_t number = 0;
  bool may_be_bit = value_int(field, &number) && (uint64_t)number <= 1;
  if (!may_be_bit ||
      (field->kind != VALUE_BIT && records_know(record_owner(record), RECORDS_TYPES)))
    return false;
  // An int in this place is an error, unless such operands are allowed and left out.
  if (field->kind != VALUE_BIT && routines->options->skips_unencoded)
    record_fatal(record,
                 "a JSON dump does not say whether the field '%s' of '%s' is a bit or an int; use "
                 "--frontend=native",
                 name, record->name);
  *constant = (uint64_t)number;
  return true;
}

static void note_omission(Routines *routines, const Encoding *encoding, const char *name,
                          bool has_field) {
  Arena *arena = routines->arena;
  const char *reason = "Inst does not use its field";
  if (!has_field) {
    Spelling spelling = {.word = name};
    for (uint32_t i = 0; i < encoding->run_count; i++)
      if (operands_find(encoding->instruction->operands, encoding->runs[i].name) < 0)
        spelling_offer(&spelling, encoding->runs[i].name);
    reason = text_format(arena, "there is no field '%s'%s", name, spelling_hint(arena, &spelling));
  }
  vec_push(arena, &routines->omissions,
           text_format(arena, "operand '$%s' of '%s' cannot be decoded: %s", name,
                       encoding->instruction->name, reason));
}

// Where fields may be missing, an operand without any bits is left to the target, unless it is a
// named part of a complex operand.
static void decode_optional_field(Routines *routines, const Encoding *encoding, const char *name,
                                  TypeDecoder decoder) {
  const Operands *operands = encoding->instruction->operands;
  const Value *field = record_find(encoding->record, name);
  uint64_t constant = 0;
  for (uint32_t word = 0; field && value_is_bits(field) && word < bitset_words(bits_width(field));
       word++)
    constant |= bits_word(field, word, NULL);
  gather_runs(routines, encoding, name, tied_name(operands, name));
  if (routines->runs.count)
    decode_value(routines, decoder, constant);
  else if (operands_find(operands, name) < 0)
    decode_missing_part(routines, decoder, constant);
}

// An operand is held by the field of its name, or by that of the operand it is tied to.
static void decode_field(Routines *routines, const Encoding *encoding, const char *name,
                         const Record *type, TypeDecoder decoder) {
  if (routines->release->decoder_allows_missing_fields) {
    decode_optional_field(routines, encoding, name, decoder);
    return;
  }
  const char *twin = tied_name(encoding->instruction->operands, name);
  const Value *field = record_find(encoding->record, name);
  if (!field && twin)
    field = record_find(encoding->record, twin);
  if (field && value_is_bits(field) && !bits_width(field)) {
    decode_without_bits(routines, encoding, name, type, decoder);
    return;
  }
  uint64_t constant = 0;
  bool has_constant = field && constant_part(routines, encoding, name, field, &constant);
  gather_runs(routines, encoding, name, twin);
  if (!field || (has_constant && !value_is_bits(field)))
    routines->runs.count = 0;
  if (routines->runs.count || (has_constant && !routines->options->skips_constant_operand))
    decode_value(routines, decoder, constant);
  else if (!has_constant && !routines->options->skips_unencoded)
    note_omission(routines, encoding, name, field != NULL);
}

static void decode_fixed_operand(Routines *routines, const Encoding *encoding,
                                 const Operand *operand) {
  const Instruction *instruction = encoding->instruction;
  const OperandSlot *slots = instruction->operands->slots;
  TypeDecoder whole = type_decoder(routines, operand->record);
  if (!slots[operand->first_slot].name) {
    if (whole.method || !operand->info->parts || !operand->info->parts->count)
      decode_field(routines, encoding, operand->name, operand->record, whole);
    else if (operand->slot_count == 1 && routines->release->decoder_unwraps_single_part)
      decode_field(
          routines, encoding, operand->name, operand->record,
          type_decoder(routines, operands_slot_def(instruction->operands, operand->first_slot)));
    else
      record_error(encoding->record,
                   "operand '$%s' of '%s' has parts, so either name them or give its type '%s' a "
                   "DecoderMethod",
                   operand->name, instruction->name, operand->record->name);
  } else if (whole.method) {
    record_error(
        encoding->record,
        "'%s' names the parts of an operand, so its type '%s' must not have a DecoderMethod",
        instruction->name, operand->record->name);
  } else {
    for (uint32_t i = operand->first_slot; i < operand->first_slot + operand->slot_count; i++) {
      const Record *type = operands_slot_def(instruction->operands, i);
      decode_field(routines, encoding, slots[i].name, type, type_decoder(routines, type));
    }
  }
}

// The slot that shares the bits of `slot` in a dag, or -1. Ties are followed between whole
// operands, taking the number of the output's slot as that of an operand, as llvm-tblgen does.
static int twin_slot(const Operands *operands, uint32_t slot) {
  int own = (int)operands->slots[slot].operand, twin = -1;
  for (int i = 0; i < (int)operands->count; i++) {
    int output = operand_tied_slot(operands, &operands->items[i]);
    if (output >= 0 && output <= i && (i == own || output == own))
      twin = i == own ? output : i;
  }
  return twin < 0
             ? -1
             : (int)(operands->items[twin].first_slot + slot - operands->items[own].first_slot);
}

static void decode_variable_operands(Routines *routines, const Encoding *encoding) {
  const Instruction *instruction = encoding->instruction;
  const Operands *operands = instruction->operands;
  // Each run has two entries: its slot, and that slot's twin.
  IndexVec *slots = &routines->slots_of_runs;
  slots->count = 0;
  for (uint32_t i = 0; i < encoding->run_count; i++) {
    uint32_t slot =
        operands_parse_name(operands, encoding->runs[i].name, true, instruction->record);
    vec_push(routines->arena, slots, slot);
    vec_push(routines->arena, slots, (uint32_t)twin_slot(operands, slot));
  }
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    const Record *type = operands_slot_def(operands, slot);
    TypeDecoder decoder = type_decoder(routines, type);
    routines->runs.count = 0;
    for (uint32_t i = 0; i < slots->count; i++) {
      const EncodingRun *run = &encoding->runs[i / 2];
      if (slots->items[i] != slot)
        continue;
      vec_push(routines->arena, &routines->runs, *run);
      if (i % 2 == 0 && *run->coders->decoder)
        decoder.method = unique_method(routines, run->coders->decoder);
    }
    if (routines->runs.count)
      decode_value(routines, decoder, 0);
    else
      decode_without_bits(routines, encoding, operands_slot_name(operands, slot), type, decoder);
  }
}

uint32_t decoder_routine(Routines *routines, const Encoding *encoding) {
  routines->steps.count = 0;
  routines->omissions = (TextVec){0};
  routines->is_finished = routines->may_decline = false;
  vec_reserve(routines->arena, &routines->steps, 1);
  const char *method = unique_method(routines, record_text(encoding->record, "DecoderMethod"));
  if (method)
    add_step(routines,
             (RoutineStep){.kind = STEP_CALL_ON_WHOLE,
                           .method = method,
                           .may_decline = !record_bool(encoding->record, "hasCompleteDecoder")});
  else if (encoding->kind == ENCODING_VARIABLE)
    decode_variable_operands(routines, encoding);
  else
    vec_each (const Operand, operand, *encoding->instruction->operands)
      decode_fixed_operand(routines, encoding, operand);
  return table_number(routines->arena, &routines->distinct, routines->steps.items,
                      routines->steps.count * sizeof(RoutineStep));
}
