#include "ctblgen/support/sort.h"

// Runs up to this long are left to insertion sort. The value decides where ties end up.
enum { SHORT_RUN = 16 };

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

static inline char *item_at(const Sorter *sorter, size_t index) {
  return sorter->items + index * sorter->size;
}

static inline bool is_less(const Sorter *sorter, size_t a, size_t b) {
  return sorter->less(item_at(sorter, a), item_at(sorter, b), sorter->context);
}

static inline void copy_item(const Sorter *sorter, void *to, const void *from) {
  if (sorter->size == 8)
    memmove(to, from, 8);
  else if (sorter->size == 4)
    memmove(to, from, 4);
  else if (sorter->size == 16)
    memmove(to, from, 16);
  else
    memmove(to, from, sorter->size);
}

static inline void swap_items(const Sorter *sorter, size_t a, size_t b) {
  Item held;
  copy_item(sorter, &held, item_at(sorter, a));
  copy_item(sorter, item_at(sorter, a), item_at(sorter, b));
  copy_item(sorter, item_at(sorter, b), &held);
}

static void insertion_sort(const Sorter *sorter, size_t begin, size_t end) {
  for (size_t next = begin + 1; next < end; next++) {
    if (!is_less(sorter, next, next - 1))
      continue;
    Item held;
    copy_item(sorter, &held, item_at(sorter, next));
    size_t hole = next;
    do {
      copy_item(sorter, item_at(sorter, hole), item_at(sorter, hole - 1));
      hole--;
    } while (hole > begin && sorter->less(&held, item_at(sorter, hole - 1), sorter->context));
    copy_item(sorter, item_at(sorter, hole), &held);
  }
}

// Sinks the item at `top` to a leaf along the greater children, then lets it rise again.
static void sift(const Sorter *heap, size_t top, size_t count) {
  size_t at = top;
  for (size_t child; (child = 2 * at + 1) < count; at = child) {
    if (child + 1 < count && !is_less(heap, child + 1, child))
      child++;
    swap_items(heap, at, child);
  }
  for (; at > top && is_less(heap, (at - 1) / 2, at); at = (at - 1) / 2)
    swap_items(heap, (at - 1) / 2, at);
}

static void heap_sort(const Sorter *sorter, size_t begin, size_t end) {
  Sorter heap = *sorter;
  heap.items = item_at(sorter, begin);
  size_t count = end - begin;
  for (size_t top = count / 2; top-- > 0;)
    sift(&heap, top, count);
  while (count-- > 1) {
    swap_items(&heap, 0, count);
    sift(&heap, 0, count);
  }
}

static size_t median_of_three(const Sorter *sorter, size_t a, size_t b, size_t c) {
  if (is_less(sorter, a, b))
    return is_less(sorter, b, c) ? b : is_less(sorter, a, c) ? c : a;
  return is_less(sorter, a, c) ? a : is_less(sorter, b, c) ? c : b;
}

// Hoare's partition around a median that is moved to the front. Returns where the upper part
// starts.
static size_t partition(const Sorter *sorter, size_t begin, size_t end) {
  swap_items(sorter, begin, median_of_three(sorter, begin + 1, begin + (end - begin) / 2, end - 1));
  for (size_t low = begin + 1, high = end;; low++) {
    while (low < end && is_less(sorter, low, begin))
      low++;
    high--;
    while (high > begin && is_less(sorter, begin, high))
      high--;
    if (low >= high)
      return low;
    swap_items(sorter, low, high);
  }
}

static void quick_sort(const Sorter *sorter, size_t begin, size_t end, unsigned depth) {
  for (; end - begin > SHORT_RUN; depth--) {
    if (!depth) {
      heap_sort(sorter, begin, end);
      return;
    }
    size_t cut = partition(sorter, begin, end);
    quick_sort(sorter, cut, end, depth - 1);
    end = cut;
  }
}

void sort_unstable(void *items, size_t count, size_t size, SortLess *less, void *context) {
  Sorter sorter = {items, size, less, context};
  if (count < 2)
    return;
  quick_sort(&sorter, 0, count, 2 * (bit_length(count) - 1));
  insertion_sort(&sorter, 0, count);
}

