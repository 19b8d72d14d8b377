// The stable sort. Some of llvm-tblgen's orders go in circles, as that of GlobalISel's rules does,
// and then the result depends on which pairs are compared. So this merge sort compares the same
// pairs as libstdc++'s: each half of the array is merged up from runs of seven, and then the halves
// are merged, from the back if the second is shorter.
#include "sorter.h"

enum { FIRST_RUN = 7 };

typedef struct Merger {
  Sorter sorter;
  char *spare;    // Room for half of the items.
  bool is_strict; // The order is known to be consistent, so comparisons may be left out.
} Merger;

static ALWAYS_INLINE void sort_run(const Merger *merger, size_t begin, size_t end) {
  const Sorter *sorter = &merger->sorter;
  for (size_t next = begin + 1; next < end; next++) {
    bool is_least = !merger->is_strict && is_less(sorter, next, begin);
    move_down(sorter, next, is_least ? begin : insertion_place(sorter, begin, next));
  }
}

static ALWAYS_INLINE void merge_from_front(const Merger *merger, size_t begin, size_t middle,
                                           size_t end) {
  const Sorter *sorter = &merger->sorter;
  if (merger->is_strict && !is_less(sorter, middle, middle - 1))
    return;
  char *to = item_at(sorter, begin), *right = item_at(sorter, middle);
  char *left = memcpy(merger->spare, to, (size_t)(right - to));
  const char *left_end = left + (right - to), *right_end = item_at(sorter, end);
  for (; left < left_end; to += sorter->size) {
    if (right < right_end && sorter->less(right, left, sorter->context)) {
      copy_item(sorter, to, right);
      right += sorter->size;
    } else {
      copy_item(sorter, to, left);
      left += sorter->size;
    }
  }
}

static ALWAYS_INLINE void merge_from_back(const Merger *merger, size_t middle, size_t end) {
  const Sorter *sorter = &merger->sorter;
  memcpy(merger->spare, item_at(sorter, middle), (end - middle) * sorter->size);
  for (size_t left = middle, right = end - middle; right--;) {
    const char *item = merger->spare + right * sorter->size;
    for (; left && sorter->less(item, item_at(sorter, left - 1), sorter->context); left--)
      copy_item(sorter, item_at(sorter, left + right), item_at(sorter, left - 1));
    copy_item(sorter, item_at(sorter, left + right), item);
  }
}

static ALWAYS_INLINE void merge_sort(const Merger *merger, size_t count) {
  size_t middle = (count + 1) / 2;
  for (size_t begin = 0, end = middle; begin < count; begin = end, end = count) {
    for (size_t at = begin; at < end; at += FIRST_RUN)
      sort_run(merger, at, MIN(at + FIRST_RUN, end));
    for (size_t run = FIRST_RUN; run < end - begin; run *= 2)
      for (size_t at = begin; at + run < end; at += 2 * run)
        merge_from_front(merger, at, at + run, MIN(at + 2 * run, end));
  }
  if (count % 2)
    merge_from_back(merger, middle, count);
  else
    merge_from_front(merger, 0, middle, count);
}

void sort_stable(Arena *scratch, void *items, size_t count, size_t size, SortLess *less,
                 void *context) {
  if (count < 2)
    return;
  Item few;
  size_t room = count / 2 * size;
  char *spare = room <= sizeof few ? few.bytes : arena_raw(scratch, room);
  merge_sort(&(Merger){{items, size, less, context}, spare}, count);
}

static inline bool key_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return sort_key_less(*(const SortKey *)a, *(const SortKey *)b);
}

void sort_by_key(SortKey *items, SortKey *spare, size_t count) {
  if (count > 1)
    merge_sort(&(Merger){{(char *)items, sizeof *items, key_less}, (char *)spare, true}, count);
}
