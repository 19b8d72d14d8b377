// All register classes: the declared ones, and those inferred so that intersections and the
// restrictions by subregister are classes too. Only this layer knows their enum values.
#pragma once

#include "ctblgen/target/register_classes.h"

// Every register of the class `super` has its `index` subregister in the class `sub`.
typedef struct Projection {
  uint16_t super, sub; // Class ids.
  uint16_t index;      // A subregister index.
} Projection;

typedef Vec(Projection) ProjectionVec;

typedef struct ClassHierarchy {
  const RegisterClass *const *items; // By enum value.
  uint32_t count;
  uint32_t words;               // The size of a bitset of classes.
  const uint32_t *numbers;      // Enum values, by id.
  const uint64_t *subclasses;   // By enum value, a bitset of enum values with its own among them.
  const IndexVec *superclasses; // By enum value, the rising enum values of the others.
  // By id and then subregister index, the id plus one of the largest subclass whose registers all
  // have that subregister, or 0.
  const uint16_t *const *with_subregister;
  ProjectionVec projections; // Those that inference met; class_projections.h has them all.
} ClassHierarchy;

const ClassHierarchy *target_class_hierarchy(Target *target);

static inline uint32_t class_number(const ClassHierarchy *hierarchy, const RegisterClass *rc) {
  return hierarchy->numbers[rc->id];
}

static inline const uint64_t *class_subclasses(const ClassHierarchy *hierarchy, uint32_t number) {
  return hierarchy->subclasses + (size_t)number * hierarchy->words;
}

// Whether `sub` is `rc` or a subclass of it. For declared classes this seldom needs the hierarchy
// to be built.
bool register_class_has_subclass(Target *target, const RegisterClass *rc, const RegisterClass *sub);

// The largest class that holds a register, if all that do have the same types and each is a
// subclass or superclass of the largest before it; otherwise NULL.
const RegisterClass *register_sole_class(const ClassHierarchy *hierarchy, const Register *reg);
