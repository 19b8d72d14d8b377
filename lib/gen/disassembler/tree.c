// Builds the tree of tests that tells a table's candidates apart. Each node tests the field that
// splits its candidates into the most groups, preferring fields that are constant in all of them.
// Only the bits of the shortest candidate may be tested, since no more may have been read.
//
//   ADD  00 00 ____     Bits 7-6 are constant in all three, so the root switches on them. Under 00,
//   MOV  00 __ ____     bits 5-4 are constant in ADD alone: it is tried first, and MOV `otherwise`.
//   JMP  01 __ ___1     Under 01, JMP is alone, and its leaf checks what is left, which is bit 0.
//
// The trees for tables of filters differ in two ways. They test any bit, and a field that is
// constant in just one candidate gives no test: that candidate's leaf checks it.
#include "decoder.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// How many candidates of a conflict get a note.
enum { CONFLICT_NOTE_LIMIT = 12 };

typedef struct Member {
  const Candidate *candidate;
  uint64_t value;   // Of the field by which the group was last split.
  bool is_constant; // Whether that field is constant in the candidate.
} Member;

// Candidates that the tests so far have not told apart.
typedef struct Group {
  Member *items;
  uint32_t count;
} Group;

typedef struct Builder {
  const Decoder *decoder;
  const DecoderTable *table;
  bool is_for_filters;
  Arena *arena;
  Arena *scratch;         // Is reset between uses.
  uint64_t *tested;       // The bits that the tests above the node at hand have seen.
  uint64_t *in_all;       // Working masks: untested bits that are constant in a whole group,
  uint64_t *in_some;      // and those that are so only in a part of it.
  Vec(FieldCheck) checks; // Of the leaf at hand.
} Builder;

// The lowest 64 bits of a range.
static uint64_t range_bits(const uint64_t *mask, BitRange range) {
  uint32_t word = range.start / 64, shift = range.start % 64, width = MIN(range.width, 64);
  uint64_t bits = mask[word] >> shift;
  if (shift + width > 64)
    bits |= mask[word + 1] << (64 - shift);
  return bits & low_mask(width);
}

static bool range_is_full(const uint64_t *mask, BitRange range) {
  for (; range.width > 64; range.start += 64, range.width -= 64)
    if (range_bits(mask, range) != UINT64_MAX)
      return false;
  return range_bits(mask, range) == low_mask(range.width);
}

// Advances `range` to the next run of set bits below `limit`. Start with a zeroed range.
static bool next_range(const uint64_t *mask, uint32_t limit, BitRange *range) {
  uint32_t start = bitset_next(mask, bitset_words(limit), range->start + range->width);
  if (start >= limit)
    return false;
  uint32_t end = start;
  while (end < limit && bitset_has(mask, end)) {
    uint64_t clear = ~mask[end / 64] >> (end % 64);
    end += clear ? (uint32_t)__builtin_ctzll(clear) : 64 - end % 64;
  }
  *range = (BitRange){start, MIN(end, limit) - start};
  return true;
}

static void flip_range(uint64_t *mask, BitRange range) {
  for (uint32_t bit = range.start; bit < range.start + range.width; bit++)
    mask[bit / 64] ^= UINT64_C(1) << (bit % 64);
}

// The value of a field for the byte code, where widths are bytes and values are words. Of a wider
// field llvm-tblgen either keeps the lowest word or overlays all the words.
static uint64_t field_value(const Candidate *candidate, BitRange range, bool overlays) {
  const Encoding *encoding = candidate->encoding;
  uint64_t upper = 0;
  for (uint32_t skipped = 64; skipped < range.width; skipped += 64)
    upper |= range_bits(encoding->ones, (BitRange){range.start + skipped, range.width - skipped});
  if (upper || range.width > UINT8_MAX)
    record_warning("untested-bits", encoding->record,
                   "bits %u to %u of '%s' are one constant field, which is too wide for a decoder "
                   "to test rightly; leave a bit in each 64 unset",
                   range.start, range.start + range.width - 1, encoding->record->name);
  return range_bits(encoding->ones, range) | (overlays ? upper : 0);
}

