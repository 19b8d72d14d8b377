// Holds assembly strings against the operands and the encodings of their instructions.
#include "code.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

static bool is_printed(const Instruction *instruction, const char *text, uint32_t slot) {
  const Operands *operands = instruction->operands;
  for (uint32_t other = 0; other < operands->slot_count; other++)
    if (code_are_twins(operands, slot, other) && code_count_mentions(text, operands, other))
      return true;
  return false;
}

// A slot of the same type that is printed more often than it and its twins account for, or -1.
static int find_stand_in(const Instruction *instruction, const char *text, uint32_t missing) {
  const Operands *operands = instruction->operands;
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    uint32_t twins = 0, mentions = 0;
    for (uint32_t other = 0; other < operands->slot_count; other++)
      if (code_are_twins(operands, slot, other)) {
        twins++;
        mentions += code_count_mentions(text, operands, other);
      }
    if (mentions > twins && operands->slots[slot].record == operands->slots[missing].record)
      return (int)slot;
  }
  return -1;
}

// Whether a slot is named after a printed operand, as $src_modifiers is after $src. The print
// method of that operand can show it.
static bool belongs_to_printed(const Instruction *instruction, const char *text, uint32_t slot) {
  const Operands *operands = instruction->operands;
  const char *name = operands_slot_name(operands, slot);
  vec_each (const Operand, operand, *operands)
    if (text_starts_with(name, operand->name) && name[strlen(operand->name)] == '_' &&
        operands->slots[slot].record != operand->record &&
        is_printed(instruction, text, operand->first_slot))
      return true;
  return false;
}

// `text` is the assembly string as one printer has it.
static void check_instruction(Lint *lint, const Instruction *instruction, const char *text,
                              const Encoding *encoding) {
  const Operands *operands = instruction->operands;
  const SlotBits *bits = NULL;
  for (uint32_t slot = 0; slot < operands->slot_count; slot++) {
    if (is_printed(instruction, text, slot) || code_slot_is_implicit(lint, operands, slot))
      continue;
    bits = bits ? bits : code_slot_bits(lint, encoding);
    const char *name = operands_slot_name(operands, slot);
    int stand_in = find_stand_in(instruction, text, slot);
    if (stand_in >= 0 && lint_is_news(lint, instruction->record))
      record_warning("misprinted-operand", instruction->record,
                     "the assembly string of '%s' has '$%s' twice and no '$%s', so it prints the "
                     "wrong operand and the assembler leaves it out; change one of them to '$%s'",
                     instruction->name, operands_slot_name(operands, (uint32_t)stand_in), name,
                     name);
    else if (bits[slot].is_encoded && !belongs_to_printed(instruction, text, slot) &&
             !instruction_has(instruction, CODEGEN_ONLY) &&
             !*record_text(instruction->record, "AsmMatchConverter") &&
             lint_is_news(lint, instruction->record))
      record_warning("unprinted-operand", instruction->record,
                     "'$%s' of '%s' is encoded but is not in its assembly string%s, so a listing "
                     "hides it and the assembler makes it 0; add '$%s' to the string, or tie it to "
                     "an operand that is there",
                     name, instruction->name,
                     is_printed(instruction, instruction->asm_string, slot)
                         ? " for every variant, as {a|b} selects them"
                         : "",
                     name);
  }
}

void lint_printed_operands(Lint *lint) {
  const Encodings *all = target_encodings(lint->target);
  RecordList writers = record_defs(target_record(lint->target), "AssemblyWriters");
  vec_each (const Record *const, writer, writers) {
    uint32_t variant = (uint32_t)record_int(*writer, "Variant");
    vec_each (const EncodingSet, set, *all) {
      const Instruction *instruction = set->instruction;
      const char *text =
          asm_string_variant(lint->arena, instruction->asm_string, variant, instruction->record);
      if (set->count && *text)
        check_instruction(lint, instruction, text, set->items);
    }
  }
}

static bool have_same_constants(const Encoding *a, const Encoding *b) {
  return a->width == b->width && bitset_equal(a->ones, b->ones, bitset_words(a->width));
}

// Whether two encodings have the same size, and the same types and bits for their immediates. If
// not, they are forms for different values, between which the assembler's C++ may choose.
static bool have_same_reach(const Lint *lint, const Encoding *a, const Encoding *b) {
  const Operands *left = a->instruction->operands, *right = b->instruction->operands;
  const SlotBits *left_bits = code_slot_bits(lint, a), *right_bits = code_slot_bits(lint, b);
  for (uint32_t slot = 0; slot < MIN(left->slot_count, right->slot_count); slot++)
    if (!code_slot_class(lint, left, slot) && !code_slot_class(lint, right, slot) &&
        (left->slots[slot].record != right->slots[slot].record ||
         left_bits[slot].placed != right_bits[slot].placed))
      return false;
  return record_int(a->record, "Size") == record_int(b->record, "Size");
}

// Predicates that the assembler does not test still show that two instructions are never together.
static bool have_same_home(const Instruction *loser, const Instruction *winner) {
  RecordList needed = record_defs(winner->record, "Predicates");
  vec_each (const Record *const, predicate, needed)
    if (record_list_find(record_defs(loser->record, "Predicates"), *predicate) < 0)
      return false;
  return true;
}

void code_check_hidden(void *context, const Instruction *loser, const Record *lost_def,
                       const Instruction *winner, const Record *def) {
  Lint *lint = context;
  const Encoding *lost = code_encoding_of(lint, loser), *chosen = code_encoding_of(lint, winner);
  if (!lost || !chosen || have_same_constants(lost, chosen) ||
      record_bool(loser->record, "isAsmParserOnly") || !lint_is_news(lint, lost_def))
    return;
  bool is_likely = have_same_reach(lint, lost, chosen) && have_same_home(loser, winner);
  if (lost_def != loser->record)
    record_warning("ambiguous-alias", lost_def,
                   "this alias of '%s' is never assembled: its syntax also fits '%s', which has "
                   "other bits, needs no further feature and is tried first; change the mnemonic "
                   "or the predicates of one",
                   loser->name, winner->name);
  else
    record_warning(
        is_likely ? "ambiguous-syntax" : "ambiguous-form", loser->record,
        "'%s' is never assembled: its syntax also fits '%s', which has other bits, needs no "
        "further feature and is tried first; change the mnemonic, an operand's class or "
        "the predicates of one, or set isCodeGenOnly",
        loser->name, winner->name);
  diag_note(record_loc(def),
            def == winner->record ? "'%s' is defined here" : "this alias of '%s' has that syntax",
            winner->name);
}
