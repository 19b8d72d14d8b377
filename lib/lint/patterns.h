// What the lint checks of patterns share.
#pragma once

#include "ctblgen/lint/lint.h"
#include "ctblgen/pattern/patterns.h"
#include "ctblgen/target/predicate_logic.h"

// The Predicate defs in a value, if it is a list; each once.
RecordVec lint_predicates_in(Arena *arena, const Value *value);
// Those of the predicates in a value that a subtarget may lack although it meets the given ones.
RecordVec lint_unmet(const Lint *lint, PredicateLogic *logic, RecordList given,
                     const Value *needed);

// The instruction at the root of a pattern's result, or NULL.
static inline const Instruction *lint_root_instruction(const Pattern *pattern) {
  const PatternSymbol *root = pattern->origin->result->symbol;
  return root->kind == SYMBOL_INSTRUCTION ? root->form->instruction : NULL;
}

// Notes what a pattern selects its instruction for.
static inline void lint_note_selection(const Lint *lint, const Pattern *pattern) {
  Out text = {.arena = lint->arena};
  tree_describe(&text, pattern->source);
  diag_note(record_loc(pattern->origin->record), "it is selected for %s", out_string(&text));
}
