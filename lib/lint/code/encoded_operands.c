// Holds each operand against the bits that its instruction has for it.
//
//   def CMPI : Op<(outs), (ins GPR:$a, i32imm:$k), "cmpi $a, $k"> {
//     bits<8> k;
//     field bits<16> Inst = {0b00110000, k};
//   }
//
// $a has no bits (unencoded-operand), and the assembler takes 256 for $k and encodes 0
// (unchecked-immediate). If the type of $k said that it takes 12 bits, the warning would be
// truncated-operand.
#include "code.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/aliases.h"

// An operand that this many instructions leave out is encoded by the emitter's C++.
enum { USES_OF_A_HABIT = 100 };

// A back end needs this many instructions to show that it never places operands.
enum { FEWEST_OPCODES = 10 };

// The ways in which an operand may lack bits.
typedef enum Absence {
  PRINTED_ONLY,
  LATER_PART,  // Of an operand whose first part is encoded.
  UNMENTIONED, // A register that is not in the assembly string either.
  FIXED_FIELD, // A register whose field has been given a value.
} Absence;

typedef struct Unencoded {
  const Encoding *encoding;
  const char *name;
  Absence absence;
  uint32_t slot;
} Unencoded;

typedef struct Checker {
  Lint *lint;
  Vec(Unencoded) unencoded;
  Table counts; // From the name of an operand, without its number, to how often it is among those.
  Table judged; // Holds each operand type with a set of placed bits that has been looked at.
  const Encoding *encoding;
  const Instruction *instruction;
  const SlotBits *bits;
} Checker;

static bool is_first_use(Checker *checker, const void *type, uint64_t placed) {
  bool is_new;
  uint64_t key[] = {map_key(type), placed};
  table_insert(checker->lint->arena, &checker->judged, key, sizeof key, &is_new);
  return is_new;
}

// Whether the def gives the operand's field a value, or no bits, and so leaves it out on purpose.
static bool has_settled_field(const Record *record, const char *name) {
  const Value *field = record_find(record, name);
  if (!field || !value_is_bits(field))
    return field && !value_is_unset(field);
  for (uint32_t i = 0; i < bits_width(field); i++)
    if (bits_at(field, i).kind == BIT_UNSET)
      return false;
  return true;
}

// A type with a parser of its own, and no field, may well admit just one value, unless it tells
// its range.
static bool may_have_one_value(const Record *type) {
  if (code_stated_range(type).width)
    return false;
  const Record *match = value_record(record_find(type, "ParserMatchClass"));
  return match && !text_equal(record_text(match, "Name"), "Imm");
}

static size_t stem_length(const char *name) {
  return strcspn(name, "0123456789");
}

// Whether the description leaves an instruction's operands to the target's C++.
static bool is_left_to_code(const Encoding *encoding) {
  const Record *def = encoding->instruction->record;
  return *record_text(def, "PostEncoderMethod") || *record_text(def, "AsmMatchConverter") ||
         record_bool(def, "isAsmParserOnly");
}

static void check_encoded(Checker *checker, uint32_t slot) {
  const Lint *lint = checker->lint;
  const Instruction *instruction = checker->instruction;
  const Record *record = checker->encoding->record;
  const Operands *operands = instruction->operands;
  const Record *type = operands->slots[slot].record;
  bool is_settled = false, is_printed = !*instruction->asm_string;
  for (uint32_t other = 0; other < operands->slot_count; other++) {
    if (!code_are_twins(operands, slot, other))
      continue;
    if (checker->bits[other].is_encoded)
      return;
    is_settled |= has_settled_field(record, operands_slot_name(operands, other));
    is_printed |= code_count_mentions(instruction->asm_string, operands, other) > 0;
  }
  Unencoded found = {checker->encoding, operands_slot_name(operands, slot), .slot = slot};
  if (!type || operands->slots[slot].is_not_encoded ||
      code_slot_is_implicit(lint, operands, slot) || is_left_to_code(checker->encoding))
    return;
  const RegisterClass *rc = code_slot_class(lint, operands, slot);
  uint32_t first = operands->items[operands->slots[slot].operand].first_slot;
  // The target's C++ often supplies or drops the other operands of these, but a register that is
  // printed and has a field was meant to be placed.
  if ((instruction_has(instruction, CODEGEN_ONLY) || *record_text(record, "DecoderMethod")) &&
      (!rc || is_settled || !is_printed || !record_find(record, found.name)))
    return;
  if (is_settled || !is_printed) {
    if (!rc || !rc->is_allocatable)
      return;
    found.absence = is_settled ? FIXED_FIELD : UNMENTIONED;
  } else if (!operands->slots[slot].name && checker->bits[first].is_encoded) {
    found.absence = LATER_PART;
  }
  if (!rc && may_have_one_value(type) && !record_find(record, found.name))
    return;
  vec_push(lint->arena, &checker->unencoded, found);
  table_insert(lint->arena, &checker->counts, found.name, stem_length(found.name), NULL)
      ->value.number++;
}

