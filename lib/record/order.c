// Orders of records, and lists of them.
#include "ctblgen/record/record.h"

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

// Names share long prefixes, so they are sorted eight bytes at a time, by a key that compares
// bytewise in the wanted order.
typedef struct Keyed {
  uint64_t window; // The eight bytes of the key that are being compared.
  const unsigned char *key;
  const Record *record;
} Keyed;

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

static void sort_windows(Keyed *items, Keyed *spare, size_t count) {
  if (count <= 8) {
    for (size_t i = 1; i < count; i++) {
      Keyed held = items[i];
      size_t hole = i;
      for (; hole && items[hole - 1].window > held.window; hole--)
        items[hole] = items[hole - 1];
      items[hole] = held;
    }
    return;
  }
  size_t half = count / 2;
  sort_windows(items, spare, half);
  sort_windows(items + half, spare, count - half);
  if (items[half - 1].window <= items[half].window)
    return;
  memcpy(spare, items, half * sizeof *items);
  const Keyed *left = spare, *right = items + half, *end = items + count;
  while (left < spare + half && right < end) {
    bool take_right = right->window < left->window;
    *items++ = *(take_right ? right : left);
    right += take_right;
    left += !take_right;
  }
  memcpy(items, left, (size_t)(spare + half - left) * sizeof *items);
}

static void sort_keys(Keyed *items, Keyed *spare, size_t count) {
  // The last group is sorted by this loop, so that a long common prefix costs no stack.
  while (count > 1) {
    for (Keyed *item = items; item < items + count; item++) {
      item->window = 0;
      for (int shift = 56; shift >= 0 && *item->key; shift -= 8)
        item->window |= (uint64_t)*item->key++ << shift;
    }
    sort_windows(items, spare, count);
    size_t first = 0;
    for (size_t next = 1; next < count; next++) {
      if (items[next].window == items[first].window)
        continue;
      if (next - first > 1 && items[first].window)
        sort_keys(items + first, spare, next - first);
      first = next;
    }
    items += first;
    count = items->window ? count - first : 0;
  }
}

void record_sort_by_name(const Record **records, uint32_t count, bool numeric) {
  Arena *arena = arena_create(NULL);
  Keyed *items = arena_raw(arena, (count + (size_t)count / 2) * sizeof *items);
  for (uint32_t i = 0; i < count; i++) {
    const char *name = records[i]->name;
    items[i].key = numeric ? numeric_key(arena, name) : (const unsigned char *)name;
    items[i].record = records[i];
  }
  sort_keys(items, items + count, count);
  for (uint32_t i = 0; i < count; i++)
    records[i] = items[i].record;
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
