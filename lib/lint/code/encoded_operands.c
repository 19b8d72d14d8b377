// Holds each operand against the bits that its instruction has for it.
//
//   def CMPI : Op<(outs), (ins GPR:$a, i32imm:$k), "cmpi $a, $k"> {
//     bits<8> k;
//     field bits<16> Inst = {0b00110000, k};
//   }
//
// $a has no bits (unencoded-operand), and the assembler takes 256 for $k and encodes 0
// (unchecked-immediate).
#include "code.h"

#include "ctblgen/pattern/immediates.h"
#include "ctblgen/support/text.h"

// An operand that this many instructions leave out is encoded by the emitter's C++.
enum { USES_OF_A_HABIT = 100 };

// A back end needs this many instructions to show that it never places operands.
enum { FEWEST_OPCODES = 10 };

typedef struct Unencoded {
  const Encoding *encoding;
  const char *name;
  bool is_later_part; // Of an operand whose first part is encoded.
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

// A type with a parser of its own, and no field, may well admit just one value, unless it is also
// an ImmLeaf that tells its range.
static bool may_have_one_value(const Record *type) {
  if (immediate_range(&(Fragment){.record = type, .is_immediate = true}).width)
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
         *record_text(encoding->record, "DecoderMethod") || record_bool(def, "isAsmParserOnly");
}

static void check_encoded(Checker *checker, uint32_t slot) {
  const Lint *lint = checker->lint;
  const Instruction *instruction = checker->instruction;
  const Operands *operands = instruction->operands;
  const Record *type = operands->slots[slot].record;
  for (uint32_t other = 0; other < operands->slot_count; other++)
    if (code_are_twins(operands, slot, other) &&
        (checker->bits[other].is_encoded ||
         has_settled_field(checker->encoding->record, code_slot_name(operands, other))))
      return;
  if (!type || operands->slots[slot].is_not_encoded ||
      (*instruction->asm_string && !code_count_mentions(instruction->asm_string, operands, slot)) ||
      code_slot_is_implicit(lint, operands, slot) || is_left_to_code(checker->encoding) ||
      (!code_slot_class(lint, operands, slot) && may_have_one_value(type) &&
       !record_find(checker->encoding->record, code_slot_name(operands, slot))))
    return;
  const char *name = code_slot_name(operands, slot);
  uint32_t first = operands->items[operands->slots[slot].operand].first_slot;
  bool is_later_part = !operands->slots[slot].name && checker->bits[first].is_encoded;
  vec_push(lint->arena, &checker->unencoded, (Unencoded){checker->encoding, name, is_later_part});
  table_insert(lint->arena, &checker->counts, name, stem_length(name), NULL)->value.number++;
}

static void report_unencoded(const Checker *checker, Unencoded operand) {
  const Record *record = operand.encoding->record;
  if (table_find(&checker->counts, operand.name, stem_length(operand.name))->value.number >=
          USES_OF_A_HABIT ||
      !lint_is_news(checker->lint, record))
    return;
  if (operand.is_later_part) {
    record_warning(
        "unencoded-operand", record,
        "only the first part of '$%s' of '%s' reaches its Inst, so the others never change "
        "the machine code; give its type an EncoderMethod, or name and place each part",
        operand.name, operand.encoding->instruction->name);
    return;
  }
  record_warning("unencoded-operand", record,
                 "'$%s' of '%s' is not in its Inst, so the machine code is the same whatever that "
                 "operand is; %s '%s' in Inst, or tie the operand to another in Constraints",
                 operand.name, operand.encoding->instruction->name,
                 record_find(record, operand.name) ? "place the field" : "place a new field",
                 operand.name);
}

static void check_immediate(Checker *checker, uint32_t slot, const Record *type) {
  const Instruction *instruction = checker->instruction;
  const Operands *operands = instruction->operands;
  uint64_t placed = checker->bits[slot].placed;
  const Record *match = value_record(record_find(type, "ParserMatchClass"));
  const Value *value_type = record_find(type, "Type");
  int64_t size = 0;
  if (!match || !text_equal(match->name, "ImmAsmOperand") || !value_record(value_type) ||
      !value_int(record_find(value_record(value_type), "Size"), &size) ||
      !code_count_mentions(instruction->asm_string, operands, slot))
    return;
  // A type without a size, such as OtherVT for a branch target, is taken to have 32 bits.
  uint64_t lost = low_mask(size > 0 && size <= 64 ? (unsigned)size : 32) & ~placed;
  if (!lost || !is_first_use(checker, type, placed))
    return;
  record_warning(
      "unchecked-immediate", checker->encoding->record,
      "the assembler takes any number for '$%s' of '%s', but Inst holds only %s of it, so "
      "%llu is assembled as 0; use an Operand whose ParserMatchClass tests the range, in "
      "place of '%s'",
      code_slot_name(operands, slot), instruction->name,
      code_bit_list(checker->lint->arena, placed, 0), (unsigned long long)(lost & -lost),
      type->name);
}

static void check_encoding(Checker *checker) {
  const Instruction *instruction = checker->instruction;
  const Operands *operands = instruction->operands;
  checker->bits = code_slot_bits(checker->lint, checker->encoding);
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    const Record *type = operands->slots[slot].record;
    if (!checker->bits[slot].is_encoded)
      check_encoded(checker, slot);
    else if (checker->bits[slot].is_plain && record_is(type, "Operand"))
      check_immediate(checker, slot, type);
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
      if (code_is_real(encoding) && !instruction_has(set->instruction, CODEGEN_ONLY))
        check_encoding(&checker);
    }
  }
  vec_each (Unencoded, operand, checker.unencoded)
    report_unencoded(&checker, *operand);
}
