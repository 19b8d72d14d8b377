// Works out the descriptors, and the lists of operands and implicit registers that they share.
#include "descriptors.h"
#include "ctblgen/pattern/flags.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"
#include "ctblgen/target/sched_classes.h"

enum { SIZE, TARGET_FLAGS, DEPRECATION_CHECK, DEPRECATING_FEATURE, FIELD_COUNT };

static const char *const field_names[FIELD_COUNT] = {
    [SIZE] = "Size",
    [TARGET_FLAGS] = "TSFlags",
    [DEPRECATION_CHECK] = "ComplexDeprecationPredicate",
    [DEPRECATING_FEATURE] = "DeprecatedFeatureMask",
};

// MCOperandInfo has four bits for the operand that another is tied to.
enum { LAST_TIE_TARGET = 15 };

typedef struct Builder {
  const InstrInfo *info;
  Descriptors all;
  FieldReader reader;
  uint32_t *list_offsets; // By operand list, its offset plus one.
  Table slot_infos;       // From a SlotKey to a position in `operand_infos`.
  Table operand_types;    // Holds the one copy of each `OperandInfo.type`.
  IndexVec row;           // Room for one list of operands.
  RecordVec registers;    // Room for one list of implicit registers.
  bool has_blamed_target; // A generic pseudo that lacks a pointer class has been reported.
} Builder;

// All that the OperandInfo of a slot depends on.
typedef struct SlotKey {
  const Record *part;
  const OperandClass *whole;
  uint32_t constraint, tied_to;
} SlotKey;

static void apply_specialisations(const InstrInfo *info, Descriptor *items) {
  const Instructions *all = info->instructions;
  RecordList defs =
      records_derived(info->job->records, "TargetSpecializedStandardPseudoInstruction");
  vec_each (const Record *const, def, defs) {
    const Instruction *base = instruction_of(all, record_def(*def, "Instruction"), *def);
    if (base->index >= all->count)
      continue;
    const Instruction **source = &items[base->index].source;
    if (*source != base) {
      record_error(*def, "'%s' is specialised more than once", base->name);
      record_note((*source)->record, "it is also specialised here");
      diag_stop();
    }
    *source = instruction_of(all, *def, *def);
  }
}

static void reject_pointer_like(Builder *builder, const Instruction *instruction,
                                const Record *def) {
  if (!instruction->is_generic) {
    record_error(instruction->record,
                 "'%s' has the PointerLikeRegClass '%s' as an operand; use a register class or a "
                 "RegClassByHwMode",
                 instruction->name, def->name);
  } else if (!builder->has_blamed_target) {
    builder->has_blamed_target = true;
    record_error(target_record(builder->info->job->target),
                 "target '%s' gives no register class for the pointers of generic pseudos; add "
                 "'defm : RemapAllTargetPseudoPointerOperands<YourPointerClass>;'",
                 builder->info->name);
    record_note(instruction->record, "'%s' needs one for its operand '%s'", instruction->name,
                def->name);
  }
}

static uint32_t add_operand_info(Builder *builder, const SlotKey *key) {
  Arena *arena = builder->info->arena;
  OperandInfo operand = {
      .type =
          table_insert_text(arena, &builder->operand_types, key->whole->operand_type, NULL)->key,
      .tied_to = (uint16_t)key->tied_to,
      .constraint = (uint16_t)key->constraint,
      .is_predicate = key->whole->is_predicate,
      .is_optional_def = key->whole->is_optional_def,
      .is_branch_target = record_is(key->whole->record, "BranchTargetOperand"),
  };
  const Record *def = operand_unwrap(key->part);
  if (record_is(def, "RegClassByHwMode")) {
    operand.register_class = def;
    operand.lookup = LOOKUP_BY_MODE;
  } else if (record_is(def, "RegisterClass")) {
    operand.register_class = def;
  } else if (record_is(def, "PointerLikeRegClass")) {
    operand.pointer_kind = (uint64_t)record_int(def, "RegClassKind");
    operand.lookup = LOOKUP_POINTER;
  }
  return table_number(arena, &builder->all.operand_infos, &operand, sizeof operand);
}

