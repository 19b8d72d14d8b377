// Which register classes a subregister index maps into which. Classes are known by enum value.
#pragma once

#include "ctblgen/target/class_hierarchy.h"
#include "ctblgen/target/subregister_indices.h"

typedef struct ClassProjections {
  const ClassHierarchy *hierarchy;
  uint32_t index_limit; // One more than the highest subregister index.
  uint64_t **sources;   // By class and then index; see `class_sources`.
  ShortVec *indices;    // By class, the indices for which it has sources, in no order.
} ClassProjections;

const ClassProjections *target_class_projections(Target *target);

// A bitset of the classes from all of whose registers `index` selects one in the given class, or
// NULL if there is none.
static inline const uint64_t *class_sources(const ClassProjections *projections, uint32_t number,
                                            uint32_t index) {
  return projections->sources[(size_t)number * projections->index_limit + index];
}

// For each class and then index, the enum value plus one of the class that best fits what the index
// selects from it, or 0. If `subclasses` is not NULL, it is filled likewise with the subclass that
// the index then selects from.
uint16_t *subregister_class_table(Arena *arena, const ClassProjections *projections,
                                  uint16_t *subclasses);
