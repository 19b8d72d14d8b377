// Matches the arguments of an alias's result with the operands of its instruction. For an operand
// `mem:$addr` with the parts (ops GPR, simm), the releases differ in how the parts are given:
//
//   (LD GPR:$d, mem:$addr)             whole, in any release
//   (LD GPR:$d, (mem GPR:$base, 0))    nested
//   (LD GPR:$d, GPR:$base, 0)          in line
#include "ctblgen/target/aliases.h"

#include "ctblgen/support/text.h"
#include "ctblgen/target/class_hierarchy.h"

int operand_copied_slot(const Operands *operands, const Operand *operand) {
  return operand->slot_count == 1 ? operand_tied_slot(operands, operand) : -1;
}

bool operand_is_implied(const Operands *operands, const Operand *operand) {
  int slot = operand_copied_slot(operands, operand);
  // llvm-tblgen takes the slot's number for an operand's, and descriptions are written to suit.
  return slot >= 0 && (uint32_t)slot < operands->count &&
         operands->items[slot].record == operand->record;
}

const Record *register_class_behind(const Release *release, const Record *def) {
  if (record_is(def, "RegisterOperand"))
    return record_def(def, "RegClass");
  return is_register_class_like(release, def) ? def : NULL;
}

bool operand_parses_by_part(const Record *def) {
  return text_equal(record_text(record_def(def, "ParserMatchClass"), "Name"), "Imm");
}

typedef struct AliasReader {
  Arena *arena;
  Target *target;
  Alias *alias;
  uint32_t next;    // The index of the result's argument that is being read.
  uint32_t operand; // The index of the operand that it is for.
} AliasReader;

static const Operand *current_operand(const AliasReader *reader) {
  return &reader->alias->instruction->operands->items[reader->operand];
}

static _Noreturn void reject(const AliasReader *reader, const char *problem) {
  const Alias *alias = reader->alias;
  record_fatal(alias->record, "in the alias \"%s\", the argument for $%s of '%s' %s",
               alias->asm_string, current_operand(reader)->name, alias->instruction->name, problem);
}

static const DagArg *current_argument(const AliasReader *reader) {
  if (reader->next >= reader->alias->result->count)
    reject(reader, "is missing");
  return &reader->alias->result->items[reader->next];
}

static const Record *part_record(const AliasReader *reader, uint32_t part) {
  const Operands *operands = reader->alias->instruction->operands;
  const Record *def = operands->slots[current_operand(reader)->first_slot + part].record;
  if (!def)
    reject(reader, "cannot match, as a part of the operand is not a def");
  return def;
}

static void add(AliasReader *reader, AliasArgument argument, int part) {
  argument.name = argument.name ? argument.name : "";
  argument.operand = reader->operand;
  argument.part = part;
  vec_push(reader->arena, &reader->alias->arguments, argument);
}

static AliasArgument named(const AliasReader *reader, const DagArg *given) {
  const Record *def = value_record(given->value);
  if (!given->name)
    reject(reader, text_format(reader->arena, "needs a name, as in %s:$name", def->name));
  return (AliasArgument){ARGUMENT_NAMED, given->name, def};
}

static AliasArgument fixed(const AliasReader *reader, const DagArg *given, AliasArgument argument) {
  if (given->name)
    reject(reader, text_format(reader->arena, "is fixed, so it cannot be named $%s", given->name));
  return argument;
}

static const RegisterClass *class_of(const AliasReader *reader, const Record *def) {
  return register_class_of(target_declared_classes(reader->target), def, reader->alias->record);
}

static bool is_subclass(const AliasReader *reader, const Record *sub, const Record *wanted) {
  return sub == wanted || (record_is(wanted, "RegisterClass") &&
                           register_class_has_subclass(reader->target, class_of(reader, wanted),
                                                       class_of(reader, sub)));
}

