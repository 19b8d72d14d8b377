// The constants that a leaf admits, where its C++ is one of LLVM's idioms and nothing else:
// `return isInt<N>(Imm);`, with isUInt<N>, isShiftedInt<N, S> or isShiftedUInt<N, S> in its place.
#pragma once

#include "ctblgen/pattern/tree.h"

// The multiples of 2^shift that fit in `width` bits. A width of 0 means that nothing is known.
typedef struct ImmediateRange {
  uint32_t width; // N + S.
  uint32_t shift;
  bool is_signed;
  // The test is of the constant's bits without their sign, as with `getZExtValue()`.
  bool reads_unsigned;
} ImmediateRange;

ImmediateRange immediate_range(const Fragment *fragment);
// Whether both are known, and all of `part` is in `whole`.
bool immediate_range_holds(ImmediateRange whole, ImmediateRange part);
