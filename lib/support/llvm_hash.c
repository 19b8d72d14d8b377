#include "ctblgen/support/llvm_hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t xxh3_64(const void *bytes, size_t length) {
  return XXH3_64bits(bytes, length);
}

// A bucket holds the position of an entry plus one. Each probe steps one further than the last.
static void place(uint32_t *buckets, uint32_t size, const uint32_t *hashes, uint32_t item) {
  uint32_t at = hashes[item - 1] & (size - 1);
  for (uint32_t step = 1; buckets[at]; step++)
    at = (at + step) & (size - 1);
  buckets[at] = item;
}

// A StringMap starts with 16 buckets, and doubles once it is more than three quarters full.
IndexVec string_map_order(Arena *arena, const Table *table) {
  uint32_t size = 16, *buckets = arena_array(arena, uint32_t, size);
  uint32_t *hashes = arena_array(arena, uint32_t, table->entries.count);
  for (uint32_t item = 1; item <= table->entries.count; item++) {
    const TableEntry *entry = &table->entries.items[item - 1];
    hashes[item - 1] = (uint32_t)xxh3_64(entry->key, entry->size);
    place(buckets, size, hashes, item);
    if (item * 4 <= size * 3)
      continue;
    uint32_t *larger = arena_array(arena, uint32_t, 2 * size);
    for (uint32_t at = 0; at < size; at++)
      if (buckets[at])
        place(larger, 2 * size, hashes, buckets[at]);
    buckets = larger;
    size *= 2;
  }
  IndexVec order = {0};
  for (uint32_t at = 0; at < size; at++)
    if (buckets[at])
      vec_push(arena, &order, buckets[at] - 1);
  return order;
}
