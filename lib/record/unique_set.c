#include "unique_set.h"

// The stock includes alone bring about 40,000 texts and as many other values.
enum { FIRST_SLOTS = 1 << 16 };

static void add_page(UniqueSet *set) {
  vec_push(set->arena, &set->pages, arena_raw(set->arena, sizeof(SetPage)));
}

// Replaces the index and the filter with empty ones.
static void resize(UniqueSet *set, uint32_t slots) {
  arena_reset(set->index_arena);
  set->mask = slots - 1;
  set->index = arena_array(set->index_arena, uint32_t, slots);
  set->filter = arena_array(set->index_arena, uint64_t, slots / 8);
  set->indexed = 0;
}

void unique_set_init(UniqueSet *set, Arena *parent) {
  *set = (UniqueSet){.arena = arena_create(parent)};
  set->index_arena = arena_create(set->arena);
  resize(set, FIRST_SLOTS);
  add_page(set);
}

void unique_set_index_batch(UniqueSet *set) {
  if (set->count > set->mask / 4 * 3)
    resize(set, 2 * (set->mask + 1));
  uint32_t mask = set->mask, *index = set->index, last = set->count;
  bool is_filter_new = !set->indexed;
  for (uint32_t position = set->indexed + 1; position <= last; position++) {
    uint32_t hash = unique_set_hash_at(set, position), at = hash & mask;
    while (index[at])
      at = (at + 1) & mask;
    index[at] = (hash & ~mask) | position;
    if (is_filter_new)
      *filter_word(set, hash) |= filter_bits(hash);
  }
  set->indexed = set->count;
  if ((set->count + 1) % SET_PAGE == 0)
    add_page(set);
}
