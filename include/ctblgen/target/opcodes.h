// Opcodes for an output that reads few instructions, with `instruction_read`.
#pragma once

#include "ctblgen/target/instructions.h"

// Gives some distinct instructions the `index` that they have in `target_instructions`. That takes
// at most one light pass over all the defs, and none if the instructions are generic.
void instructions_number(const Target *target, Arena *scratch, Instruction *const *chosen,
                         uint32_t count);
