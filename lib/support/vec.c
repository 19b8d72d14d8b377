#include "ctblgen/support/vec.h"

#include "pages.h"

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
  if (wanted > UINT32_MAX)
    pages_check(NULL);
  size_t old = *capacity;
  size_t grown = MIN(MAX(MAX(2 * old, 4), wanted), UINT32_MAX);
  *capacity = (uint32_t)grown;
  return arena_grow(arena, items, old * item_size, grown * item_size);
}
