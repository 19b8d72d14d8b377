// STIPredicates: functions such as isZeroIdiom, which each model defines for some instructions.
#pragma once

#include "ctblgen/target/processors.h"

// What a function answers on some models.
typedef struct StiRule {
  const Record *predicate; // An MCInstPredicate.
  uint64_t operands;       // The set of operands that it reports.
  IndexVec models;         // In rising order.
} StiRule;

typedef Vec(StiRule) StiRules;

// Instructions that have the same rules.
typedef struct StiGroup {
  RecordVec instructions;
  StiRules rules;
} StiGroup;

typedef struct StiFunction {
  const Record *declaration;
  Vec(StiGroup) groups;
} StiFunction;

typedef Vec(StiFunction) StiFunctions;

// The functions that have a definition, in the order of the names of their first definitions.
const StiFunctions *target_sti_functions(Target *target);
