// What every file needs: the standard integer types, compiler hints and a few small helpers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
// Gives -1, 0 or 1, as a comparison function must.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NO_INLINE __attribute__((noinline))

// The number of bits needed to hold `value`: 0 for 0, 1 for 1, 3 for 4.
static inline unsigned bit_length(uint64_t value) {
  return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

// The smallest n with 2^n >= `value`.
static inline unsigned log2_ceil(uint64_t value) {
  return bit_length(value - 1);
}

// How many decimal digits a number has.
static inline uint32_t decimal_width(uint32_t number) {
  uint32_t width = 1;
  for (uint64_t bound = 10; number >= bound; bound *= 10)
    width++;
  return width;
}

// The bytes of an unsigned number, at seven bits to a byte.
static inline uint32_t vbr_size(uint64_t value) {
  return (bit_length(value | 1) + 6) / 7;
}

// A word with its `count` lowest bits set, for a count from 0 to 64.
static inline uint64_t low_mask(unsigned count) {
  return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}
