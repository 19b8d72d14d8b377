// What each scheduling class writes and reads on each model, and the further classes that variants
// resolve to at run time.
#pragma once

#include "ctblgen/target/processors.h"

// A SchedAlias, seen from the write or read that it replaces.
typedef struct SchedAlias {
  const Record *record;
  uint32_t model; // Or NO_SCHED_MODEL.
  uint32_t to;    // The replacement.
} SchedAlias;

// A SchedVar: one arm of a variant.
typedef struct SchedArm {
  const Record *predicate;
  IndexVec selected;
} SchedArm;

// A SchedWrite or SchedRead. Other structures refer to one by its position in `Schedule.accesses`.
typedef struct SchedAccess {
  const Record *record; // NULL for a sequence that a variant made.
  const char *name;
  uint32_t model; // From its own SchedModel field, or NO_SCHED_MODEL.
  bool is_read;
  bool is_sequence;
  bool is_variant;
  bool is_variadic;        // Each access that an arm selects is an operand of its own.
  bool has_own_cost;       // It is a SchedWriteRes or a SchedReadAdvance.
  uint32_t repeat;         // How often a sequence runs through its steps.
  IndexVec steps;          // Of a sequence.
  IndexVec leaves;         // Itself, or a sequence's steps with all nested sequences unrolled.
  Vec(SchedArm) arms;      // Of a variant.
  Vec(SchedAlias) aliases; // Sorted by the names of their records.
} SchedAccess;

// The most leaves that one operand may unroll to.
enum { MAX_SEQUENCE_LENGTH = 1 << 16 };

// The writes and the reads of an instruction's operands.
typedef struct AccessList {
  uint32_t id; // Dense, below `Schedule.list_count`.
  IndexVec writes, reads;
} AccessList;

// An InstRW or an ItinRW.
typedef struct AccessRule {
  const Record *record;
  uint32_t model;
  const AccessList *accesses;
} AccessRule;

typedef Vec(AccessRule) AccessRules;

// On one model, a class stands for another if all of some predicates hold.
typedef struct SchedTransition {
  uint32_t model;
  uint32_t to;
  RecordVec predicates; // Of class SchedPredicateBase.
} SchedTransition;

typedef Vec(SchedTransition) SchedTransitions;

typedef struct ClassAccesses {
  const char *name;
  const AccessList *accesses;   // What applies where no InstRW does.
  AccessRules overrides;        // Its InstRWs; a model uses its first.
  AccessRules fallbacks;        // The ItinRWs of its itinerary class, for when there are no writes.
  SchedTransitions transitions; // Tried in order.
  // For a class that variants resolve to, the set of models on which they do. Otherwise NULL.
  uint64_t *models;
} ClassAccesses;

typedef struct Schedule {
  // Position 0 is unused. The writes come first, sorted by name, so that a write's position is its
  // ID in generated code.
  Vec(SchedAccess) accesses;
  Map by_record; // From the record of an access to its position.
  // The classes of `target_sched_classes`, then those that variants resolve to.
  Vec(ClassAccesses) classes;
  uint32_t list_count;
} Schedule;

const Schedule *target_schedule(Target *target);

// The first of the rules that belongs to a model, or NULL.
static inline const AccessRule *access_rule_find(AccessRules rules, uint32_t model) {
  for (uint32_t i = 0; i < rules.count; i++)
    if (rules.items[i].model == model)
      return &rules.items[i];
  return NULL;
}