// Whether a pseudo with the same operands ties the slot. Registers are allocated for that pseudo,
// and the instruction only stands for it in the end.
static bool is_tied_by_pseudo(const Lint *lint, const Operands *operands, uint32_t slot) {
  vec_each (const Instruction, other, *target_instructions(lint->target))
    if (other->operands->outs == operands->outs && other->operands->ins == operands->ins &&
        other->operands->slots[slot].constraint == CONSTRAINT_TIED &&
        instruction_has(other, PSEUDO))
      return true;
  return false;
}

static void report_unencoded(const Checker *checker, Unencoded operand) {
  const Record *record = operand.encoding->record;
  const char *name = operand.name, *owner = operand.encoding->instruction->name;
  if (table_find(&checker->counts, name, stem_length(name))->value.number >= USES_OF_A_HABIT ||
      (operand.absence == UNMENTIONED &&
       is_tied_by_pseudo(checker->lint, operand.encoding->instruction->operands, operand.slot)) ||
      !lint_is_news(checker->lint, record))
    return;
  switch (operand.absence) {
  case PRINTED_ONLY:
    record_warning("unencoded-operand", record,
                   "'$%s' of '%s' is not in its Inst, so the machine code is the same whatever "
                   "that operand is; %s '%s' in Inst, or tie the operand to another in Constraints",
                   name, owner, record_find(record, name) ? "place the field" : "place a new field",
                   name);
    break;
  case LATER_PART:
    record_warning("unencoded-operand", record,
                   "only the first part of '$%s' of '%s' reaches its Inst, so the others never "
                   "change the machine code; give its type an EncoderMethod, or name and place "
                   "each part",
                   name, owner);
    break;
  case UNMENTIONED:
    record_warning("untied-operand", record,
                   "'$%s' of '%s' is not encoded, printed or tied, so it may be given a register "
                   "that the hardware does not use; tie it to another operand in Constraints, or "
                   "list its one register in Uses or Defs",
                   name, owner);
    break;
  case FIXED_FIELD:
    record_warning("fixed-operand", record,
                   "the field '%s' of '%s' has a value, so the machine code is the same whatever "
                   "register '$%s' is; remove the 'let %s', or the operand",
                   name, owner, name, name);
    break;
  }
}

// Only the high bits are judged, since the low ones may be left out for alignment.
static void check_range(Checker *checker, uint32_t slot, const Record *type) {
  uint64_t placed = checker->bits[slot].placed;
  const Record *match = value_record(record_find(type, "ParserMatchClass"));
  const char *render = match ? record_optional_text(match, "RenderMethod") : NULL;
  ImmediateRange range = code_stated_range(type);
  // A RenderMethod of the target's own may scale the number.
  if (range.width - range.shift <= bit_length(placed) ||
      (render && !text_equal(render, "addImmOperands")) || !is_first_use(checker, type, placed))
    return;
  record_warning(
      "truncated-operand", checker->encoding->record,
      "'$%s' of '%s' is a '%s', which takes numbers of %u bits, but Inst holds only %s "
      "of it, so the rest is dropped in silence; widen the field, or use a narrower type",
      operands_slot_name(checker->instruction->operands, slot), checker->instruction->name,
      type->name, range.width, code_bit_list(checker->lint->arena, placed, 0));
  record_note(type, "'%s' is defined here", type->name);
}

// Scattered bits are easily mistyped, as in {imm{12}, imm{10-1}, imm{12}}.
static void check_gap(Checker *checker, uint32_t slot, const Record *type) {
  uint64_t placed = checker->bits[slot].placed;
  uint64_t gap = low_mask(bit_length(placed)) & ~placed & ~((placed & -placed) - 1);
  uint32_t total = 0;
  for (uint32_t i = 0; gap && i < checker->encoding->run_count; i++)
    if (code_run_slot(checker->encoding, &checker->encoding->runs[i]) == (int)slot)
      total += checker->encoding->runs[i].width;
  // A gap may be meant, but not while another bit is placed twice.
  if (total > bitset_count(&placed, 1) && is_first_use(checker, type, placed))
    record_warning("truncated-operand", checker->encoding->record,
                   "the Inst of '%s' skips %s of '$%s' and repeats another, so some numbers are "
                   "encoded as others; correct the ranges",
                   checker->instruction->name, code_bit_list(checker->lint->arena, gap, 0),
                   operands_slot_name(checker->instruction->operands, slot));
}

