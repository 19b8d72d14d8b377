// The lint checks of patterns. Each reports warnings under the name in its comment.
#pragma once

#include "ctblgen/pattern/patterns.h"
#include "ctblgen/target/predicate_logic.h"

// One check's state.
typedef struct Lint {
  Target *target;
  Arena *arena;
  const Patterns *patterns;
  Map reported; // See `lint_is_news`.
} Lint;

// Whether the check has yet to report a def that comes from the same text as this one, through the
// same statement. A loop or a multiclass would otherwise repeat one mistake hundreds of times.
bool lint_is_news(Lint *lint, const Record *def);
// The names of some defs, as "A, B".
const char *lint_names(const Lint *lint, RecordList defs);
// The Predicate defs in a value, if it is a list; each once.
RecordVec lint_predicates_in(Arena *arena, const Value *value);
// Those of the predicates in a value that a subtarget may lack although it meets the given ones.
RecordVec lint_unmet(const Lint *lint, PredicateLogic *logic, RecordList given,
                     const Value *needed);

// dead-pattern: a pattern that the selector never chooses.
void lint_dead_patterns(Lint *lint);
// missing-predicate: a pattern that emits an instruction on subtargets that lack it.
void lint_missing_predicates(Lint *lint);
// overridden-predicates: an outer `let` that discards the predicates of a class.
void lint_overridden_predicates(Lint *lint);
// truncated-immediate: a leaf that admits constants which the encoding cannot hold.
void lint_truncated_immediates(Lint *lint);
// unused-transform: an SDNodeXForm that no result applies.
void lint_unused_transforms(Lint *lint);
