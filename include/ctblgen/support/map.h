// Hash maps. A zeroed map is empty. Entries stay in the order of insertion, so walking `entries`
// never depends on a hash or an address. Inserting moves the entries.
#pragma once

#include "ctblgen/support/vec.h"

// What a key maps to. It starts zeroed.
typedef union MapValue {
  void *pointer;
  const void *constant;
  uint64_t number;
} MapValue;

// The open-addressed index that both kinds of map keep over their entries.
typedef struct MapIndex {
  uint64_t *slots; // A hash in the high half and an entry's position plus one in the low half.
  uint32_t mask;   // The number of slots minus one.
} MapIndex;

typedef struct MapEntry {
  uint64_t key;
  MapValue value;
} MapEntry;

// A map from a number, or from a pointer through `map_key`.
typedef struct Map {
  Vec(MapEntry) entries;
  MapIndex index;
} Map;

static inline uint64_t map_key(const void *pointer) {
  return (uintptr_t)pointer;
}

// Returns NULL if the key is absent.
MapEntry *map_find(const Map *map, uint64_t key);
// Finds or adds the key. `added` may be NULL.
MapEntry *map_insert(Arena *arena, Map *map, uint64_t key, bool *added);
// Empties the map and keeps its memory.
void map_clear(Map *map);

typedef struct TableEntry {
  const char *key; // The table's own copy, aligned for a pointer and followed by a zero byte.
  size_t size;
  MapValue value;
} TableEntry;

// A map from a run of bytes: a text, an array of ids, a bitset. An entry's position in `entries`
// is a dense number for its key.
typedef struct Table {
  Vec(TableEntry) entries;
  MapIndex index;
} Table;

TableEntry *table_find(const Table *table, const void *key, size_t size);
TableEntry *table_insert(Arena *arena, Table *table, const void *key, size_t size, bool *added);

static inline TableEntry *table_find_text(const Table *table, const char *key) {
  return table_find(table, key, strlen(key));
}

static inline TableEntry *table_insert_text(Arena *arena, Table *table, const char *key,
                                            bool *added) {
  return table_insert(arena, table, key, strlen(key), added);
}

// Returns the position of the key in `entries`, adding it if it is new.
static inline uint32_t table_number(Arena *arena, Table *table, const void *key, size_t size) {
  TableEntry *entry = table_insert(arena, table, key, size, NULL);
  return (uint32_t)(entry - table->entries.items);
}
