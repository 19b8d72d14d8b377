// Introsort: D. R. Musser, "Introspective Sorting and Selection Algorithms", Software: Practice and
// Experience 27(8), 1997. Quicksort splits the array into short spans, each span that has been
// split too often is heapsorted instead, and one pass of insertion sort orders what remains.
//
// Where equal items end up depends on four choices, which are libstdc++'s:
//   - a span of up to 16 items is short;
//   - a span may be split 2 * floor(log2(count)) times;
//   - the pivot is the median of the second, middle and last items, and changes places with the
//     first;
//   - the heap is repaired bottom-up, and prefers the right child on a tie.
#include "sorter.h"

enum { SHORT_SPAN = 16 };

typedef struct Span {
  size_t begin, end;
  unsigned splits_left;
} Span;

static inline void swap_items(const Sorter *sorter, size_t a, size_t b) {
  Item held;
  copy_item(sorter, &held, item_at(sorter, a));
  copy_item(sorter, item_at(sorter, a), item_at(sorter, b));
  copy_item(sorter, item_at(sorter, b), &held);
}

// The first `count` items of a span, as a binary heap with its greatest item first.
typedef struct Heap {
  Sorter items;
  size_t count;
} Heap;

// Floyd's repair: the item at `top` sinks to a leaf along the greater children, then rises again.
static void heap_repair(const Heap *heap, size_t top) {
  const Sorter *items = &heap->items;
  size_t at = top;
  for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
    child += child + 1 < heap->count && !is_less(items, child + 1, child);
    swap_items(items, at, child);
  }
  for (size_t parent; at > top && is_less(items, parent = (at - 1) / 2, at); at = parent)
    swap_items(items, parent, at);
}

static void sort_by_heap(const Sorter *sorter, Span span) {
  Heap heap = {*sorter, span.end - span.begin};
  heap.items.items = item_at(sorter, span.begin);
  for (size_t top = heap.count / 2; top-- > 0;)
    heap_repair(&heap, top);
  while (--heap.count) {
    swap_items(&heap.items, 0, heap.count);
    heap_repair(&heap, 0);
  }
}

// Hoare's partition. Leaves the upper part in `span`, and returns the lower.
static Span split(const Sorter *sorter, Span *span) {
  size_t pivot = span->begin, up = pivot + 1, down = span->end - 1;
  size_t middle = pivot + (span->end - pivot) / 2;
  bool rises = is_less(sorter, up, middle);
  size_t least = rises ? up : middle, greatest = rises ? middle : up;
  swap_items(sorter, pivot,
             is_less(sorter, greatest, down) ? greatest
             : is_less(sorter, least, down)  ? down
                                             : least);
  for (;; swap_items(sorter, up++, down--)) {
    while (up < span->end && is_less(sorter, up, pivot))
      up++;
    while (down > pivot && is_less(sorter, pivot, down))
      down--;
    if (up >= down)
      break;
  }
  span->begin = up;
  return (Span){pivot, up, --span->splits_left};
}

void sort_unstable(void *items, size_t count, size_t size, SortLess *less, void *context) {
  Sorter sorter = {items, size, less, context};
  // A split leaves one more span waiting, and no span is split more than twice for each bit.
  Span waiting[2 * 64];
  size_t waiting_count = 0;
  if (count > SHORT_SPAN)
    waiting[waiting_count++] = (Span){0, count, 2 * (bit_length(count) - 1)};
  while (waiting_count) {
    Span span = waiting[--waiting_count];
    while (span.end - span.begin > SHORT_SPAN && span.splits_left)
      waiting[waiting_count++] = split(&sorter, &span);
    if (span.end - span.begin > SHORT_SPAN)
      sort_by_heap(&sorter, span);
  }
  for (size_t next = 1; next < count; next++) {
    size_t place = insertion_place(&sorter, 0, next);
    if (place != next)
      move_down(&sorter, next, place);
  }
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
