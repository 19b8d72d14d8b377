// The order of the opcodes that all targets share. It comes from the header of the user's LLVM, so
// a fork that adds generic opcodes gets its own order.
#pragma once

#include "ctblgen/target/target.h"

// The defs that llvm/Support/TargetOpcodes.def lists, in its order. Without that header on the
// include path, the order is that of the release as LLVM ships it.
RecordVec generic_opcode_defs(const Target *target, Arena *arena);
