#include "ctblgen/support/shared_map.h"

static SharedSlots *make_slots(Arena *arena, unsigned bits) {
  SharedSlots *slots = arena_alloc(arena, sizeof *slots + (sizeof(SharedSlot) << bits));
  slots->bits = bits;
  return slots;
}

void shared_map_init(SharedMap *map, Arena *parent) {
  map->arena = arena_create(parent);
  map->count = 0;
  pthread_mutex_init(&map->lock, NULL);
  atomic_init(&map->slots, make_slots(map->arena, 9));
}

static void place(SharedSlots *slots, uint64_t key, const void *value) {
  uint64_t i = shared_map_home(slots, key);
  while (atomic_load_explicit(&slots->items[i].key, memory_order_relaxed))
    i = (i + 1) & low_mask(slots->bits);
  slots->items[i].value = value;
  atomic_store_explicit(&slots->items[i].key, key, memory_order_release);
}

static SharedSlots *grown(Arena *arena, SharedSlots *old) {
  SharedSlots *slots = make_slots(arena, old->bits + 2);
  for (uint64_t i = 0; i <= low_mask(old->bits); i++) {
    uint64_t key = atomic_load_explicit(&old->items[i].key, memory_order_relaxed);
    if (key)
      place(slots, key, old->items[i].value);
  }
  return slots;
}

const void *shared_map_add(SharedMap *map, uint64_t key, const void *value) {
  pthread_mutex_lock(&map->lock);
  const void *earlier = shared_map_find(map, key);
  if (!earlier) {
    SharedSlots *slots = atomic_load_explicit(&map->slots, memory_order_relaxed);
    if (++map->count > low_mask(slots->bits - 1))
      slots = grown(map->arena, slots);
    place(slots, key, value);
    atomic_store_explicit(&map->slots, slots, memory_order_release);
  }
  pthread_mutex_unlock(&map->lock);
  return earlier ? earlier : value;
}
