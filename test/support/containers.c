#include "check.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/map.h"

static void arena_blocks_do_not_overlap(Arena *arena) {
  enum { COUNT = 600 };
  unsigned char *blocks[COUNT];
  size_t sizes[COUNT];
  uint64_t seed = 1;
  for (int i = 0; i < COUNT; i++) {
    sizes[i] = i % 200 == 199 ? 5 << 20 : next_random(&seed) % (i % 7 ? 100 : 100000);
    blocks[i] = arena_alloc(arena, sizes[i]);
    CHECK((uintptr_t)blocks[i] % sizeof(void *) == 0);
    memset(blocks[i], i % 251, sizes[i]);
  }
  for (int i = 0; i < COUNT; i++)
    for (size_t at = 0; at < sizes[i]; at++)
      CHECK(blocks[i][at] == i % 251);
}

static void arena_zeroes_reused_memory(Arena *arena) {
  Arena *child = arena_create(arena);
  const char *kept = text_copy(arena, "kept", 4);
  for (size_t size = 1; size < 1 << 20; size *= 5) {
    memset(arena_raw(arena_create(child), size), 0xff, size);
    arena_reset(child);
    const char *memory = arena_alloc(child, size);
    for (size_t at = 0; at < size; at++)
      CHECK(memory[at] == 0);
  }
  CHECK_TEXT(kept, "kept");
}

static void vectors_grow_side_by_side(Arena *arena) {
  IndexVec evens = {0}, odds = {0};
  for (uint32_t i = 0; i < 300000; i++) {
    vec_push(arena, &evens, 2 * i);
    vec_push(arena, &odds, vec_last(evens) + 1);
  }
  for (uint32_t i = 0; i < 300000; i++)
    CHECK(evens.items[i] == 2 * i && odds.items[i] == 2 * i + 1);
}

static void vectors_append_and_remove(Arena *arena) {
  IndexVec numbers = {0};
  vec_each (uint32_t, number, numbers)
    CHECK(!"an empty vector has no items");
  vec_append(arena, &numbers, ((uint32_t[]){1, 2, 3, 4}), 4);
  for (int i = 0; i < 100; i++)
    vec_push(arena, &numbers, numbers.items[1]);
  vec_remove(&numbers, 0);
  vec_remove(&numbers, numbers.count - 1);
  CHECK(numbers.count == 102 && numbers.items[0] == 2 && numbers.items[2] == 4);
  CHECK(vec_last(numbers) == 2);
}

static void maps_keep_insertion_order(Arena *arena) {
  Map map = {0};
  CHECK(!map_find(&map, 0));
  for (int round = 0; round < 2; round++) {
    for (uint64_t i = 0; i < 20000; i++) {
      bool added;
      map_insert(arena, &map, i << 40, &added)->value.number += i;
      CHECK(added == (round == 0));
    }
  }
  for (uint64_t i = 0; i < 20000; i++) {
    CHECK(map_find(&map, i << 40) == &map.entries.items[i]);
    CHECK(map.entries.items[i].value.number == 2 * i && !map_find(&map, (i << 40) + 1));
  }
  map_clear(&map);
  CHECK(!map_find(&map, 0) && map_insert(arena, &map, 0, NULL)->value.number == 0);
}

static void tables_tell_keys_by_length(Arena *arena) {
  static const char zeros[40];
  Table table = {0};
  for (uint32_t size = 0; size <= sizeof zeros; size++)
    CHECK(table_number(arena, &table, zeros, size) == size);
  CHECK(table_number(arena, &table, zeros, 7) == 7);
  char key[] = "name";
  table_insert_text(arena, &table, key, NULL)->value.number = 9;
  key[0] = 'g';
  CHECK(!table_find_text(&table, key) && table_find_text(&table, "name")->value.number == 9);
}

static void bitsets_cross_words(Arena *arena) {
  uint32_t words = bitset_words(129);
  uint64_t *a = bitset_new(arena, words), *b = bitset_new(arena, words);
  CHECK(words == 3 && bitset_is_empty(a, words));
  const uint32_t members[] = {0, 63, 64, 128};
  for (size_t i = 0; i < COUNT_OF(members); i++)
    bitset_add(a, members[i]);
  uint32_t seen = 0;
  bitset_each (bit, a, words)
    CHECK(bit == members[seen++]);
  CHECK(seen == 4 && bitset_count(a, words) == 4);
  bitset_add(b, 64);
  CHECK(bitset_is_subset(b, a, words) && !bitset_is_subset(a, b, words));
  bitset_subtract(a, b, words);
  CHECK(!bitset_overlaps(a, b, words) && bitset_next(a, words, 64) == 128);
  bitset_unite(b, a, words);
  bitset_remove(a, 0);
  bitset_intersect(b, a, words);
  CHECK(bitset_equal(a, b, words) && bitset_next(a, words, 129) == BITSET_END);
}

const Test container_tests[] = {
    {"arena blocks do not overlap", arena_blocks_do_not_overlap},
    {"an arena zeroes reused memory", arena_zeroes_reused_memory},
    {"vectors grow side by side", vectors_grow_side_by_side},
    {"vectors append and remove", vectors_append_and_remove},
    {"maps keep insertion order", maps_keep_insertion_order},
    {"tables tell keys by length", tables_tell_keys_by_length},
    {"bitsets cross words", bitsets_cross_words},
    {0},
};