// Sets `in_all` and `in_some` for the bits below `limit`.
static void classify_bits(Builder *builder, Group group, uint32_t limit) {
  for (uint32_t word = 0; word < bitset_words(limit); word++) {
    uint64_t all = UINT64_MAX, any = 0;
    vec_each (Member, member, group) {
      all &= member->candidate->required[word];
      any |= member->candidate->required[word];
    }
    builder->in_all[word] = all & ~builder->tested[word];
    builder->in_some[word] = any & ~all & ~builder->tested[word];
  }
}

// How many values a field has among the members in which it is constant.
static uint32_t count_values(Builder *builder, Group group, BitRange range) {
  enum { SMALL_WIDTH = 10 };
  uint64_t small[(1 << SMALL_WIDTH) / 64] = {0};
  Map large = {0};
  vec_each (Member, member, group) {
    if (!range_is_full(member->candidate->required, range))
      continue;
    uint64_t value = range_bits(member->candidate->encoding->ones, range);
    if (range.width <= SMALL_WIDTH)
      bitset_add(small, (uint32_t)value);
    else
      map_insert(builder->scratch, &large, value, NULL);
  }
  if (range.width <= SMALL_WIDTH)
    return bitset_count(small, bitset_words(1U << range.width));
  arena_reset(builder->scratch);
  return large.entries.count;
}

// Finds the run of `mask` with the most values, the lowest of them if several have as many.
static bool best_range(Builder *builder, Group group, const uint64_t *mask, uint32_t limit,
                       BitRange *best) {
  uint32_t most = 0;
  for (BitRange range = {0}; most < group.count && next_range(mask, limit, &range);) {
    if (low_mask(range.width) < most)
      continue;
    uint32_t count = count_values(builder, group, range);
    if (count > most) {
      most = count;
      *best = range;
    }
  }
  return most != 0;
}

static bool choose_field(Builder *builder, Group group, BitRange *field) {
  uint32_t limit =
      builder->is_for_filters ? builder->table->width : group.items[0].candidate->width;
  classify_bits(builder, group, limit);
  if (best_range(builder, group, builder->in_all, limit, field) ||
      best_range(builder, group, builder->in_some, limit, field))
    return true;
  // For exactly three candidates there is a last resort: the first constant field of any of them.
  for (uint32_t i = 0; group.count == 3 && i < 3; i++) {
    classify_bits(builder, (Group){&group.items[i], 1}, limit);
    *field = (BitRange){0};
    if (next_range(builder->in_all, limit, field))
      return true;
  }
  return false;
}

// Shows the required bits, with `_` for the others, right-aligned to `width`.
static const char *bit_pattern(Arena *arena, const Candidate *candidate, uint32_t width) {
  Out out = {.arena = arena};
  out_indent(&out, width - candidate->width);
  for (uint32_t bit = candidate->width; bit--;)
    out_char(&out, !bitset_has(candidate->required, bit)
                       ? '_'
                       : "01"[bitset_has(candidate->encoding->ones, bit)]);
  return out_string(&out);
}

static void report_conflict(Builder *builder, Group group) {
  const Encoding *first = group.items[0].candidate->encoding;
  const Encoding *second = group.items[1].candidate->encoding;
  const char *message = text_format(
      builder->scratch,
      "decoding conflict: no field tells '%s' from '%s'%s; change an encoding, or give one "
      "its own DecoderNamespace or isCodeGenOnly",
      second->instruction->name, first->instruction->name,
      group.count > 2 ? text_format(builder->scratch, " and %u more", group.count - 2) : "");
  if (builder->decoder->conflicts_are_errors)
    record_error(second->record, "%s", message);
  else
    record_warning("decoding-conflict", second->record, "%s", message);
  group.count = MIN(group.count, CONFLICT_NOTE_LIMIT);
  uint32_t width = 0;
  vec_each (Member, member, group)
    width = MAX(width, member->candidate->width);
  vec_each (Member, member, group) {
    const Encoding *encoding = member->candidate->encoding;
    diag_note(record_loc(encoding->record), "%s decodes to '%s'",
              bit_pattern(builder->scratch, member->candidate, width), encoding->instruction->name);
  }
  arena_reset(builder->scratch);
}

