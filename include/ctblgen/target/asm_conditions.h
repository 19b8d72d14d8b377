// What a Predicate asks of the subtarget: its CondString, and at the MC layer its AssemblerCondDag,
// a tree of `all_of`, `any_of` and `not` over SubtargetFeature defs.
#pragma once

#include "ctblgen/record/record.h"

// Writes "(A) && (B)" from the CondStrings that are not empty.
void emit_predicate_check(Out *out, RecordList predicates);

typedef enum ConditionKind {
  CONDITION_FEATURE,
  CONDITION_NOT,
  CONDITION_ALL,
  CONDITION_ANY,
} ConditionKind;

// Whether a Predicate applies to the assembler, and so has a condition.
static inline bool is_asm_predicate(const Record *predicate) {
  return record_bool(predicate, "AssemblerMatcherPredicate");
}

// The root of a predicate's condition.
static inline const Value *asm_condition(const Record *predicate) {
  return &record_dag(predicate, "AssemblerCondDag")->value;
}

// What one node of the condition is: a def for a feature, else a dag with at least one argument.
// Stops with an error at `predicate` if it is malformed.
ConditionKind asm_condition_kind(const Record *predicate, const Value *node);

typedef struct FeatureTest {
  const Record *feature;
  bool negated;
} FeatureTest;

// A condition of one level.
typedef struct FlatCondition {
  bool is_any;            // One test must hold, rather than all.
  Vec(FeatureTest) tests; // In the order written; never empty.
} FlatCondition;

// Stops with an error if the condition is not one `all_of` or `any_of` of features and negations.
FlatCondition asm_condition_flat(Arena *arena, const Record *predicate, const Value *root);
// The same, but as the alias printer reads it: (any_of A, (OPERATOR B, C)) is (any_of A, B, C),
// whatever the inner operator is.
FlatCondition asm_condition_spliced(Arena *arena, const Record *predicate);