static void merge_sort(const Sorter *sorter, size_t begin, size_t end, char *spare) {
  if (end - begin <= 6) {
    insertion_sort(sorter, begin, end);
    return;
  }
  size_t middle = begin + (end - begin) / 2;
  merge_sort(sorter, begin, middle, spare);
  merge_sort(sorter, middle, end, spare);
  if (!is_less(sorter, middle, middle - 1))
    return;
  char *to = item_at(sorter, begin), *right = item_at(sorter, middle);
  char *left = memcpy(spare, to, (size_t)(right - to)), *left_end = left + (right - to);
  for (char *right_end = item_at(sorter, end); left < left_end; to += sorter->size) {
    char **from = right < right_end && sorter->less(right, left, sorter->context) ? &right : &left;
    copy_item(sorter, to, *from);
    *from += sorter->size;
  }
}

void sort_stable(Arena *scratch, void *items, size_t count, size_t size, SortLess *less,
                 void *context) {
  Sorter sorter = {items, size, less, context};
  if (count > 1)
    merge_sort(&sorter, 0, count, count > 6 ? arena_raw(scratch, count / 2 * size) : NULL);
}

enum { FEW_KEYS = 12 };

void sort_by_key(SortKey *items, SortKey *spare, size_t count) {
  if (count <= FEW_KEYS) {
    for (size_t i = 1; i < count; i++) {
      SortKey item = items[i];
      size_t at = i;
      for (; at && sort_key_less(item, items[at - 1]); at--)
        items[at] = items[at - 1];
      items[at] = item;
    }
    return;
  }
  size_t half = count / 2;
  sort_by_key(items, spare, half);
  sort_by_key(items + half, spare, count - half);
  if (!sort_key_less(items[half], items[half - 1]))
    return;
  memcpy(spare, items, half * sizeof *items);
  for (size_t left = 0, right = half, to = 0; left < half; to++)
    items[to] =
        right < count && sort_key_less(items[right], spare[left]) ? items[right++] : spare[left++];
}

static bool index_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return *(const uint32_t *)a < *(const uint32_t *)b;
}

static bool text_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(*(const char *const *)a, *(const char *const *)b) < 0;
}

void sort_indices(uint32_t *items, size_t count) {
  sort_unstable(items, count, sizeof *items, index_less, NULL);
}

void sort_texts(const char **items, size_t count) {
  sort_unstable((void *)items, count, sizeof *items, text_less, NULL);
}

// Names share long prefixes, so they are sorted eight bytes at a time. `rests` has the part of each
// text that is still to be compared.
static void sort_rests(SortKey *items, SortKey *spare, size_t count, const unsigned char **rests) {
  // The last group is sorted by this loop, so that a long common prefix costs no stack.
  while (count > 1) {
    for (SortKey *item = items; item < items + count; item++) {
      const unsigned char *rest = rests[item->index];
      uint64_t key = 0;
      for (int shift = 56; shift >= 0 && *rest; shift -= 8)
        key |= (uint64_t)*rest++ << shift;
      item->key = key;
      rests[item->index] = rest;
    }
    sort_by_key(items, spare, count);
    size_t first = 0;
    for (size_t next = 1; next < count; next++) {
      if (items[next].key == items[first].key)
        continue;
      if (next - first > 1 && items[first].key)
        sort_rests(items + first, spare, next - first, rests);
      first = next;
    }
    items += first;
    count = items->key ? count - first : 0;
  }
}

uint32_t *sort_text_positions(Arena *arena, const char *const *texts, uint32_t count) {
  SortKey *items = arena_raw(arena, (count + (size_t)count / 2) * sizeof *items);
  const unsigned char **rests = arena_array(arena, const unsigned char *, count);
  for (uint32_t i = 0; i < count; i++) {
    items[i] = (SortKey){.index = i};
    rests[i] = (const unsigned char *)texts[i];
  }
  sort_rests(items, items + count, count, rests);
  uint32_t *order = arena_raw(arena, count * sizeof *order);
  for (uint32_t i = 0; i < count; i++)
    order[i] = items[i].index;
  return order;
}
