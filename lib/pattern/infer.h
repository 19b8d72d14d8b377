// Type inference, which infer.c explains: narrowing the type sets of nodes until nothing changes.
#pragma once

#include "context.h"

static inline Slot slot_of(PatternNode *node, uint32_t result) {
  return (Slot){&node->types[result], node};
}

// Stores an outcome that changes something, or stops if it leaves no type.
bool infer_commit(Work *work, TypeOperation operation, Slot a, Slot b, const TypeOutcome *outcome,
                  const Cause *cause);

// These return whether inference made progress.

static ALWAYS_INLINE bool constrain(Work *work, TypeOperation operation, Slot a, Slot b,
                                    const Cause *cause) {
  const TypeOutcome *outcome = type_store_apply(work->store, operation, *a.types, *b.types);
  return !outcome->is_quiet && infer_commit(work, operation, a, b, outcome, cause);
}

// Leaves `a` the types that `b` has too.
static ALWAYS_INLINE bool narrow_to_match(Work *work, Slot a, Slot b, const Cause *cause) {
  const TypeSet *own = *a.types;
  const TypeSet *other = *b.types ? (*b.types)->expanded : NULL;
  if ((own == other || !other) && !type_set_is_impossible(own))
    return false;
  if (!own && other && other->is_possible && !work->tracing) {
    *a.types = other;
    return true;
  }
  const TypeOutcome *outcome = type_store_apply(work->store, TYPES_INTERSECT, own, other);
  return !outcome->is_quiet && infer_commit(work, TYPES_INTERSECT, a, b, outcome, cause);
}

static ALWAYS_INLINE bool narrow(Work *work, PatternNode *node, uint32_t result,
                                 const TypeSet *types, const Cause *cause) {
  return narrow_to_match(work, slot_of(node, result), (Slot){&types, NULL}, cause);
}

// Leaves both the types that they share, narrowing `a` first.
bool infer_unify(Work *work, Slot a, Slot b, const Cause *cause);

// One use of a name.
typedef struct NameUse {
  PatternNode *node;
  uint32_t next; // The position of the next use of the name, or 0.
} NameUse;

typedef struct Name {
  const char *text;
  uint32_t first, last; // The positions of its uses.
  PatternNode *input;   // Its first use in the source of the pattern, once that is known.
} Name;

// Trees whose nodes share their names: the alternatives of a source or a fragment, or a result.
typedef struct Forest {
  NodeVec trees; // Inference may replace a root.
  Vec(Name) names;
  Vec(NameUse) uses;
} Forest;

Forest forest_of(Work *work, NodeVec trees);
// Returns NULL if no node has the name.
Name *forest_find(const Forest *forest, const char *name);

// Narrows the types of a forest until nothing changes, and drops each bitconvert that turns out to
// change nothing. Names get their types from `inputs`, which may be NULL or the forest itself.
void infer_forest(Work *work, Forest *forest, const Forest *inputs);
void infer_without_names(Work *work, PatternNode *tree);
// For a TypeProbe: applies the constraints of a node and of its childless operands once. Returns
// whether that made progress.
bool infer_cluster(Work *work, PatternNode *node);
// Stops if inference has gone round too often.
void infer_count_round(const Work *work, uint32_t *rounds);
// Infers the types of a pattern's alternatives together with those of its result. Stops unless each
// node is left with at most one type in each mode.
void infer_pattern(Work *work, Forest *source, Forest *result);
// The first node of a tree that has several types in some mode, or NULL.
const PatternNode *tree_first_undecided(const PatternNode *tree);

// explain.c

// Where to point for a node's type profile. Older releases place an anonymous def at its class.
static inline const Record *profile_place(const SdNode *node) {
  return node->profile->is_anonymous ? node->record : node->profile;
}

// Notes a narrowing of `a`, before it is stored.
void trace_narrowing(Work *work, TypeOperation operation, Slot a, Slot b, const TypeSet *after,
                     const Cause *cause);
// Notes that the types which a new node already has are due to `cause`.
void trace_known_types(Work *work, PatternNode *node, const Cause *cause);
// Runs the work again with tracing, if it has not been, and reports where each side came from.
_Noreturn void explain_conflict(Work *work, TypeOperation operation, Slot a, Slot b,
                                const Cause *cause);
_Noreturn void explain_ambiguity(Work *work, const PatternNode *node);
_Noreturn void explain_operand_count(Work *work, const PatternNode *node, uint32_t wanted);
_Noreturn void explain_unknown_name(Work *work, const char *name, const Forest *source);
