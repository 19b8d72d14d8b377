// Follows each constant from the leaf that admits it to the bits of the instruction that hold it.
// A transform or an encoder method on the way may do anything, so those end the search.
#include "ctblgen/pattern/immediates.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/encodings.h"
#include "patterns.h"

typedef struct Checker {
  Lint *lint;
  const ValueTypes *types;
  const Pattern *pattern;
  Map encodings; // From an Instruction to its Encoding.
} Checker;

// A constant of the source, and the bits that it may have set.
typedef struct Admitted {
  const Fragment *leaf;
  ImmediateRange range;
} Admitted;

// Finds the node with a name, if the one test that it has is an idiom.
static Admitted find_admitted(const Checker *checker, const PatternNode *node, const char *name) {
  if (node->name == name && node->marks->call_count == 1 && node->type_count) {
    Admitted admitted = {node->marks->calls[0].fragment};
    admitted.range = immediate_range(admitted.leaf);
    // A leaf as wide as its type sets no limit, and is for targets that extend constants later.
    uint32_t size = checker->types->items[node_type(node, 0, checker->pattern->mode)].size;
    if (size && admitted.range.width >= size)
      admitted.range.width = 0;
    return admitted;
  }
  for (uint32_t i = 0; i < node->child_count; i++) {
    Admitted admitted = find_admitted(checker, node->children[i], name);
    if (admitted.leaf)
      return admitted;
  }
  return (Admitted){0};
}

// The bits of an operand's value that the instruction holds as they are, or 0 if that is unknown.
static uint64_t encoded_bits(Checker *checker, const Instruction *instruction,
                             const Operand *operand) {
  Lint *lint = checker->lint;
  if (*instruction->operands->slots[operand->first_slot].encoder_method ||
      *operand->info->encoder_method || instruction_has(instruction, PSEUDO))
    return 0;
  MapValue *known =
      &map_insert(lint->arena, &checker->encodings, map_key(instruction), NULL)->value;
  if (!known->pointer) {
    Encoding read = encoding_read(lint->arena, lint->target, instruction->record, instruction);
    known->pointer = arena_copy(lint->arena, &read, sizeof read);
  }
  const Encoding *encoding = known->pointer;
  uint64_t bits = 0;
  for (const EncodingRun *run = encoding->runs; run < encoding->runs + encoding->run_count; run++) {
    if (!text_equal(run->name + (*run->name == '$'), operand->name))
      continue;
    if (run->coders && *run->coders->encoder)
      return 0;
    bits |= run->from < 64 ? low_mask(run->width) << run->from : 0;
  }
  return bits;
}

static uint32_t count_uses(const PatternNode *node, const char *name) {
  uint32_t count = node->name == name;
  for (uint32_t i = 0; i < node->child_count; i++)
    count += count_uses(node->children[i], name);
  return count;
}

static void check_operand(Checker *checker, const Instruction *instruction, const Operand *operand,
                          const PatternNode *value) {
  const Pattern *pattern = checker->pattern;
  if (!value->name || value->child_count)
    return;
  Admitted admitted = find_admitted(checker, pattern->source, value->name);
  // A constant that the result uses twice is likely being split.
  if (!admitted.range.width || count_uses(pattern->origin->result, value->name) > 1)
    return;
  uint64_t held = encoded_bits(checker, instruction, operand);
  uint64_t lost = low_mask(admitted.range.width) & ~low_mask(admitted.range.shift) & ~held;
  if (!held || !lost || !lint_is_news(checker->lint, pattern->origin->record))
    return;
  record_warning("truncated-immediate", pattern->origin->record,
                 "%s admits constants of %u bits, but %s encodes only the bits 0x%llx of $%s, so "
                 "0x%llx would become 0; widen the field, or use a narrower leaf",
                 admitted.leaf->record->name, admitted.range.width, instruction->name,
                 (unsigned long long)held, operand->name, (unsigned long long)(lost & -lost));
  diag_note(record_loc(admitted.leaf->record), "%s is defined here", admitted.leaf->record->name);
  if (instruction->record != pattern->origin->record)
    diag_note(record_loc(instruction->record), "%s is defined here", instruction->name);
}

// Pairs the children of an instruction's node with its operands, while each is one for one.
static void check_instruction(Checker *checker, const PatternNode *node) {
  const InstructionForm *form = node->symbol->form;
  const Operands *operands = form->instruction->operands;
  uint32_t next = 0;
  for (uint32_t i = form->result_count; i < operands->count && next < node->child_count; i++) {
    if (form->operands[i]->defaults.count && i < form->first_optional)
      continue;
    const PatternNode *child = node->children[next++];
    if (node_operand_count(child) != operands->items[i].slot_count)
      return;
    if (operands->items[i].slot_count == 1)
      check_operand(checker, form->instruction, &operands->items[i], child);
  }
}

static void check_result(Checker *checker, const PatternNode *node) {
  if (node->symbol->kind == SYMBOL_INSTRUCTION)
    check_instruction(checker, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    check_result(checker, node->children[i]);
}

void lint_truncated_immediates(Lint *lint) {
  Checker checker = {lint, target_value_types(lint->target)};
  vec_each (const Pattern, pattern, lint->patterns->all) {
    checker.pattern = pattern;
    if (!pattern->is_variant)
      check_result(&checker, pattern->origin->result);
  }
}
