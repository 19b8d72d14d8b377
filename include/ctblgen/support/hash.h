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

// Names are short, and a call to memcmp would cost more than comparing them.
static ALWAYS_INLINE bool same_bytes(const char *a, const char *b, size_t length) {
  if (length < 8) {
    if (length >= 4)
      return load32(a) == load32(b) && load32(a + length - 4) == load32(b + length - 4);
    return !length ||
           (a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
  }
  for (size_t at = 0; at + 8 < length; at += 8)
    if (load64(a + at) != load64(b + at))
      return false;
  return load64(a + length - 8) == load64(b + length - 8);
}