static void make_leaf(Builder *builder, Group group, Node *node) {
  const Candidate *candidate = group.items[0].candidate;
  classify_bits(builder, group, candidate->width);
  builder->checks.count = 0;
  for (BitRange range = {0}; next_range(builder->in_all, candidate->width, &range);)
    vec_push(builder->arena, &builder->checks,
             (FieldCheck){range, field_value(candidate, range, true)});
  node->candidate = candidate;
  node->count = builder->checks.count;
  node->checks =
      arena_copy(builder->arena, builder->checks.items, node->count * sizeof(FieldCheck));
}

static bool value_less(const void *left, const void *right, void *unused) {
  (void)unused;
  const Member *a = left, *b = right;
  return a->is_constant != b->is_constant ? a->is_constant : a->value < b->value;
}

static Node *build_node(Builder *builder, Group group);

// Makes a branch for each value of the node's field. Returns the members that have none.
static Group make_branches(Builder *builder, Group group, Node *node) {
  vec_each (Member, member, group) {
    member->is_constant = range_is_full(member->candidate->required, node->range);
    member->value = member->is_constant
                        ? field_value(member->candidate, node->range, builder->is_for_filters)
                        : 0;
  }
  vec_sort_stable(builder->scratch, &group, value_less, NULL);
  arena_reset(builder->scratch);
  if (builder->is_for_filters && !group.items[1].is_constant) {
    make_leaf(builder, (Group){group.items, 1}, node);
    return (Group){group.items + 1, group.count - 1};
  }
  for (uint32_t i = 0; i < group.count && group.items[i].is_constant; i++)
    node->count += !i || group.items[i].value != group.items[i - 1].value;
  FieldCase *branches = arena_array(builder->arena, FieldCase, node->count);
  node->branches = branches;
  flip_range(builder->tested, node->range);
  for (uint32_t i = 0; i < node->count; i++) {
    Group same = {group.items, 1};
    while (same.count < group.count && !value_less(same.items, &group.items[same.count], NULL))
      same.count++;
    branches[i].value = same.items[0].value;
    branches[i].node = build_node(builder, same);
    group = (Group){group.items + same.count, group.count - same.count};
  }
  flip_range(builder->tested, node->range);
  return group;
}

static Node *build_node(Builder *builder, Group group) {
  Node *first = NULL;
  for (Node **link = &first; group.count; link = &(*link)->otherwise) {
    Node *node = *link = arena_new(builder->arena, Node);
    if (group.count == 1) {
      make_leaf(builder, group, node);
      break;
    }
    if (!choose_field(builder, group, &node->range)) {
      report_conflict(builder, group);
      break;
    }
    group = make_branches(builder, group, node);
  }
  return first;
}

static bool width_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const Member *)a)->candidate->width < ((const Member *)b)->candidate->width;
}

Node *decoder_tree(const Decoder *decoder, Worker *worker, const DecoderTable *table) {
  uint32_t words = bitset_words(table->width);
  Builder builder = {.decoder = decoder,
                     .table = table,
                     .is_for_filters = decoder->job->release->decoder_uses_filters,
                     .arena = worker->arena,
                     .scratch = arena_create(worker->scratch),
                     .tested = bitset_new(worker->scratch, words),
                     .in_all = bitset_new(worker->scratch, words),
                     .in_some = bitset_new(worker->scratch, words)};
  uint32_t count = table->candidates.count;
  Group group = {arena_array(worker->scratch, Member, count), count};
  for (uint32_t i = 0; i < count; i++)
    group.items[i].candidate = table->candidates.items[i];
  if (!builder.is_for_filters)
    vec_sort_stable(builder.scratch, &group, width_less, NULL);
  return build_node(&builder, group);
}
