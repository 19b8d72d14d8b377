// Finds instructions and aliases that the assembler never chooses. Entries are tried in order, so
// one is hidden by an earlier one that expects the same words and needs no feature that it does
// not.
#include "matcher.h"

#include "ctblgen/support/bitset.h"

static bool needs_no_more(const Requirement *earlier, const Requirement *later) {
  vec_each (const AsmPredicate *, needed, earlier->predicates) {
    bool is_shared = false;
    vec_each (const AsmPredicate *, given, later->predicates)
      is_shared |= *given == *needed;
    if (!is_shared)
      return false;
  }
  return true;
}

static bool expect_same_line(const Entry *a, const Entry *b) {
  const MatchClassVec *words = &a->form->words;
  return a->key == b->key && words->count == b->form->words.count &&
         !memcmp((const void *)words->items, (const void *)b->form->words.items,
                 words->count * sizeof *words->items);
}

// Entries that expect the same line are neighbours, since the classes decide the order first.
static const Entry *find_winner(const AsmMatcher *matcher, uint32_t index) {
  const Entry *entry = matcher->entries.items[index], *winner = NULL;
  while (index-- && expect_same_line(matcher->entries.items[index], entry)) {
    const Entry *earlier = matcher->entries.items[index];
    if (earlier->variant == entry->variant &&
        needs_no_more(earlier->requirement, entry->requirement))
      winner = earlier;
  }
  return winner;
}

// Whether the target's C++ rewrites some lines with a mnemonic, which may give any opcode. `first`
// is the first of the mnemonic's entries.
static bool is_rewritten(Entry *const *first) {
  for (uint32_t i = 0; i < (*first)->key->entry_count; i++)
    if (*first[i]->custom_converter || instruction_has(first[i]->instruction, PSEUDO))
      return true;
  return false;
}

void matcher_find_hidden(const AsmMatcher *matcher, HiddenSyntax *report, void *context) {
  const Instructions *all = matcher->instructions;
  uint64_t *reachable = bitset_new(matcher->arena, bitset_words(all->total));
  const Entry **winners = arena_array(matcher->arena, const Entry *, all->total);
  bool is_open = false;
  for (uint32_t i = 0; i < matcher->entries.count; i++) {
    const Entry *entry = matcher->entries.items[i];
    if (!i || entry->key != matcher->entries.items[i - 1]->key)
      is_open = is_rewritten(&matcher->entries.items[i]);
    const Entry *winner = is_open ? NULL : find_winner(matcher, i);
    if (!winner || winner->instruction == entry->instruction)
      bitset_add(reachable, entry->instruction->index);
    else if (entry->def == entry->instruction->record)
      winners[entry->instruction->index] = winner;
    else
      report(context, entry->instruction, entry->def, winner->instruction, winner->def);
  }
  for (uint32_t i = 0; i < all->count; i++)
    if (winners[i] && !bitset_has(reachable, i))
      report(context, &all->items[i], all->items[i].record, winners[i]->instruction,
             winners[i]->def);
}
