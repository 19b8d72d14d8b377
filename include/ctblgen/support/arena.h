// Arenas: all memory comes from one and is given back with it, so an error may unwind at any point
// without a leak. An arena belongs to one thread at a time. Allocation never fails: running out of
// memory ends the process with an error. Under AddressSanitizer each allocation is its own block.
#pragma once

#include "ctblgen/support/base.h"

// Whether AddressSanitizer is watching.
#if defined(__SANITIZE_ADDRESS__)
#define CHECKED_MEMORY 1
#elif defined(__has_feature)
#define CHECKED_MEMORY __has_feature(address_sanitizer)
#else
#define CHECKED_MEMORY 0
#endif

typedef struct ArenaBlock ArenaBlock;

typedef struct Arena {
  char *next;             // The first free byte of the current block.
  char *end;              // The end of the current block.
  ArenaBlock *blocks;     // Every block, newest first.
  struct Arena *children; // Arenas that end with this one.
  struct Arena *sibling;  // The next child of the same parent.
} Arena;

// Makes an arena that ends with `parent`, or a root if `parent` is NULL.
Arena *arena_create(Arena *parent);
// Ends a root and all its descendants.
void arena_destroy(Arena *root);
// Drops everything in the arena, its children included. Cheap enough to call for each item of work.
void arena_reset(Arena *arena);

// Starts a thread that has new memory ready before any arena needs it. Call this at most once.
void arena_fill_ahead(void);

void *arena_refill(Arena *arena, size_t size);

// Returns `size` bytes, aligned for a pointer, whose contents are undefined.
static inline void *arena_raw(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (UNLIKELY(size >= (size_t)(arena->end - arena->next)))
    return arena_refill(arena, size);
  void *memory = arena->next;
  arena->next += size;
  return memory;
}

// Returns `size` zeroed bytes.
static inline void *arena_alloc(Arena *arena, size_t size) {
  return memset(arena_raw(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size);
// Like realloc: `old` must not be used afterwards, and the added bytes are undefined.
void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size);

#define arena_new(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define arena_array(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))
