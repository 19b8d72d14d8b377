// The choice of C++ types for generated tables.
#pragma once

#include "ctblgen/release/release.h"

#include "ctblgen/support/base.h"

// The narrowest unsigned type that holds `largest`.
static inline const char *smallest_unsigned_type(uint64_t largest) {
  if (largest > UINT16_MAX)
    return largest > UINT32_MAX ? "uint64_t" : "uint32_t";
  return largest > UINT8_MAX ? "uint16_t" : "uint8_t";
}

// An ArrayRef with no elements.
static inline const char *empty_array_ref(const Release *release) {
  return release->empty_array_is_braces ? "{}" : "std::nullopt";
}
