#include "ctblgen/support/map.h"

#include "ctblgen/support/hash.h"

// Keeps the index at most half full once another entry has joined the `count` that it has.
static void make_room(Arena *arena, MapIndex *index, uint32_t count) {
  if (2 * (size_t)count + 1 < index->mask)
    return;
  uint32_t mask = index->slots ? 2 * index->mask + 1 : 7;
  uint64_t *slots = arena_array(arena, uint64_t, (size_t)mask + 1);
  for (size_t i = 0; index->slots && i <= index->mask; i++) {
    uint64_t slot = index->slots[i];
    if (!slot)
      continue;
    uint32_t at = (uint32_t)(slot >> 32) & mask;
    while (slots[at])
      at = (at + 1) & mask;
    slots[at] = slot;
  }
  *index = (MapIndex){slots, mask};
}

// These return the key's slot, or the empty one where it belongs.

static inline uint64_t *map_probe(const Map *map, uint64_t key, uint32_t hash) {
  for (uint32_t at = hash;; at++) {
    uint64_t *slot = &map->index.slots[at & map->index.mask];
    if (!*slot || (*slot >> 32 == hash && map->entries.items[(uint32_t)*slot - 1].key == key))
      return slot;
  }
}

static inline uint64_t *table_probe(const Table *table, const void *key, size_t size,
                                    uint32_t hash) {
  for (uint32_t at = hash;; at++) {
    uint64_t *slot = &table->index.slots[at & table->index.mask];
    if (!*slot)
      return slot;
    if (*slot >> 32 != hash)
      continue;
    const TableEntry *entry = &table->entries.items[(uint32_t)*slot - 1];
    if (entry->size == size && (!size || memcmp(entry->key, key, size) == 0))
      return slot;
  }
}

MapEntry *map_find(const Map *map, uint64_t key) {
  if (!map->entries.count)
    return NULL;
  uint64_t slot = *map_probe(map, key, (uint32_t)hash_mix(0, key));
  return slot ? &map->entries.items[(uint32_t)slot - 1] : NULL;
}

MapEntry *map_insert(Arena *arena, Map *map, uint64_t key, bool *added) {
  make_room(arena, &map->index, map->entries.count);
  uint32_t hash = (uint32_t)hash_mix(0, key);
  uint64_t *slot = map_probe(map, key, hash);
  if (added)
    *added = !*slot;
  if (!*slot) {
    vec_push(arena, &map->entries, (MapEntry){.key = key});
    *slot = (uint64_t)hash << 32 | map->entries.count;
  }
  return &map->entries.items[(uint32_t)*slot - 1];
}

void map_clear(Map *map) {
  // A map that was once large must not make each later, small use of it slow.
  if (map->entries.count >= map->index.mask / 16 && map->index.slots) {
    memset(map->index.slots, 0, ((size_t)map->index.mask + 1) * sizeof(uint64_t));
  } else {
    for (uint32_t i = 0; i < map->entries.count; i++) {
      uint32_t at = (uint32_t)hash_mix(0, map->entries.items[i].key);
      while ((uint32_t)map->index.slots[at & map->index.mask] != i + 1)
        at++;
      map->index.slots[at & map->index.mask] = 0;
    }
  }
  map->entries.count = 0;
}

TableEntry *table_find(const Table *table, const void *key, size_t size) {
  if (!table->entries.count)
    return NULL;
  uint64_t slot = *table_probe(table, key, size, (uint32_t)hash_bytes(key, size));
  return slot ? &table->entries.items[(uint32_t)slot - 1] : NULL;
}

TableEntry *table_insert(Arena *arena, Table *table, const void *key, size_t size, bool *added) {
  make_room(arena, &table->index, table->entries.count);
  uint32_t hash = (uint32_t)hash_bytes(key, size);
  uint64_t *slot = table_probe(table, key, size, hash);
  if (added)
    *added = !*slot;
  if (!*slot) {
    char *copy = arena_raw(arena, size + 1);
    if (size)
      memcpy(copy, key, size);
    copy[size] = 0;
    vec_push(arena, &table->entries, (TableEntry){.key = copy, .size = size});
    *slot = (uint64_t)hash << 32 | table->entries.count;
  }
  return &table->entries.items[(uint32_t)*slot - 1];
}
