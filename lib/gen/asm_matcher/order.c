// Sorts the entries of each mnemonic so that the more specific come first.
#include "matcher.h"

#include "ctblgen/support/sort.h"

static bool precedes(const Entry *a, const Entry *b) {
  if (a->key != b->key)
    return a->key->first_entry < b->key->first_entry;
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
// result depends on which pairs are compared. Then all entries are sorted at once, from the order
// in which llvm-tblgen has them.
static void sort_from_arrival(AsmMatcher *matcher) {
  Entry **items = arena_array(matcher->arena, Entry *, matcher->entries.count);
  vec_each (Entry *, entry, matcher->entries)
    items[(*entry)->arrival] = *entry;
  matcher->entries.items = items;
  matcher->entries.capacity = matcher->entries.count;
  vec_sort_stable(matcher->arena, &matcher->entries, entry_less, NULL);
}

void matcher_sort_entries(AsmMatcher *matcher) {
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
