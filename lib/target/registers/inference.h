// Infers the register classes that make the declared ones closed under the three questions a code
// generator asks: the common subclass of two classes, the subclass whose registers have a given
// subregister, and the subclass whose registers have a given subregister in a given class.
#pragma once

#include "ctblgen/target/class_hierarchy.h"
#include "ctblgen/target/subregisters.h"

// Generated tables hold a class's enum value plus one in 16 bits.
enum { MAX_REGISTER_CLASSES = UINT16_MAX };

// An inferred class has only its name, id, members and sizes; the rest comes from the hierarchy.
typedef struct InferredClass {
  RegisterClass rc;
  const RegisterClass *parent; // The class that it was cut from.
  // If it is the registers of `parent` that have a subregister in some class: the subregister index
  // and the class in its name. Otherwise 0 and NULL.
  uint16_t index;
  const RegisterClass *image;
} InferredClass;

typedef struct Inference {
  RegisterClassVec classes;               // By id. Those without a def are each an InferredClass.
  Vec(const uint16_t *) with_subregister; // See `ClassHierarchy`.
  ProjectionVec projections;              // Likewise.
} Inference;

Inference register_classes_infer(Arena *arena, Target *target);
// The indices, each before those that it yields when composed with another.
ShortVec subreg_widest_first(Arena *arena, const SubRegIndices *indices);
