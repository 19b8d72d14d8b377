// The flags of instructions, completed from their patterns. Asking for them checks every pattern.
#pragma once

#include "ctblgen/target/instructions.h"

typedef struct InferredFlags {
  // The instruction's own, with MAY_LOAD, MAY_STORE, HAS_SIDE_EFFECTS and BITCAST as inferred.
  InstructionFlags flags;
  const Record *source; // The instruction or Pat that settled its unset flags, or NULL.
  bool knows_chain;     // Its own pattern tells whether it has a chain.
  bool has_chain;
} InferredFlags;

// Indexed by `Instruction.index`.
const InferredFlags *target_instruction_flags(Target *target);
