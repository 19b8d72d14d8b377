// Register pressure: weights for the units, chosen so that the registers of a class weigh the same,
// and the sets of units whose total weight a scheduler tracks.
#pragma once

#include "ctblgen/target/class_hierarchy.h"
#include "ctblgen/target/subregisters.h"

typedef struct UnitWeights {
  // By register, its units in rising order. Those past the native ones only add weight.
  const IndexVec *units;
  IndexVec weights; // By unit. An artificial unit weighs nothing.
} UnitWeights;

typedef struct PressureSet {
  const char *name;
  const uint64_t *units; // A bitset.
  uint32_t count;        // The number of units.
  uint32_t limit;        // Their total weight.
} PressureSet;

typedef struct ClassPressure {
  uint32_t weight; // Of one register.
  uint32_t limit;  // Of all its units.
  IndexVec sets;   // The pressure sets that hold all its units, rising.
} ClassPressure;

typedef Vec(PressureSet) PressureSetVec;

typedef struct RegisterPressure {
  UnitWeights units;
  PressureSetVec sets;          // By enum value, which rises with their size.
  const ClassPressure *classes; // By enum value.
} RegisterPressure;

const RegisterPressure *target_register_pressure(Target *target);

// The first step of building the above.
UnitWeights weigh_units(Arena *arena, const SubRegisters *model, const DeclaredClasses *classes);