// Whether MCOperandInfo can describe a slot. Reports an error if not.
static bool check_slot(Builder *builder, const Instruction *instruction, const SlotKey *key) {
  const Record *def = operand_unwrap(key->part);
  if (!builder->info->release->has_pointer_like_operands && record_is(def, "PointerLikeRegClass")) {
    reject_pointer_like(builder, instruction, def);
    return false;
  }
  if (key->tied_to > LAST_TIE_TARGET)
    record_error(instruction->record,
                 "'%s' ties an input to operand %u, but a descriptor can tie only to operands 0 "
                 "to %d",
                 instruction->name, key->tied_to, LAST_TIE_TARGET);
  return key->tied_to <= LAST_TIE_TARGET;
}

static uint32_t pack(Arena *arena, PackedLists *packed, const void *items, uint32_t count,
                     size_t item_size) {
  bool added;
  TableEntry *entry =
      table_insert(arena, &packed->lists, count ? items : "", count * item_size, &added);
  if (added) {
    entry->value.number = packed->size;
    packed->size += count;
  }
  return (uint32_t)entry->value.number;
}

static uint32_t operands_offset(Builder *builder, const Instruction *instruction) {
  Arena *arena = builder->info->arena;
  const Operands *operands = instruction->operands;
  uint32_t *known = &builder->list_offsets[operands->id];
  if (*known)
    return *known - 1;
  builder->row.count = 0;
  for (uint32_t i = 0; i < operands->slot_count; i++) {
    const OperandSlot *slot = &operands->slots[i];
    SlotKey key = {operands_slot_def(operands, i), operands->items[slot->operand].info,
                   slot->constraint, slot->tied_to};
    TableEntry *entry = table_find(&builder->slot_infos, &key, sizeof key);
    if (!entry) {
      if (!check_slot(builder, instruction, &key))
        return 0;
      entry = table_insert(arena, &builder->slot_infos, &key, sizeof key, NULL);
      entry->value.number = add_operand_info(builder, &key);
    }
    vec_push(arena, &builder->row, (uint32_t)entry->value.number);
  }
  uint32_t offset =
      pack(arena, &builder->all.operands, builder->row.items, builder->row.count, sizeof(uint32_t));
  *known = offset + 1;
  return offset;
}

static RecordList implicit_registers(Builder *builder, const Instruction *instruction) {
  Arena *arena = builder->info->arena;
  RecordVec *registers = &builder->registers;
  registers->count = 0;
  vec_append(arena, registers, instruction->implicit_uses.items, instruction->implicit_uses.count);
  vec_append(arena, registers, instruction->implicit_defs.items, instruction->implicit_defs.count);
  return record_list_of(*registers);
}

static uint32_t implicit_offset(Builder *builder, const Instruction *instruction) {
  RecordList registers = implicit_registers(builder, instruction);
  return pack(builder->info->arena, &builder->all.implicits, (const void *)registers.items,
              registers.count, sizeof(const Record *));
}

// llvm-tblgen gives a specialised pseudo no list of its own, only one that an opcode has.
static uint32_t borrowed_implicit_offset(Builder *builder, const Instruction *specialised) {
  RecordList registers = implicit_registers(builder, specialised);
  if (!registers.count)
    return implicit_offset(builder, specialised);
  const TableEntry *list = table_find(&builder->all.implicits.lists, (const void *)registers.items,
                                      registers.count * sizeof(const Record *));
  if (!list)
    record_warning("lost-implicit-registers", specialised->record,
                   "the descriptor of '%s' gets other registers than its Uses and Defs; it keeps "
                   "them only if an ordinary instruction has the same",
                   specialised->name);
  return list ? (uint32_t)list->value.number : 0;
}

static uint64_t read_target_flags(const FieldReader *reader) {
  const Record *def = reader->record;
  const Value *bits = field_find(reader, TARGET_FLAGS);
  if (!bits || !value_is_bits(bits))
    bits = record_bits(def, field_names[TARGET_FLAGS]);
  uint32_t width = bits_width(bits);
  uint64_t flags = 0;
  for (uint32_t word = 0; word * 64 < width; word++) {
    uint64_t known;
    uint64_t value = bits_word(bits, word, &known);
    uint64_t unknown = ~known & low_mask(width - word * 64);
    if (unknown)
      record_error(def, "bit %u of the TSFlags of '%s' has no value",
                   word * 64 + (uint32_t)__builtin_ctzll(unknown), def->name);
    else if (word && value)
      record_error(def, "the TSFlags of '%s' do not fit in 64 bits", def->name);
    flags |= value;
  }
  return flags;
}

