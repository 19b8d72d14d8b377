// Turns the outs and ins of an instruction into operands and slots. With
//
//   def mem : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }
//
// (outs GPR:$d), (ins mem:$address) has two operands and three slots, which are the operands of the
// MachineInstr: $d is slot 0, and $address fills slots 1 and 2.
#include "ctblgen/support/text.h"
#include "operand_builder.h"

// MCInstrDesc counts operands in 16 bits.
enum { SLOT_LIMIT = UINT16_MAX };

// A list that is being made.
typedef struct Draft {
  OperandBuilder *builder;
  const Record *instruction;
  Operands *operands;
  Operand *items;
  OperandSlot *slots;
} Draft;

static bool has_operator(const Dag *dag, const char *name) {
  const Record *op = value_record(dag->op);
  return op && text_equal(op->name, name);
}

static void read_methods(Arena *arena, OperandClass *info) {
  const Record *def = info->record;
  info->print_method = record_text(def, "PrintMethod");
  info->encoder_method = record_text(def, "EncoderMethod");
  info->operand_type = text_format(arena, "%s::%s", record_text(def, "OperandNamespace"),
                                   record_text(def, "OperandType"));
}

static const OperandClass *classify(const Draft *draft, const Record *def) {
  OperandClass *info = arena_new(draft->builder->arena, OperandClass);
  *info = (OperandClass){.record = def,
                         .print_method = "printOperand",
                         .encoder_method = "",
                         .operand_type = "MCOI::OPERAND_UNKNOWN"};
  if (record_is(def, "RegisterOperand")) {
    info->kind = OPERAND_REGISTER_OPERAND;
    read_methods(draft->builder->arena, info);
  } else if (record_is(def, "Operand")) {
    info->kind = OPERAND_CUSTOM;
    read_methods(draft->builder->arena, info);
    info->parts = record_dag(def, "MIOperandInfo");
    if (!has_operator(info->parts, "ops")) {
      record_error(draft->instruction, "the MIOperandInfo of operand '%s' must start with 'ops'",
                   def->name);
      record_note(def, "'%s' is defined here", def->name);
      diag_stop();
    }
  } else if (is_register_class_like(draft->builder->target->release, def)) {
    info->kind = OPERAND_REGISTER_CLASS;
    info->operand_type = "MCOI::OPERAND_REGISTER";
  } else if (record_is(def, "PointerLikeRegClass")) {
    info->kind = OPERAND_POINTER_LIKE;
  } else if (record_is(def, "unknown_class")) {
    info->kind = OPERAND_UNKNOWN;
  } else {
    record_fatal(draft->instruction,
                 "'%s' cannot be an operand of '%s': it is not a register class, a RegisterOperand "
                 "or an Operand",
                 def->name, draft->instruction->name);
  }
  info->is_predicate = record_is(def, "PredicateOp");
  info->is_optional_def = record_is(def, "OptionalDefOperand");
  return info;
}

// Gives NULL for `variable_ops`.
static const OperandClass *class_of(const Draft *draft, const DagArg *arg) {
  const Dag *named_parts = value_dag(arg->value);
  const Record *def = value_record(named_parts ? named_parts->op : arg->value);
  if (!def)
    record_fatal(draft->instruction,
                 "'%s' cannot be an operand of '%s': write a register class or an Operand, as in "
                 "'GPR:$%s'",
                 value_to_text(draft->builder->arena, arg->value), draft->instruction->name,
                 arg->name ? arg->name : "name");
  Map *classes = &draft->builder->classes;
  const MapEntry *entry = map_find(classes, map_key(def));
  if (entry)
    return entry->value.constant;
  const OperandClass *info = text_equal(def->name, "variable_ops") ? NULL : classify(draft, def);
  map_insert(draft->builder->arena, classes, map_key(def), NULL)->value.constant = info;
  return info;
}

static uint32_t slots_needed(const OperandClass *info) {
  return info->parts && info->parts->count ? info->parts->count : 1;
}

static void check_new_name(const Draft *draft, const char *name, const Record *def) {
  const Record *instruction = draft->instruction;
  if (!name || !*name)
    record_fatal(instruction, "an operand '%s' of '%s' has no name; write '%s:$name'", def->name,
                 instruction->name, def->name);
  bool is_taken = false;
  vec_each (const Operand, operand, *draft->operands)
    is_taken |= operand->name == name;
  for (uint32_t i = 0; i < draft->operands->slot_count; i++)
    is_taken |= draft->slots[i].name == name;
  if (is_taken)
    record_fatal(instruction, "'%s' has two operands named '$%s'", instruction->name, name);
}

