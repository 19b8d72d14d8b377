// Lane masks. Each index that selects nothing further is a lane, and two indices overlap in some
// register only if their masks do.
#pragma once

#include "ctblgen/target/subregisters.h"

typedef uint64_t LaneMask;
#define ALL_LANES UINT64_MAX

// One step of moving a subregister's lanes to their place in a super-register.
typedef struct LaneMove {
  LaneMask mask;     // The lanes that move.
  uint64_t rotation; // How far they rotate left.
} LaneMove;

typedef Vec(LaneMove) LaneMoveVec;

typedef struct RegisterLanes {
  SubRegIndices indices;    // With every composition that some register shows.
  const LaneMask *masks;    // By index.
  const LaneMoveVec *moves; // By index; never empty.
  LaneMask covering;        // The lanes that occur only in registers covered by their subregisters.
} RegisterLanes;

const RegisterLanes *target_register_lanes(Target *target);