static void set_by_opcode(const InstrInfo *info, const char ***array, uint32_t opcode,
                          const char *text) {
  if (!*array)
    *array = arena_array(info->arena, const char *, info->instructions->count);
  (*array)[opcode] = text;
}

static void read_deprecation(Builder *builder, uint32_t opcode) {
  const InstrInfo *info = builder->info;
  const Value *feature = field_find(&builder->reader, DEPRECATING_FEATURE);
  if (field_find(&builder->reader, DEPRECATION_CHECK))
    set_by_opcode(info, &builder->all.deprecation_checks, opcode,
                  field_text(&builder->reader, DEPRECATION_CHECK));
  else if (feature)
    set_by_opcode(info, &builder->all.deprecating_features, opcode,
                  value_to_text(info->arena, feature));
}

static void check_fits(const Instruction *instruction, const char *what, int64_t value,
                       int64_t largest) {
  if (UNLIKELY(value < 0 || value > largest))
    record_error(instruction->record,
                 "the %s of '%s' is %lld, but a descriptor holds only 0 to %lld", what,
                 instruction->name, (long long)value, (long long)largest);
}

static void describe(Builder *builder, const Instruction *instruction, Descriptor *descriptor) {
  const Instruction *source = descriptor->source;
  const Operands *operands = source->operands;
  FieldReader *reader = &builder->reader;
  instructions_look_ahead(builder->info->instructions, instruction->index);
  field_reader_seek(reader, instruction->record);
  read_deprecation(builder, instruction->index);
  field_reader_seek(reader, source->record);
  int64_t size = field_int(reader, SIZE);
  descriptor->size = (uint32_t)size;
  descriptor->target_flags = read_target_flags(reader);
  descriptor->def_slots = builder->info->release->counts_parts_of_outputs
                              ? operands_output_slots(operands)
                              : operands->def_count;
  descriptor->operands_offset = operands_offset(builder, source);
  descriptor->implicit_offset = implicit_offset(builder, instruction);
  check_fits(source, "Size", size, UINT8_MAX);
  check_fits(source, "number of outputs", descriptor->def_slots, UINT8_MAX);
  check_fits(source, "number of Uses", source->implicit_uses.count, UINT8_MAX);
  check_fits(source, "number of Defs", source->implicit_defs.count, UINT8_MAX);
}

// These numbers grow with the whole description, so only the first that is too large is reported.
static void check_offsets(const InstrInfo *info, const Descriptor *items) {
  for (uint32_t opcode = 0; opcode < info->instructions->count && !diag_failed(); opcode++) {
    const Descriptor *descriptor = &items[opcode];
    check_fits(descriptor->source, "opcode", opcode, UINT16_MAX);
    check_fits(descriptor->source, "scheduling class", descriptor->sched_class, UINT16_MAX);
    check_fits(descriptor->source, "operand list's offset", descriptor->operands_offset,
               UINT16_MAX);
    check_fits(descriptor->source, "implicit register list's offset", descriptor->implicit_offset,
               UINT16_MAX);
  }
}

Descriptors descriptors_build(const InstrInfo *info) {
  Target *target = info->job->target;
  const Instructions *instructions = info->instructions;
  const InferredFlags *inferred = target_instruction_flags(target);
  const SchedClasses *classes = target_sched_classes(target);
  Descriptor *items = arena_array(info->arena, Descriptor, instructions->count);
  Builder builder = {
      .info = info,
      .all = {.items = items},
      .reader = field_reader_create(info->arena, target->records, field_names, FIELD_COUNT),
      .list_offsets = arena_array(info->arena, uint32_t, instructions->operand_list_count),
  };
  vec_each (const Instruction, instruction, *info->instructions)
    items[instruction->index].source = instruction;
  apply_specialisations(info, items);
  vec_each (const Instruction, instruction, *info->instructions)
    describe(&builder, instruction, &items[instruction->index]);

  vec_each (const Instruction, instruction, *info->instructions) {
    Descriptor *descriptor = &items[instruction->index];
    descriptor->flags = inferred[descriptor->source->index].flags;
    // A specialised pseudo has no scheduling class, and may have implicit registers of its own.
    if (descriptor->source == instruction)
      descriptor->sched_class = classes->of_opcode[instruction->index];
    else
      descriptor->implicit_offset = borrowed_implicit_offset(&builder, descriptor->source);
  }
  check_offsets(info, items);
  if (diag_failed())
    diag_stop();
  return builder.all;
}