static AliasArgument fixed_register(const AliasReader *reader, const DagArg *given,
                                    const Record *wanted) {
  const Record *def = value_record(given->value);
  const Register *reg = register_of(target_registers(reader->target), def, reader->alias->record);
  if (!register_class_contains(class_of(reader, wanted), reg))
    reject(reader, text_format(reader->arena, "is '%s', which is not in the class '%s'", def->name,
                               wanted->name));
  return fixed(reader, given, (AliasArgument){ARGUMENT_REGISTER, .record = def});
}

static _Noreturn void reject_mismatch(const AliasReader *reader, const DagArg *given,
                                      const Record *wanted) {
  const char *value = value_to_text(reader->arena, given->value);
  bool is_register = register_class_behind(reader->target->release, wanted);
  reject(reader, text_format(reader->arena, "is '%s', which does not fit '%s'%s", value,
                             wanted->name, is_register ? " as a subclass or a member" : ""));
}

// The rules of releases that nest the parts of a complex operand.

static AliasArgument match_slot(const AliasReader *reader, const DagArg *given,
                                const Record *wanted) {
  const Release *release = reader->target->release;
  const Record *def = value_record(given->value);
  const Record *wanted_class = register_class_behind(release, wanted);
  int64_t number;
  if (wanted_class) {
    const Record *given_class = register_class_behind(release, def);
    if (given_class && (!record_is(given_class, "RegisterClass") ||
                        is_subclass(reader, given_class, wanted_class)))
      return named(reader, given);
    if (record_is(def, "Register"))
      return fixed_register(reader, given, wanted_class);
    if (is_zero_register(def))
      return fixed(reader, given, (AliasArgument){ARGUMENT_REGISTER});
  } else if (record_is(wanted, "Operand")) {
    if (value_int(given->value, &number))
      return fixed(reader, given, (AliasArgument){ARGUMENT_IMMEDIATE, .number = number});
    if (record_is(def, "Operand"))
      return named(reader, given);
  }
  reject_mismatch(reader, given, wanted);
}

static void read_nested(AliasReader *reader) {
  const Operand *operand = current_operand(reader);
  const DagArg *given = current_argument(reader);
  const Dag *parts = operand->info->parts, *dag = value_dag(given->value);
  if (!parts || !parts->count) {
    add(reader, match_slot(reader, given, operand->record), WHOLE_OPERAND);
  } else if (record_is(value_record(given->value), "Operand")) {
    add(reader, named(reader, given), WHOLE_OPERAND);
  } else if (dag && value_record(dag->op) == operand->record && dag->count == parts->count) {
    for (uint32_t i = 0; i < dag->count; i++)
      add(reader, match_slot(reader, &dag->items[i], part_record(reader, i)), (int)i);
  } else {
    reject(reader, text_format(reader->arena, "must be an Operand, or (%s ...) with %u argument%s",
                               operand->record->name, parts->count, parts->count == 1 ? "" : "s"));
  }
  reader->next++;
}

// The rules of releases that list the parts in line. An argument that does not fit a whole operand
// is tried as its first part, so a mismatch is not yet an error.

static bool fits_number(const AliasReader *reader, const DagArg *given, AliasArgument *argument) {
  *argument = (AliasArgument){ARGUMENT_IMMEDIATE};
  if (given->value->kind == VALUE_BIT || !value_int(given->value, &argument->number))
    return false;
  if (!value_is_bits(given->value))
    fixed(reader, given, *argument);
  return true;
}

