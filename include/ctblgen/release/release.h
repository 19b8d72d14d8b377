// The LLVM releases that ctblgen serves. Code asks for a named difference, never for a number.
#pragma once

#include "ctblgen/support/base.h"

typedef struct Release {
  unsigned major;
#define DIFFERENCE(Type, name, in_19, in_22) Type name;
#include "ctblgen/release/differences.def"
#undef DIFFERENCE
} Release;

// Returns NULL for a release that is not served.
const Release *release_find(unsigned major);
// The releases in rising order; NULL after the last.
const Release *release_at(size_t index);
