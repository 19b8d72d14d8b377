// A hash set of values, which finds the unique copy of a text or of a value with parts.
//
// The index of a large set does not stay in the processor's cache, and waiting for it would be a
// sixth of the time that reading takes. So a new value does not wait: a Bloom filter, which is
// small enough to stay cached, shows that the value is new, and it enters the index later, in a
// batch.
#pragma once

#include "ctblgen/record/store.h"

enum { SET_PAGE = 1024, SET_BATCH = 16 };

// Values in the order of their making. A value's position counts from 1.
struct SetPage {
  const Value *values[SET_PAGE];
  uint32_t hashes[SET_PAGE];
};

void unique_set_init(UniqueSet *set, Arena *parent);
void unique_set_index_batch(UniqueSet *set);

static inline const Value *unique_set_at(const UniqueSet *set, uint32_t position) {
  return set->pages.items[position / SET_PAGE]->values[position % SET_PAGE];
}

static inline uint32_t unique_set_hash_at(const UniqueSet *set, uint32_t position) {
  return set->pages.items[position / SET_PAGE]->hashes[position % SET_PAGE];
}

static inline uint64_t *filter_word(const UniqueSet *set, uint32_t hash) {
  return &set->filter[(hash & set->mask) / 8];
}

static inline uint64_t filter_bits(uint32_t hash) {
  return UINT64_C(1) << (hash >> 26) | UINT64_C(1) << (hash >> 20 & 63);
}

typedef bool IsWanted(const Value *value, const void *key, size_t size);

// Gives the value with this hash that `is_wanted` accepts, or NULL.
static ALWAYS_INLINE const Value *unique_set_find(const UniqueSet *set, uint32_t hash,
                                                  IsWanted *is_wanted, const void *key,
                                                  size_t size) {
  if (~*filter_word(set, hash) & filter_bits(hash))
    return NULL;
  for (uint32_t at = hash & set->mask; set->index[at]; at = (at + 1) & set->mask) {
    uint32_t position = set->index[at] ^ (hash & ~set->mask);
    if (position <= set->mask && is_wanted(unique_set_at(set, position), key, size))
      return unique_set_at(set, position);
  }
  for (uint32_t position = set->count; position > set->indexed; position--)
    if (unique_set_hash_at(set, position) == hash &&
        is_wanted(unique_set_at(set, position), key, size))
      return unique_set_at(set, position);
  return NULL;
}

// The same, but quicker for a value that is asked for again and again.
static ALWAYS_INLINE const Value *unique_set_recall(UniqueSet *set, uint32_t hash,
                                                    IsWanted *is_wanted, const void *key,
                                                    size_t size) {
  __typeof__(&set->recent[0]) recent = &set->recent[hash % COUNT_OF(set->recent)];
  if (recent->hash == hash && recent->value && is_wanted(recent->value, key, size))
    return recent->value;
  const Value *value = unique_set_find(set, hash, is_wanted, key, size);
  if (value) {
    recent->hash = hash;
    recent->value = value;
  }
  return value;
}

// Adds a value that was not found.
static inline void unique_set_add(UniqueSet *set, uint32_t hash, const Value *value) {
  uint32_t position = ++set->count;
  SetPage *page = vec_last(set->pages);
  page->values[position % SET_PAGE] = value;
  page->hashes[position % SET_PAGE] = hash;
  *filter_word(set, hash) |= filter_bits(hash);
  __builtin_prefetch(&set->index[hash & set->mask]);
  if (UNLIKELY((position + 1) % SET_BATCH == 0))
    unique_set_index_batch(set);
}
