// missing-memoperand: the selector passes a node's MachineMemOperand on to its instruction only if
// the SDNode has SDNPMemOperand. An access without one is treated as volatile and may alias
// anything.
#include "ctblgen/support/text.h"
#include "patterns.h"

static void check_source(Lint *lint, const PatternNode *node) {
  const PatternSymbol *symbol = node->symbol;
  uint32_t properties = symbol->properties;
  if (symbol->kind == SYMBOL_NODE && !symbol->intrinsic &&
      properties & (SDNP_MAY_LOAD | SDNP_MAY_STORE) && !(properties & SDNP_MEM_OPERAND) &&
      !text_starts_with(symbol->node->opcode, "ISD::") && lint_is_news(lint, symbol->record))
    record_warning("missing-memoperand", symbol->record,
                   "%s may %s but lacks SDNPMemOperand, so its instructions get no memory operand "
                   "and nothing is moved past them; add the property, and build the node with "
                   "getMemIntrinsicNode",
                   symbol->record->name, properties & SDNP_MAY_STORE ? "store" : "load");
  for (uint32_t i = 0; i < node->child_count; i++)
    check_source(lint, node->children[i]);
}

void lint_missing_memoperands(Lint *lint) {
  vec_each (const Pattern, pattern, lint->patterns->all)
    if (!pattern->is_variant)
      check_source(lint, pattern->source);
}
