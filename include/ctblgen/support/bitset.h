// Sets of small numbers, as plain arrays of words. The caller keeps the number of words.
#pragma once

#include "ctblgen/support/arena.h"

static inline uint32_t bitset_words(uint32_t bits) {
  return (bits + 63) / 64;
}

static inline uint64_t *bitset_new(Arena *arena, uint32_t words) {
  return arena_array(arena, uint64_t, words);
}

static inline bool bitset_has(const uint64_t *set, uint32_t bit) {
  return set[bit / 64] >> (bit % 64) & 1;
}

static inline void bitset_add(uint64_t *set, uint32_t bit) {
  set[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static inline void bitset_remove(uint64_t *set, uint32_t bit) {
  set[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
}

static inline void bitset_unite(uint64_t *set, const uint64_t *other, uint32_t words) {
  for (uint32_t i = 0; i < words; i++)
    set[i] |= other[i];
}

static inline void bitset_intersect(uint64_t *set, const uint64_t *other, uint32_t words) {
  for (uint32_t i = 0; i < words; i++)
    set[i] &= other[i];
}

static inline void bitset_subtract(uint64_t *set, const uint64_t *other, uint32_t words) {
  for (uint32_t i = 0; i < words; i++)
    set[i] &= ~other[i];
}

static inline bool bitset_overlaps(const uint64_t *a, const uint64_t *b, uint32_t words) {
  for (uint32_t i = 0; i < words; i++)
    if (a[i] & b[i])
      return true;
  return false;
}

static inline bool bitset_is_subset(const uint64_t *part, const uint64_t *whole, uint32_t words) {
  for (uint32_t i = 0; i < words; i++)
    if (part[i] & ~whole[i])
      return false;
  return true;
}

static inline bool bitset_equal(const uint64_t *a, const uint64_t *b, uint32_t words) {
  return memcmp(a, b, words * sizeof *a) == 0;
}

static inline bool bitset_is_empty(const uint64_t *set, uint32_t words) {
  return !bitset_overlaps(set, set, words);
}

static inline uint32_t bitset_count(const uint64_t *set, uint32_t words) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < words; i++)
    count += (uint32_t)__builtin_popcountll(set[i]);
  return count;
}

#define BITSET_END UINT32_MAX

// The first member that is at least `from`, or BITSET_END.
static inline uint32_t bitset_next(const uint64_t *set, uint32_t words, uint32_t from) {
  uint64_t mask = UINT64_MAX << (from % 64);
  for (uint32_t i = from / 64; i < words; i++, mask = UINT64_MAX)
    if (set[i] & mask)
      return i * 64 + (uint32_t)__builtin_ctzll(set[i] & mask);
  return BITSET_END;
}

#define bitset_each(bit, set, words)                                                               \
  for (uint32_t bit = bitset_next(set, words, 0); (bit) != BITSET_END;                             \
       (bit) = bitset_next(set, words, (bit) + 1))
