// Fast hashes for in-memory tables. No output may depend on them.
#pragma once

#include "ctblgen/support/base.h"

// Folds one more word into a hash.
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
  __extension__ unsigned __int128 product =
      (unsigned __int128)(hash ^ word ^ UINT64_C(0xa0761d6478bd642f)) *
      UINT64_C(0xe7037ed1a0b428db);
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t load64(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

static inline uint32_t load32(const void *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

static ALWAYS_INLINE uint64_t hash_bytes(const void *data, size_t size) {
  const unsigned char *bytes = data;
  uint64_t hash = (uint64_t)size * UINT64_C(0x9e3779b97f4a7c15);
  if (size >= 8) {
    for (size_t at = 0; at + 8 < size; at += 8)
      hash = hash_mix(hash, load64(bytes + at));
    return hash_mix(hash, load64(bytes + size - 8));
  }
  if (size >= 4)
    return hash_mix(hash, (uint64_t)load32(bytes) << 32 | load32(bytes + size - 4));
  if (size)
    return hash_mix(hash,
                    (uint64_t)bytes[0] << 16 | (uint64_t)bytes[size / 2] << 8 | bytes[size - 1]);
  return 0;
}