static bool takes_any_number(const Record *type) {
  const Record *match = type ? value_record(record_find(type, "ParserMatchClass")) : NULL;
  return match && text_equal(match->name, "ImmAsmOperand");
}

// `def` is the encoding, or an alias that parses the operand as another type.
static void check_immediate(Checker *checker, const Record *def, uint32_t slot,
                            const Record *type) {
  const Instruction *instruction = checker->instruction;
  const Operands *operands = instruction->operands;
  uint64_t placed = checker->bits[slot].placed;
  const Value *value_type = record_find(type, "Type");
  int64_t size = 0;
  if (!takes_any_number(type) || !value_record(value_type) ||
      !value_int(record_find(value_record(value_type), "Size"), &size))
    return;
  // A type without a size, such as OtherVT for a branch target, is taken to have 32 bits.
  uint64_t lost = low_mask(size > 0 && size <= 64 ? (unsigned)size : 32) & ~placed;
  if (!lost || !is_first_use(checker, type, placed))
    return;
  record_warning(
      "unchecked-immediate", def,
      "the assembler takes any number for '$%s' of '%s', but Inst holds only %s of it, so "
      "%llu is assembled as 0; use an Operand whose ParserMatchClass tests the range, in "
      "place of '%s'",
      operands_slot_name(operands, slot), instruction->name,
      code_bit_list(checker->lint->arena, placed, 0), (unsigned long long)(lost & -lost),
      type->name);
}

static void check_encoding(Checker *checker) {
  const Instruction *instruction = checker->instruction;
  const Operands *operands = instruction->operands;
  checker->bits = code_slot_bits(checker->lint, checker->encoding);
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    const Record *type = operands->slots[slot].record;
    if (!checker->bits[slot].is_encoded) {
      check_encoded(checker, slot);
    } else if (checker->bits[slot].is_plain && record_is(type, "Operand") &&
               !instruction_has(instruction, CODEGEN_ONLY)) {
      check_range(checker, slot, type);
      check_gap(checker, slot, type);
      if (code_count_mentions(instruction->asm_string, operands, slot))
        check_immediate(checker, checker->encoding->record, slot, type);
    }
  }
}

typedef struct AliasCheck {
  Checker *checker;
  const Record *def;
  const Alias *alias; // NULL if the def is faulty, which the generators report.
} AliasCheck;

static void read_alias(void *context) {
  AliasCheck *check = context;
  check->alias = alias_read(check->checker->lint->arena, check->checker->lint->target, check->def);
}

static void check_alias(Checker *checker, const Record *def) {
  AliasCheck check = {checker, def};
  DiagList faults = {0};
  diag_run(&faults, read_alias, &check);
  diag_discard(&faults);
  const Encoding *encoding =
      check.alias ? code_encoding_of(checker->lint, check.alias->instruction) : NULL;
  if (!encoding)
    return;
  checker->instruction = encoding->instruction;
  checker->bits = code_slot_bits(checker->lint, encoding);
  vec_each (const AliasArgument, argument, check.alias->arguments) {
    uint32_t slot = encoding->instruction->operands->items[argument->operand].first_slot +
                    (uint32_t)MAX(argument->part, 0);
    if (argument->kind == ARGUMENT_NAMED && checker->bits[slot].is_plain)
      check_immediate(checker, def, slot, argument->record);
  }
}

static void check_aliases(Checker *checker) {
  RecordList aliases = records_derived(checker->lint->target->records, "InstAlias");
  vec_each (const Record *const, def, aliases) {
    const Dag *result = value_dag(record_find(*def, "ResultInst"));
    bool has_plain_number = false;
    for (uint32_t i = 0; result && i < result->count; i++)
      has_plain_number |= takes_any_number(value_record(result->items[i].value));
    if (has_plain_number)
      check_alias(checker, *def);
  }
}

// Some back ends have just the opcode in Inst, and leave all operands to their C++.
static bool has_opcodes_only(const Encodings *all) {
  vec_each (const EncodingSet, set, *all)
    if (set->count && set->items[0].run_count)
      return false;
  return all->count >= FEWEST_OPCODES;
}

void lint_encoded_operands(Lint *lint) {
  const Encodings *all = target_encodings(lint->target);
  if (has_opcodes_only(all))
    return;
  Checker checker = {lint};
  vec_each (const EncodingSet, set, *all) {
    checker.instruction = set->instruction;
    vec_each (const Encoding, encoding, *set) {
      checker.encoding = encoding;
      if (code_is_real(encoding) &&
          (encoding->run_count || !instruction_has(set->instruction, CODEGEN_ONLY)))
        check_encoding(&checker);
    }
  }
  check_aliases(&checker);
  vec_each (Unencoded, operand, checker.unencoded)
    report_unencoded(&checker, *operand);
}
