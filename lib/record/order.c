// Orders of records, and lists of them.
#include "ctblgen/record/record.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

bool record_less_by_name(const void *a, const void *b, void *unused) {
  (void)unused;
  return text_compare_numeric((*(const Record *const *)a)->name,
                              (*(const Record *const *)b)->name) < 0;
}

bool record_less_by_id(const void *a, const void *b, void *unused) {
  (void)unused;
  return (*(const Record *const *)a)->id < (*(const Record *const *)b)->id;
}

// In numeric order a longer run of digits is greater. Each run is led by its length, written with
// digits so that it keeps a digit's place among other characters: one "9" for each nine, then the
// rest.
static const unsigned char *numeric_key(Arena *arena, const char *name) {
  unsigned char *key = arena_raw(arena, 2 * strlen(name) + 1), *end = key;
  while (*name) {
    size_t digits = 0;
    while (is_digit(name[digits]))
      digits++;
    if (digits) {
      for (size_t i = 0; i < digits / 9; i++)
        *end++ = '9';
      *end++ = (unsigned char)('0' + digits % 9);
    }
    for (size_t i = 0; i < MAX(digits, 1); i++)
      *end++ = (unsigned char)*name++;
  }
  *end = 0;
  return key;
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

void record_sort_by_name(const Record **records, uint32_t count, bool numeric) {
  Arena *arena = arena_create(NULL);
  RecordVec unsorted = record_list_copy(arena, (RecordList){records, count});
  SortKey *items = arena_raw(arena, (count + (size_t)count / 2) * sizeof *items);
  const unsigned char **rests = arena_array(arena, const unsigned char *, count);
  for (uint32_t i = 0; i < count; i++) {
    const char *name = records[i]->name;
    items[i] = (SortKey){.index = i};
    rests[i] = numeric ? numeric_key(arena, name) : (const unsigned char *)name;
  }
  sort_rests(items, items + count, count, rests);
  for (uint32_t i = 0; i < count; i++)
    records[i] = unsorted.items[items[i].index];
  arena_destroy(arena);
}

RecordVec record_list_copy(Arena *arena, RecordList list) {
  RecordVec copy = {0};
  vec_append(arena, &copy, list.items, list.count);
  return copy;
}

int record_list_find(RecordList list, const Record *record) {
  for (uint32_t i = 0; i < list.count; i++)
    if (list.items[i] == record)
      return (int)i;
  return -1;
}
