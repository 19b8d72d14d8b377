// Sorts the entries of each mnemonic so that the more specific come first.
#include "matcher.h"

#include "ctblgen/support/sort.h"

static bool precedes(const Entry *a, const Entry *b) {
  if (a->key != b->key)
    return a->key->next_entry < b->key->next_entry;
  if (a->size != b->size)
    return a->size < b->size;
  const MatchClassVec *a_words = &a->form->words, *b_words = &b->form->words;
  if (a_words != b_words) {
    if (a_words->count != b_words->count)
      return a_words->count < b_words->count;
    for (uint32_t i = 0; i < a_words->count; i++)
      if (a_words->items[i] != b_words->items[i])
        return a_words->items[i]->number < b_words->items[i]->number;
  }
  if (a->keeps_position && b->keeps_position)
    return a->position < b->position;
  return a->requirement->predicates.count > b->requirement->predicates.count;
}

static bool entry_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return precedes(*(const Entry *const *)a, *(const Entry *const *)b);
}

// If only some entries of a mnemonic have HasPositionOrder, `precedes` can go in circles, and the
// result depends on which pairs are compared. What follows compares the same pairs as libstdc++'s
// stable sort: each half is merged up from short runs, and then the halves are merged.
enum { FIRST_RUN = 7 };

static void sort_run(Entry **run, uint32_t count) {
  for (uint32_t next = 1; next < count; next++) {
    Entry *entry = run[next];
    bool is_least = precedes(entry, run[0]);
    uint32_t hole = next;
    for (; hole && (is_least || precedes(entry, run[hole - 1])); hole--)
      run[hole] = run[hole - 1];
    run[hole] = entry;
  }
}

static void merge(Entry **items, uint32_t middle, uint32_t count, Entry **spare) {
  memcpy((void *)spare, (const void *)items, middle * sizeof *items);
  for (uint32_t left = 0, right = middle; left < middle; left++) {
    for (; right < count && precedes(items[right], spare[left]); right++)
      items[left + right - middle] = items[right];
    items[left + right - middle] = spare[left];
  }
}

static void merge_from_end(Entry **items, uint32_t middle, uint32_t count, Entry **spare) {
  memcpy((void *)spare, (const void *)(items + middle), (count - middle) * sizeof *items);
  for (uint32_t left = middle, right = count - middle; right--;) {
    for (; left && precedes(spare[right], items[left - 1]); left--)
      items[left + right] = items[left - 1];
    items[left + right] = spare[right];
  }
}

static void sort_half(Entry **items, uint32_t count, Entry **spare) {
  for (uint32_t i = 0; i < count; i += FIRST_RUN)
    sort_run(items + i, MIN(FIRST_RUN, count - i));
  for (uint32_t run = FIRST_RUN; run < count; run *= 2)
    for (uint32_t i = 0; i + run < count; i += 2 * run)
      merge(items + i, run, MIN(2 * run, count - i), spare);
}

static void sort_from_arrival(Matcher *matcher) {
  uint32_t count = matcher->entries.count, middle = (count + 1) / 2;
  Entry **items = arena_array(matcher->arena, Entry *, count), **spare = matcher->entries.items;
  vec_each (Entry *, entry, matcher->entries)
    items[(*entry)->arrival] = *entry;
  sort_half(items, middle, spare);
  sort_half(items + middle, count - middle, spare);
  (count % 2 ? merge_from_end : merge)(items, middle, count, spare);
  matcher->entries.items = items;
  matcher->entries.capacity = count;
}

void matcher_sort_entries(Matcher *matcher) {
  Entry **entries = matcher->entries.items;
  for (uint32_t i = 0, count; i < matcher->entries.count; i += count) {
    count = entries[i]->key->entry_count;
    for (uint32_t k = 1; k < count; k++) {
      if (entries[i + k]->keeps_position != entries[i]->keeps_position) {
        sort_from_arrival(matcher);
        return;
      }
    }
    sort_stable(matcher->arena, (void *)(entries + i), count, sizeof(Entry *), entry_less, NULL);
  }
}
