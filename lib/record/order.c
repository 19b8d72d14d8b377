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

void record_sort_by_name(const Record **records, uint32_t count, bool numeric) {
  Arena *arena = arena_create(NULL);
  RecordVec unsorted = record_list_copy(arena, (RecordList){records, count});
  const char **keys = arena_array(arena, const char *, count);
  for (uint32_t i = 0; i < count; i++)
    keys[i] = numeric ? (const char *)numeric_key(arena, records[i]->name) : records[i]->name;
  const uint32_t *order = sort_text_positions(arena, keys, count);
  for (uint32_t i = 0; i < count; i++)
    records[i] = unsorted.items[order[i]];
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
