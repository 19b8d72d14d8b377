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
