// Sorting. `less` gets pointers to two items and the caller's context. Items may be of any size up
// to SORT_MAX_ITEM bytes; sort pointers to larger ones.
#pragma once

#include "ctblgen/support/arena.h"

enum { SORT_MAX_ITEM = 256 };

typedef bool SortLess(const void *a, const void *b, void *context);

// An introsort that leaves equal items exactly where libstdc++'s std::sort does, since their order
// shows in generated files. It stays inside the array even if `less` is not a strict order.
void sort_unstable(void *items, size_t count, size_t size, SortLess *less, void *context);
// A merge sort that keeps equal items in their order. If `less` is not a strict order, the result
// is that of libstdc++'s std::stable_sort.
void sort_stable(Arena *scratch, void *items, size_t count, size_t size, SortLess *less,
                 void *context);

// An item that is ordered by `key` and then by `tie`. Long texts are sorted a word at a time this
// way, which is several times as fast as through a SortLess.
typedef struct SortKey {
  uint64_t key;
  uint32_t tie;
  uint32_t index; // What the item stands for; the caller's own.
} SortKey;

static inline bool sort_key_less(SortKey a, SortKey b) {
  return a.key != b.key ? a.key < b.key : a.tie < b.tie;
}

// Keeps equal items in their order. `spare` has room for half of them.
void sort_by_key(SortKey *items, SortKey *spare, size_t count);

void sort_indices(uint32_t *items, size_t count);
// Sorts bytewise.
void sort_texts(const char **items, size_t count);
// The positions of many texts, in bytewise order. Equal texts keep their order.
uint32_t *sort_text_positions(Arena *arena, const char *const *texts, uint32_t count);

#define vec_sort(vec, less, context)                                                               \
  sort_unstable((void *)(vec)->items, (vec)->count, sizeof *(vec)->items, less, context)
#define vec_sort_stable(scratch, vec, less, context)                                               \
  sort_stable(scratch, (void *)(vec)->items, (vec)->count, sizeof *(vec)->items, less, context)
