// With a saved dump, refuses to choose between patterns that only the order of their defs would
// separate. Ties between patterns that never match the same DAG only move lines of the table.
#include "ctblgen/pattern/overlap.h"
#include "ctblgen/target/predicate_logic.h"
#include "matcher.h"

enum { MOST_REPORTS = 10 };

typedef Vec(const Pattern *) PatternVec;

typedef struct Ties {
  Arena *arena;
  const Patterns *patterns;
  const ValueTypes *types;
  PredicateLogic *logic;
  Map by_root;  // From `root_key` to a PatternVec of the tied patterns so far.
  Map reported; // The defs that an error has named.
} Ties;

// Equal for two roots that could match the same node; 0 for a root that is no SDNode.
static uint64_t root_key(const PatternNode *root) {
  if (root->symbol->kind != SYMBOL_NODE)
    return 0;
  return root->symbol->intrinsic ? map_key(root->symbol) : map_key(root->symbol->node->opcode);
}

static bool never_both_enabled(const Ties *ties, const Pattern *a, const Pattern *b) {
  return (a->is_by_mode && b->is_by_mode && a->mode != b->mode) ||
         logic_excludes(ties->logic, a->predicates, b->predicates);
}

static void check_pair(Ties *ties, const Pattern *earlier, const Pattern *later) {
  if (patterns_know_order(ties->patterns, earlier, later) ||
      !sources_may_overlap(ties->types, earlier, later) || never_both_enabled(ties, earlier, later))
    return;
  bool is_new;
  map_insert(ties->arena, &ties->reported, map_key(later->origin), &is_new);
  if (!is_new)
    return;
  record_error(later->origin->record,
               "the patterns of '%s' and '%s' tie and could match the same DAG, and a saved dump "
               "does not tell which was defined first; pass the .td file to settle it",
               later->origin->record->name, earlier->origin->record->name);
  diag_note(record_loc(later->origin->record), "this one is %s", pattern_text(ties->arena, later));
  record_note(earlier->origin->record, "the other is %s", pattern_text(ties->arena, earlier));
}

static void check_against(Ties *ties, const MapEntry *entry, const Pattern *pattern) {
  const PatternVec *rivals = entry->value.pointer;
  vec_each (const Pattern *const, rival, *rivals)
    check_pair(ties, *rival, pattern);
}

static void check_pattern(Ties *ties, const Pattern *pattern) {
  uint64_t key = root_key(pattern->source);
  MapEntry *own = map_insert(ties->arena, &ties->by_root, key, NULL);
  if (!own->value.pointer)
    own->value.pointer = arena_new(ties->arena, PatternVec);
  const MapEntry *rootless = map_find(&ties->by_root, 0);
  if (!key) {
    vec_each (MapEntry, entry, ties->by_root.entries)
      check_against(ties, entry, pattern);
  } else {
    check_against(ties, own, pattern);
    if (rootless)
      check_against(ties, rootless, pattern);
  }
  vec_push(ties->arena, (PatternVec *)own->value.pointer, pattern);
}

void matcher_check_ties(Target *target, Arena *arena) {
  const RankedPatterns *ranked = target_ranked_patterns(target);
  Ties ties = {arena, target_patterns(target), target_value_types(target),
               logic_create(target, arena)};
  for (uint32_t i = 0; i < ranked->count && ties.reported.entries.count < MOST_REPORTS; i++) {
    if (i > 0 && !ranks_tie(&ranked->items[i - 1], &ranked->items[i]))
      ties.by_root = (Map){0};
    check_pattern(&ties, ranked->items[i].pattern);
  }
  if (ties.reported.entries.count)
    diag_stop();
}
