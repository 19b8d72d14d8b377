// branch-flags: isBranch, isTerminator and isBarrier against what an instruction is selected for.
// The code generator trusts the flags. If BNZ is selected for `(brcond GPR:$c, bb:$to)` and has
// isBarrier, for example, the block after it counts as unreachable from it.
#include "ctblgen/support/text.h"
#include "patterns.h"

// What the source of a pattern does to control flow, as masks.
typedef enum Flow {
  FLOW_UNKNOWN = 1,
  FLOW_NONE = 2,        // One of LLVM's own nodes that computes a value or stores one.
  FLOW_CONDITIONAL = 4, // It may fall through.
  FLOW_JUMP = 8,        // It never does.
} Flow;

// The patterns whose result has one instruction at its root.
typedef struct Uses {
  uint32_t flows;        // Flow masks.
  const Pattern *branch; // The first that is a branch, or else the first of all.
} Uses;

static uint32_t count_blocks(const PatternNode *node) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < node->child_count; i++) {
    const PatternSymbol *symbol = node->children[i]->symbol;
    count += symbol->kind == SYMBOL_NODE && text_equal(symbol->node->opcode, "ISD::BasicBlock");
  }
  return count;
}

// A node of the target's own is a conditional branch if it has one block and something to test,
// unless that is an index into a jump table. Optional glue counts if the instruction reads flags.
static Flow flow_of_own_node(const PatternNode *source, const Instruction *instruction) {
  const SdNode *node = source->symbol->node;
  if (source->type_count || !(node->properties & SDNP_HAS_CHAIN) || count_blocks(source) != 1 ||
      node->properties & SDNP_VARIADIC)
    return FLOW_UNKNOWN;
  for (uint32_t i = 0; i < source->child_count; i++) {
    const PatternSymbol *symbol = source->children[i]->symbol;
    if (symbol->kind == SYMBOL_NODE && strstr(symbol->node->opcode, "JumpTable"))
      return FLOW_UNKNOWN;
  }
  bool reads_flags = node->properties & SDNP_IN_GLUE ||
                     (node->properties & SDNP_OPT_IN_GLUE && instruction->implicit_uses.count);
  return source->child_count > 1 || reads_flags ? FLOW_CONDITIONAL : FLOW_UNKNOWN;
}

static Flow flow_of(const PatternNode *source, const Instruction *instruction) {
  const PatternSymbol *symbol = source->symbol;
  if (symbol->kind != SYMBOL_NODE || symbol->intrinsic)
    return FLOW_UNKNOWN;
  const char *opcode = symbol->node->opcode;
  if (!text_starts_with(opcode, "ISD::"))
    return flow_of_own_node(source, instruction);
  if (text_equal(opcode, "ISD::BR") || text_equal(opcode, "ISD::BRIND") ||
      text_equal(opcode, "ISD::BR_JT"))
    return FLOW_JUMP;
  if (text_equal(opcode, "ISD::BRCOND"))
    return source->child_count && source->children[0]->symbol->kind == SYMBOL_INTEGER
               ? FLOW_UNKNOWN
               : FLOW_CONDITIONAL;
  if (text_equal(opcode, "ISD::BR_CC"))
    return FLOW_CONDITIONAL;
  return source->type_count || text_equal(opcode, "ISD::STORE") ? FLOW_NONE : FLOW_UNKNOWN;
}

// What is wrong with the flags, what follows from it and how to mend it; or NULL.
static const char *find_fault(const Instruction *instruction, uint32_t flows) {
  bool is_barrier = instruction_has(instruction, BARRIER);
  bool is_terminator = instruction_has(instruction, TERMINATOR);
  bool is_branch = instruction_has(instruction, BRANCH);
  if (flows == FLOW_NONE && is_terminator)
    return "does not branch but has isTerminator, so the verifier rejects any instruction after "
           "it; clear the flag";
  if (flows == FLOW_NONE && (is_barrier || is_branch))
    return is_branch ? "does not branch but has isBranch, so passes will look for its target; "
                       "clear the flag"
                     : "does not branch but has isBarrier, so a block that ends with it cannot "
                       "fall through; clear the flag";
  if (flows && instruction_has(instruction, RETURN) && !is_terminator)
    return "is a return without isTerminator, so the epilogue is placed after it; set the flag";
  if (flows && instruction_has(instruction, RETURN) && !is_barrier && !instruction->operands->count)
    return "is a return without isBarrier, so the verifier takes its block to fall through; set "
           "the flag";
  if (flows && instruction_has(instruction, CALL) && !instruction_has(instruction, RETURN) &&
      !is_branch && is_barrier != is_terminator)
    return is_barrier
               ? "is a call with isBarrier, so a block that ends with it cannot fall "
                 "through; clear the flag, or for a tail call set isTerminator and isReturn"
               : "is a call with isTerminator, so the verifier rejects any instruction after "
                 "it; clear the flag, or for a tail call set isBarrier and isReturn";
  if (!(flows & (FLOW_CONDITIONAL | FLOW_JUMP)))
    return NULL;
  if (!is_terminator)
    return "is a branch without isTerminator, so copies and spills can be placed after it; set the "
           "flag";
  if (!is_branch && !instruction_has(instruction, INDIRECT_BRANCH))
    return "is a branch without isBranch, so branch analysis and relaxation pass it by; set the "
           "flag";
  if (flows == FLOW_CONDITIONAL && is_barrier)
    return "is a conditional branch with isBarrier, so its block is taken never to fall through; "
           "clear the flag";
  if (flows == FLOW_JUMP && !is_barrier)
    return "is an unconditional branch without isBarrier, so it is taken for a conditional one; "
           "set the flag";
  return NULL;
}

void lint_branch_flags(Lint *lint) {
  const Instructions *instructions = target_instructions(lint->target);
  Uses *all = arena_array(lint->arena, Uses, instructions->total);
  vec_each (const Pattern, pattern, lint->patterns->all) {
    const Instruction *instruction = lint_root_instruction(pattern);
    if (!instruction || pattern->is_variant)
      continue;
    Uses *uses = &all[instruction->index];
    Flow flow = flow_of(pattern->source, instruction);
    uint32_t branches = FLOW_CONDITIONAL | FLOW_JUMP;
    if (!uses->branch || (flow & branches && !(uses->flows & branches)))
      uses->branch = pattern;
    uses->flows |= flow;
  }
  for (uint32_t i = 0; i < instructions->count; i++) {
    const Instruction *instruction = &instructions->items[i];
    // A custom inserter replaces the instruction before anything reads its flags.
    if (instruction->is_generic || instruction_has(instruction, CUSTOM_INSERTER))
      continue;
    const char *fault = find_fault(instruction, all[i].flows);
    if (!fault || !lint_is_news(lint, instruction->record))
      continue;
    record_warning("branch-flags", instruction->record, "%s %s", instruction->name, fault);
    lint_note_selection(lint, all[i].branch);
  }
}