static bool fits(const AliasReader *reader, const Record *wanted, bool has_parts,
                 AliasArgument *argument) {
  const Release *release = reader->target->release;
  const DagArg *given = current_argument(reader);
  const Record *def = value_record(given->value);
  if (!def)
    return !has_parts && record_is(wanted, "Operand") && fits_number(reader, given, argument);
  *argument =
      def == wanted ? named(reader, given) : (AliasArgument){ARGUMENT_NAMED, given->name, def};
  if (def == wanted)
    return true;

  const Record *wanted_class = register_class_behind(release, wanted);
  const Record *given_class = register_class_behind(release, def);
  if (given_class)
    return is_subclass(reader, given_class, wanted_class);
  if (record_is(def, "Register")) {
    if (record_is(wanted, "OptionalDefOperand")) {
      const Dag *parts = record_dag(wanted, "MIOperandInfo");
      wanted_class = parts->count ? value_record(parts->items[0].value) : NULL;
    }
    if (!record_is(wanted_class, "RegisterClass"))
      return false;
    *argument = fixed_register(reader, given, wanted_class);
    return true;
  }
  if (is_zero_register(def)) {
    *argument = (AliasArgument){ARGUMENT_REGISTER};
    return true;
  }
  return record_is(wanted, "Operand") && record_is(def, "Operand") &&
         record_value(wanted, "Type") == record_value(def, "Type");
}

// Gives each part of the operand an argument that is named "whole.part".
static void add_dotted_parts(AliasReader *reader) {
  const Dag *parts = current_operand(reader)->info->parts;
  const char *whole = named(reader, current_argument(reader)).name;
  for (uint32_t i = 0; i < parts->count; i++) {
    if (!parts->items[i].name)
      reject(reader, "stands for an operand that has neither a match class nor named parts");
    const char *name = text_format(reader->arena, "%s.%s", whole, parts->items[i].name);
    add(reader, (AliasArgument){ARGUMENT_NAMED, name, part_record(reader, i)}, (int)i);
  }
}

static void read_in_line(AliasReader *reader) {
  const Operand *operand = current_operand(reader);
  bool has_parts = operand->slot_count > 1;
  AliasArgument argument;
  if (fits(reader, operand->record, has_parts, &argument)) {
    if (has_parts && operand_parses_by_part(operand->record))
      add_dotted_parts(reader);
    else
      add(reader, argument, WHOLE_OPERAND);
    reader->next++;
    return;
  }
  for (uint32_t i = 0; i < operand->slot_count; i++, reader->next++) {
    if (!has_parts || !fits(reader, part_record(reader, i), false, &argument))
      reject_mismatch(reader, current_argument(reader),
                      i ? part_record(reader, i) : operand->record);
    add(reader, argument, (int)i);
  }
}

static void check_repeated_names(const Alias *alias) {
  const Dag *result = alias->result;
  for (uint32_t i = 1; i < result->count; i++) {
    const Record *def = value_record(result->items[i].value);
    for (uint32_t j = 0; j < i && def && result->items[i].name; j++) {
      const Record *earlier = value_record(result->items[j].value);
      if (earlier && earlier != def && result->items[j].name == result->items[i].name)
        record_fatal(alias->record, "in the alias \"%s\", $%s is both '%s' and '%s'",
                     alias->asm_string, result->items[i].name, earlier->name, def->name);
    }
  }
}

Alias *alias_read(Arena *arena, Target *target, const Record *def) {
  Alias *alias = arena_new(arena, Alias);
  alias->record = def;
  alias->asm_string = record_text(def, "AsmString");
  alias->result = record_dag(def, "ResultInst");
  alias->instruction =
      instruction_find(target_instructions(target), value_record(alias->result->op));
  if (!alias->instruction)
    record_fatal(def, "the result of the alias \"%s\" is '%s', which is not an instruction",
                 alias->asm_string, value_to_text(arena, alias->result->op));
  check_repeated_names(alias);

  const Operands *operands = alias->instruction->operands;
  vec_reserve(arena, &alias->arguments, operands->slot_count);
  AliasReader reader = {arena, target, alias};
  for (; reader.operand < operands->count; reader.operand++) {
    if (operand_is_implied(operands, current_operand(&reader)))
      continue;
    if (target->release->aliases_nest_parts)
      read_nested(&reader);
    else
      read_in_line(&reader);
  }
  if (reader.next != alias->result->count)
    record_fatal(def, "the alias \"%s\" gives '%s' %u arguments, but it takes %u",
                 alias->asm_string, alias->instruction->name, alias->result->count, reader.next);
  return alias;
}
