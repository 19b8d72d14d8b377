// The one growable array. A zeroed vector is empty; growing it moves its items.
//
//   typedef Vec(Operand) Operands;
//   Operands operands = {0};
//   vec_push(arena, &operands, (Operand){.name = "rd"});
//   vec_each(Operand, operand, operands) puts(operand->name);
#pragma once

#include "ctblgen/support/arena.h"

#define Vec(Type)                                                                                  \
  struct {                                                                                         \
    __typeof__(Type) *items;                                                                       \
    uint32_t count, capacity;                                                                      \
  }

typedef Vec(uint32_t) IndexVec;
typedef Vec(int64_t) IntVec;
typedef Vec(const char *) TextVec;

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t item_size);

// These macros evaluate `vec` more than once.

// Makes room for `wanted` items in all.
#define vec_reserve(arena, vec, wanted)                                                            \
  (UNLIKELY((size_t)(wanted) > (vec)->capacity)                                                    \
       ? (void)((vec)->items = vec_grow(arena, (void *)(vec)->items, &(vec)->capacity, wanted,     \
                                        sizeof *(vec)->items))                                     \
       : (void)0)

// Appends one item. The item is evaluated first, so it may come from the vector or push onto it.
#define vec_push(arena, vec, ...)                                                                  \
  do {                                                                                             \
    __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                             \
    vec_reserve(arena, vec, (size_t)(vec)->count + 1);                                             \
    (vec)->items[(vec)->count++] = pushed_;                                                        \
  } while (0)

// Appends `added` items from an array that is not part of the vector.
#define vec_append(arena, vec, from, added)                                                        \
  do {                                                                                             \
    size_t added_ = (added);                                                                       \
    if (added_) {                                                                                  \
      vec_reserve(arena, vec, (vec)->count + added_);                                              \
      memcpy((void *)((vec)->items + (vec)->count), (const void *)(from),                          \
             added_ * sizeof *(vec)->items);                                                       \
      (vec)->count += (uint32_t)added_;                                                            \
    }                                                                                              \
  } while (0)

// Removes the item at `index`, keeping the order of the others.
#define vec_remove(vec, index)                                                                     \
  do {                                                                                             \
    size_t index_ = (index);                                                                       \
    memmove((void *)((vec)->items + index_), (const void *)((vec)->items + index_ + 1),            \
            (--(vec)->count - index_) * sizeof *(vec)->items);                                     \
  } while (0)

#define vec_last(vec) ((vec).items[(vec).count - 1])

// Loops over pointers to the items of anything with `items` and `count`. `vec` is evaluated at each
// step, so name a variable rather than a call; the loop must not grow it.
#define vec_each(Type, item, vec)                                                                  \
  for (__typeof__(Type) *item = (vec).items; (item) && (item) < (vec).items + (vec).count; (item)++)
