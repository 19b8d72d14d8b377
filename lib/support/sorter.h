// An array that is being sorted, as the two algorithms see it.
#pragma once

#include "ctblgen/support/sort.h"

typedef struct Sorter {
  char *items;
  size_t size;
  SortLess *less;
  void *context;
} Sorter;

typedef union Item {
  max_align_t alignment;
  char bytes[SORT_MAX_ITEM];
} Item;

static ALWAYS_INLINE char *item_at(const Sorter *sorter, size_t index) {
  return sorter->items + index * sorter->size;
}

static ALWAYS_INLINE bool is_less(const Sorter *sorter, size_t a, size_t b) {
  return sorter->less(item_at(sorter, a), item_at(sorter, b), sorter->context);
}

static ALWAYS_INLINE void copy_item(const Sorter *sorter, void *to, const void *from) {
  if (sorter->size == 8)
    memmove(to, from, 8);
  else if (sorter->size == 4)
    memmove(to, from, 4);
  else if (sorter->size == 16)
    memmove(to, from, 16);
  else
    memmove(to, from, sorter->size);
}

// Moves the item at `from` down to `to`, and those between them up by one.
static ALWAYS_INLINE void move_down(const Sorter *sorter, size_t from, size_t to) {
  Item held;
  copy_item(sorter, &held, item_at(sorter, from));
  for (; from > to; from--)
    copy_item(sorter, item_at(sorter, from), item_at(sorter, from - 1));
  copy_item(sorter, item_at(sorter, to), &held);
}

// Where the item at `next` belongs among the sorted ones from `begin` up to it.
static ALWAYS_INLINE size_t insertion_place(const Sorter *sorter, size_t begin, size_t next) {
  size_t place = next;
  while (place > begin && is_less(sorter, next, place - 1))
    place--;
  return place;
}
