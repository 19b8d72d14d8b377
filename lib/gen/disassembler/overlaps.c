// Finds the pairs of candidates that some word fits both of. The tree tries a node before its
// `otherwise`, so a candidate can lose only to leaves under the nodes that come before its own in
// such a chain, and only along branches that agree with its constant bits.
#include "decoder.h"

#include "ctblgen/support/bitset.h"

typedef struct Search {
  Arena *arena;
  DecoderOverlap *report;
  void *context;
  Vec(const Node *) earlier; // The nodes that are tried before the one at hand.
} Search;

static bool fits_value(const Candidate *candidate, BitRange range, uint64_t value) {
  uint32_t end = MIN(range.start + MIN(range.width, 64), candidate->encoding->width);
  for (uint32_t bit = range.start; bit < end; bit++)
    if (bitset_has(candidate->encoding->known, bit) &&
        bitset_has(candidate->encoding->ones, bit) != (value >> (bit - range.start) & 1))
      return false;
  return true;
}

static void find_winners(const Search *search, const Candidate *loser, const Node *node) {
  if (node->candidate) {
    for (uint32_t i = 0; i < node->count; i++)
      if (!fits_value(loser, node->checks[i].range, node->checks[i].value))
        return;
    // One that may decline hands the words that are not its own to the next.
    if (!node->candidate->may_decline)
      search->report(search->context, loser->encoding, node->candidate->encoding);
    return;
  }
  for (const FieldCase *branch = node->branches; branch && branch < node->branches + node->count;
       branch++)
    if (fits_value(loser, node->range, branch->value))
      for (const Node *child = branch->node; child; child = child->otherwise)
        find_winners(search, loser, child);
}

static void visit_chain(Search *search, const Node *node) {
  uint32_t inherited = search->earlier.count;
  for (; node; node = node->otherwise) {
    for (uint32_t i = 0; node->candidate && i < search->earlier.count; i++)
      find_winners(search, node->candidate, search->earlier.items[i]);
    for (uint32_t i = 0; !node->candidate && i < node->count; i++)
      visit_chain(search, node->branches[i].node);
    vec_push(search->arena, &search->earlier, node);
  }
  search->earlier.count = inherited;
}

void decoder_find_overlaps(const Decoder *decoder, DecoderOverlap *report, void *context) {
  Search search = {decoder->job->arena, report, context};
  vec_each (DecoderTable *, table, decoder->tables)
    visit_chain(&search, (*table)->root);
}
