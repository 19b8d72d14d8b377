// Makes type sets unique, and remembers what each operation on them gave. A target has a few
// thousand distinct operations, and its patterns repeat them millions of times.
#pragma once

#include "ctblgen/pattern/type_set.h"
#include "ctblgen/support/shared_map.h"

typedef enum TypeOperation {
  TYPES_INTERSECT,       // The first keeps what the second has too.
  TYPES_KEEP_INTEGER,    // The first keeps its integers and integer vectors.
  TYPES_KEEP_FLOAT,      // It keeps its floating-point types.
  TYPES_KEEP_VECTOR,     // It keeps its vectors.
  TYPES_KEEP_LOWEST,     // It keeps the type with the lowest number.
  TYPES_NARROWER,        // The first is narrower than the second.
  TYPES_NAMES_NARROWER,  // Likewise, where the first is a type that an operand names.
  TYPES_ELEMENT,         // The first is the element of the second.
  TYPES_SUBVECTOR,       // The first is a shorter vector of the second's elements.
  TYPES_SAME_LANE_COUNT, // Both are scalars, or vectors of one length.
  TYPES_SAME_SIZE,
} TypeOperation;

static inline bool type_operation_takes_one_set(TypeOperation operation) {
  return operation == TYPES_KEEP_INTEGER || operation == TYPES_KEEP_FLOAT ||
         operation == TYPES_KEEP_VECTOR || operation == TYPES_KEEP_LOWEST;
}

static inline bool type_operation_changes_both(TypeOperation operation) {
  return operation != TYPES_INTERSECT && !type_operation_takes_one_set(operation);
}

typedef struct TypeOutcome {
  const TypeSet *sets[2];
  bool is_progress;     // Inference should go round again.
  bool is_incompatible; // An integer was compared in width with a float, or with something else.
  bool is_quiet;        // Nothing changed, and both sets have types left.
} TypeOutcome;

// The groups of types that constraints speak of.
typedef enum TypeFamily {
  FAMILY_INTEGER, // With its vectors, and iPTR.
  FAMILY_FLOAT,   // With its vectors.
  FAMILY_VECTOR,
  FAMILY_SCALAR_INTEGER,
  FAMILY_CAPABILITY,
  FAMILY_NORMAL,
  FAMILY_COUNT,
} TypeFamily;

typedef struct TypeStore {
  SharedMap outcomes;
  const ValueTypes *types;
  const Record *pointer_class; // PtrValueType.
  bool pointer_is_widest;      // See the Release.
  uint64_t families[FAMILY_COUNT][TYPE_WORDS];
  uint64_t legal[TYPE_WORDS];                  // What some register class holds in some mode.
  _Atomic(const TypeSet *) singles[MVT_LIMIT]; // The sets of one type that have been asked for.
  pthread_mutex_t lock;                        // Guards the fields below.
  Arena *arena;
  Table sets; // From the `items` of a set, or a set's id and an address space, to the set.
} TypeStore;

// A set under construction. Only `count` needs to start as 0.
typedef struct TypeDraft {
  uint32_t count;
  TypeChoices items[MODE_LIMIT]; // Without their `count` and `first`.
} TypeDraft;

// The types of a mode, which is added with no types if the draft does not list it.
uint64_t *type_draft_mode(TypeDraft *draft, uint32_t mode);
// Adds one type to each mode. Its default goes to the modes that the draft lists so far.
void type_draft_add(TypeDraft *draft, const ModeTypes *type);

// `legal` holds the types of all register classes.
TypeStore *type_store_create(Arena *arena, const ValueTypes *types, const TypeDraft *legal);
// Gives NULL for a draft without modes.
const TypeSet *type_store_finish(TypeStore *store, TypeDraft *draft);
const TypeSet *type_store_single(TypeStore *store, Mvt type);
// The set of several types. It is a pointer if the first is.
const TypeSet *type_store_list(TypeStore *store, const ModeTypes *const *types, uint32_t count);
const TypeSet *type_store_by_mode(TypeStore *store, const ModeTypes *type);

static inline uint64_t type_operation_key(TypeOperation operation, const TypeSet *a,
                                          const TypeSet *b) {
  return (uint64_t)(a ? a->id : 0) << 34 | (uint64_t)(b ? b->id : 0) << 4 | (operation + 1);
}

const TypeOutcome *type_store_work_out(TypeStore *store, TypeOperation operation, const TypeSet *a,
                                       const TypeSet *b);

static inline const TypeOutcome *type_store_apply(TypeStore *store, TypeOperation operation,
                                                  const TypeSet *a, const TypeSet *b) {
  const TypeOutcome *known = shared_map_find(&store->outcomes, type_operation_key(operation, a, b));
  return LIKELY(known) ? known : type_store_work_out(store, operation, a, b);
}

static inline bool type_sets_agree(const TypeSet *a, const TypeSet *b) {
  return a == b || (a ? a->meaning : NULL) == (b ? b->meaning : NULL);
}

// Whether every mode that the set lists has exactly one type.
static inline bool type_set_is_exact(const TypeSet *set) {
  return set->is_decided && !(set->empty_modes & set->modes);
}

// Whether the set was left without a type. One that is still unknown was not.
static inline bool type_set_is_impossible(const TypeSet *set) {
  return set && !set->is_possible;
}