// Handles `(mem $base, $offset):$address`, which gives each slot a name and its own encoder.
static void name_slots(const Draft *draft, const Operand *operand, const Dag *names) {
  const Record *instruction = draft->instruction;
  uint32_t part_count = operand->info->parts ? operand->info->parts->count : 0;
  if (!operand->info->parts || names->count != part_count)
    record_fatal(instruction, "'%s' names %u parts of operand '$%s', but '%s' has %u",
                 instruction->name, names->count, operand->name, operand->record->name, part_count);
  for (uint32_t i = 0; i < operand->slot_count; i++) {
    OperandSlot *slot = &draft->slots[operand->first_slot + i];
    if (i >= names->count || !value_is_unset(names->items[i].value) || !names->items[i].name)
      record_fatal(instruction, "part %u of operand '$%s' of '%s' must be a bare '$name'", i + 1,
                   operand->name, instruction->name);
    check_new_name(draft, names->items[i].name, operand->record);
    slot->name = names->items[i].name;
    const char *method = slot->record ? record_optional_text(slot->record, "EncoderMethod") : NULL;
    slot->encoder_method = method ? method : "";
  }
}

static void add_operand(const Draft *draft, const DagArg *arg, const OperandClass *info,
                        uint32_t position) {
  Operands *operands = draft->operands;
  check_new_name(draft, arg->name, info->record);
  Operand *operand = &draft->items[operands->count];
  *operand =
      (Operand){info->record, info, arg->name, operands->slot_count, slots_needed(info), position};

  const Dag *names = value_dag(arg->value);
  bool has_parts = info->parts && info->parts->count;
  bool is_encoded_whole = !names && *info->encoder_method;
  for (uint32_t i = 0; i < operand->slot_count; i++)
    draft->slots[operands->slot_count++] = (OperandSlot){
        .record = has_parts ? value_record(info->parts->items[i].value) : info->record,
        .encoder_method = is_encoded_whole && i == 0 ? info->encoder_method : "",
        .operand = operands->count,
        .is_not_encoded =
            is_encoded_whole && i > 0 && draft->builder->target->release->has_disable_encoding,
    };
  operands->count++;
  if (info->kind == OPERAND_CUSTOM) {
    operands->has_predicate |= info->is_predicate;
    operands->has_optional_def |= info->is_optional_def && !info->is_predicate;
  }
  if (names)
    name_slots(draft, operand, names);
}

static void add_operands(const Draft *draft, const Dag *dag, uint32_t first_position) {
  for (uint32_t i = 0; i < dag->count; i++) {
    const OperandClass *info = class_of(draft, &dag->items[i]);
    if (info)
      add_operand(draft, &dag->items[i], info, first_position + i);
    else
      draft->operands->is_variadic = true;
  }
}

static uint64_t count_slots(const Draft *draft, const Dag *dag, const char *field, const char *op) {
  if (!has_operator(dag, op))
    record_fatal(draft->instruction, "the %s of '%s' must start with '%s'", field,
                 draft->instruction->name, op);
  uint64_t count = 0;
  for (uint32_t i = 0; i < dag->count; i++) {
    const OperandClass *info = class_of(draft, &dag->items[i]);
    count += info ? slots_needed(info) : 0;
  }
  return count;
}

const Operands *operands_build(OperandBuilder *builder, const OperandSource *source,
                               const Record *instruction) {
  Arena *arena = builder->arena;
  TableEntry *entry = table_insert(arena, &builder->lists, source, sizeof *source, NULL);
  if (entry->value.constant)
    return entry->value.constant;

  Draft draft = {builder, instruction, arena_new(arena, Operands), NULL, NULL};
  uint64_t slot_count = count_slots(&draft, source->outs, "OutOperandList", "outs");
  slot_count += count_slots(&draft, source->ins, "InOperandList", "ins");
  if (slot_count > SLOT_LIMIT)
    record_fatal(instruction, "'%s' has more than %d operands", instruction->name, SLOT_LIMIT);
  draft.items = arena_array(arena, Operand, source->outs->count + source->ins->count);
  draft.slots = arena_array(arena, OperandSlot, slot_count);
  Operands *operands = draft.operands;
  *operands = (Operands){
      .items = draft.items, .slots = draft.slots, .outs = source->outs, .ins = source->ins};
  add_operands(&draft, source->outs, 0);
  operands->def_count = operands->count;
  add_operands(&draft, source->ins, source->outs->count);
  operands_constrain(operands, draft.slots, source, builder->target->release, instruction);
  operands->id = builder->list_count++;
  return entry->value.constant = operands;
}

int operand_tied_slot(const Operands *operands, const Operand *operand) {
  const OperandSlot *slots = operands->slots + operand->first_slot;
  for (uint32_t i = 0; i < operand->slot_count; i++)
    if (slots[i].constraint == CONSTRAINT_TIED)
      return slots[i].tied_to;
  return -1;
}

const Record *operands_slot_def(const Operands *operands, uint32_t slot) {
  const Record *whole = operands->items[operands->slots[slot].operand].record;
  if (!operands->slots[slot].record)
    record_fatal(whole, "each entry in the MIOperandInfo of '%s' must be a def", whole->name);
  return operands->slots[slot].record;
}

bool is_register_class_like(const Release *release, const Record *def) {
  return record_is(def, release->has_classes_by_mode ? "RegisterClassLike" : "RegisterClass");
}

bool is_zero_register(const Record *def) {
  return def && text_equal(def->name, "zero_reg");
}

const Record *operand_unwrap(const Record *def) {
  return record_is(def, "RegisterOperand") ? record_def(def, "RegClass") : def;
}
