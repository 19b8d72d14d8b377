// A map from a nonzero number to a pointer that threads fill together. Reading takes no lock.
#pragma once

#include "ctblgen/support/arena.h"
#include <pthread.h>
#include <stdatomic.h>

typedef struct SharedSlot {
  _Atomic uint64_t key; // 0 while the slot is free; set after `value`.
  const void *value;
} SharedSlot;

typedef struct SharedSlots {
  unsigned bits; // There are 2^bits slots.
  SharedSlot items[];
} SharedSlots;

typedef struct SharedMap {
  _Atomic(SharedSlots *) slots; // Growing replaces them; a reader may go on with the old ones.
  pthread_mutex_t lock;         // Guards writing, and the fields below.
  Arena *arena;
  uint32_t count;
} SharedMap;

void shared_map_init(SharedMap *map, Arena *parent);

static inline uint64_t shared_map_home(const SharedSlots *slots, uint64_t key) {
  return key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - slots->bits);
}

// Returns NULL if the key is absent.
static inline const void *shared_map_find(SharedMap *map, uint64_t key) {
  SharedSlots *slots = atomic_load_explicit(&map->slots, memory_order_acquire);
  for (uint64_t i = shared_map_home(slots, key);; i = (i + 1) & low_mask(slots->bits)) {
    uint64_t found = atomic_load_explicit(&slots->items[i].key, memory_order_acquire);
    if (LIKELY(found == key))
      return slots->items[i].value;
    if (!found)
      return NULL;
  }
}

// Returns `value`, or what another thread added for the key first.
const void *shared_map_add(SharedMap *map, uint64_t key, const void *value);
