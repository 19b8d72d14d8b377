#include "ctblgen/support/arena.h"

#include "pages.h"
#include <stdlib.h>

struct ArenaBlock {
  ArenaBlock *next;
  ArenaBlock **link; // What points at this block.
  Arena *owner;
  size_t size; // With this header.
};

// The most that a shared block holds; anything larger has a block to itself.
static const size_t shared_room = CHECKED_MEMORY ? 0 : PAGES_UNIT - sizeof(ArenaBlock);

static void link_block(Arena *arena, ArenaBlock *block) {
  block->next = arena->blocks;
  block->link = &arena->blocks;
  if (block->next)
    block->next->link = &block->next;
  arena->blocks = block;
}

static void *add_block(Arena *arena, size_t room) {
  size_t size = room + sizeof(ArenaBlock);
  if (room > SIZE_MAX / 2)
    pages_check(NULL);
  if (!CHECKED_MEMORY)
    size = (size + 4095) & ~(size_t)4095;
  ArenaBlock *block = CHECKED_MEMORY ? pages_check(malloc(size)) : pages_take(size);
  block->owner = arena;
  block->size = size;
  link_block(arena, block);
  return block + 1;
}

static void drop_block(ArenaBlock *block) {
  *block->link = block->next;
  if (block->next)
    block->next->link = block->link;
  if (CHECKED_MEMORY)
    free(block);
  else
    pages_give_back(block, block->size);
}

void *arena_refill(Arena *arena, size_t size) {
  if (size >= shared_room)
    return add_block(arena, size);
  char *memory = add_block(arena, shared_room);
  if (shared_room - size > (size_t)(arena->end - arena->next)) {
    arena->next = memory + size;
    arena->end = memory + shared_room;
  }
  return memory;
}

Arena *arena_create(Arena *parent) {
  if (!parent)
    return pages_check(calloc(1, sizeof(Arena)));
  Arena *arena = arena_new(parent, Arena);
  arena->sibling = parent->children;
  parent->children = arena;
  return arena;
}

// Drops every block but `kept`.
static void drop_blocks(Arena *arena, const ArenaBlock *kept) {
  for (Arena *child = arena->children; child; child = child->sibling)
    drop_blocks(child, NULL);
  arena->children = NULL;
  for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    if (block != kept)
      drop_block(block);
  }
}

void arena_reset(Arena *arena) {
  arena->next = arena->end ? arena->end - shared_room : NULL;
  drop_blocks(arena, arena->next ? (ArenaBlock *)arena->next - 1 : NULL);
}

void arena_destroy(Arena *root) {
  drop_blocks(root, NULL);
  free(root);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_raw(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size) {
  size_t held = (old_size + 7) & ~(size_t)7, wanted = (new_size + 7) & ~(size_t)7;
  if (!old || !old_size)
    return arena_raw(arena, new_size);
  if (new_size <= old_size)
    return old;
  if ((char *)old + held == arena->next && wanted < (size_t)(arena->end - (char *)old)) {
    arena->next = (char *)old + wanted;
    return old;
  }
  void *grown = memcpy(arena_raw(arena, new_size), old, old_size);
  if (held >= shared_room && ((ArenaBlock *)old)[-1].owner == arena)
    drop_block((ArenaBlock *)old - 1);
  return grown;
}
