// Threads: parallel loops, which may nest, and work that is done once for all threads.
#pragma once

#include "ctblgen/support/arena.h"

typedef struct Pool Pool;

// At most `threads` threads work at a time, the caller included.
Pool *pool_create(Arena *arena, unsigned threads);
// Frees the arenas that loops and `pool_once` handed out.
void pool_destroy(Pool *pool);
unsigned pool_threads(const Pool *pool);

// What one item of a loop may allocate from.
typedef struct Worker {
  Arena *arena;   // Lasts as long as the pool.
  Arena *scratch; // Is reset after the item.
} Worker;

typedef void PoolItem(void *context, uint32_t index, Worker *worker);

// Calls `item` for each index below `count`. A fatal error ends only its own item. Diagnostics
// reach the caller's list in the order of the indices. Returns false if any item failed.
bool pool_for(Pool *pool, uint32_t count, PoolItem *item, void *context);

typedef void *PoolBuild(void *context, Arena *arena);

// Returns what `build` made, calling it only for the first request with this `key`; other threads
// wait for that one. If it reported an error, every caller stops.
void *pool_once(Pool *pool, const void *key, PoolBuild *build, void *context);
