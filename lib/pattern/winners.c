// Finds the patterns that are never chosen. A trie of the earlier sources, by their nodes in
// prefix order, yields the few that have a pattern's shape or a more general one.
#include "ctblgen/pattern/immediates.h"
#include "ctblgen/pattern/overlap.h"
#include "ctblgen/support/hash.h"
#include "ctblgen/target/predicate_logic.h"

// Of the patterns with one shape, only so many of the latest are tried, to keep the time linear.
enum { MOST_ALIKE = 256 };

// A node of the source that is being looked up.
typedef struct FlatNode {
  uint64_t exact, wildcard; // The trie's labels for this very node, and for any of its type.
  uint32_t end;             // The position after its last descendant.
} FlatNode;

// A name of the general pattern, and the node of the special one that it stands for.
typedef struct Naming {
  const char *name;
  const PatternNode *node;
} Naming;

typedef struct Search {
  Arena *arena;
  const Patterns *patterns;
  const RankedPattern *ranked;
  PredicateLogic *logic;
  // From the hash of a path to the last rank that ends there plus one, or to 0. A collision only
  // adds candidates.
  Map trie;
  uint32_t *next_alike; // By rank, the previous pattern with the same path plus one, or 0.
  Vec(FlatNode) nodes;
  Vec(Naming) namings;
  const Pattern *general, *special; // Those being compared.
  uint32_t winner;                  // The lowest rank found so far.
} Search;

static bool has_call(const NodeMarks *marks, const Fragment *wanted) {
  if (marks_have_call(marks, wanted))
    return true;
  ImmediateRange range = marks->call_count ? immediate_range(wanted) : (ImmediateRange){0};
  for (uint32_t i = 0; i < marks->call_count && range.width; i++)
    if (immediate_range_holds(range, immediate_range(marks->calls[i].fragment)))
      return true;
  return false;
}

static bool marks_cover(const NodeMarks *general, const NodeMarks *special) {
  for (uint32_t i = 0; i < general->call_count; i++)
    if (!has_call(special, general->calls[i].fragment))
      return false;
  // A predicate that uses operands must get the same ones.
  for (uint32_t i = 0; i < general->name_count; i++)
    if (i >= special->name_count || general->names[i].name != special->names[i].name)
      return false;
  return true;
}

// Whether the special pattern repeats a node wherever the general one repeats a name.
static bool name_covers(Search *search, const char *name, const PatternNode *special) {
  vec_each (Naming, naming, search->namings)
    if (naming->name == name)
      return special->name && special->name == naming->node->name;
  vec_push(search->arena, &search->namings, (Naming){name, special});
  return true;
}

static bool same_operators(const PatternNode *a, const PatternNode *b) {
  if (a->symbol->kind == SYMBOL_NODE && b->symbol->kind == SYMBOL_NODE)
    return a->symbol->node->opcode == b->symbol->node->opcode &&
           a->symbol->properties == b->symbol->properties;
  return a->symbol == b->symbol && (a->symbol->kind != SYMBOL_INTEGER || a->number == b->number) &&
         !node_is_wildcard(b);
}

static bool node_covers(Search *search, const PatternNode *general, const PatternNode *special) {
  if (general->type_count > special->type_count || !marks_cover(general->marks, special->marks) ||
      (general->name && !name_covers(search, general->name, special)))
    return false;
  for (uint32_t i = 0; i < general->type_count; i++)
    if (node_type(general, i, search->general->mode) !=
        node_type(special, i, search->special->mode))
      return false;
  if (node_is_wildcard(general))
    return true;
  if (!same_operators(general, special) || general->child_count != special->child_count)
    return false;
  for (uint32_t i = 0; i < general->child_count; i++)
    if (!node_covers(search, general->children[i], special->children[i]))
      return false;
  return true;
}

static bool always_wins(Search *search, const RankedPattern *earlier, const RankedPattern *later) {
  const Pattern *general = search->general = earlier->pattern;
  const Pattern *special = search->special = later->pattern;
  bool same_condition = general->condition == special->condition;
  if (general->is_by_mode && !same_condition &&
      (general->mode != special->mode || general->mode == DEFAULT_MODE))
    return false;
  search->namings.count = 0;
  return node_covers(search, general->source, special->source) &&
         (same_condition ||
          logic_implies(search->logic, special->predicates, general->predicates)) &&
         (!ranks_tie(earlier, later) || patterns_know_order(search->patterns, general, special));
}

static void flatten(Search *search, const PatternNode *node, uint32_t mode) {
  uint32_t position = search->nodes.count;
  uint64_t wildcard = hash_mix(1, node->type_count ? node_type(node, 0, mode) : 0);
  uint64_t what = node->symbol->kind == SYMBOL_NODE      ? map_key(node->symbol->node->opcode)
                  : node->symbol->kind == SYMBOL_INTEGER ? (uint64_t)node->number
                                                         : map_key(node->symbol);
  uint64_t exact = hash_mix(hash_mix(wildcard, what), node->child_count);
  vec_push(search->arena, &search->nodes,
           (FlatNode){node_is_wildcard(node) ? wildcard : exact, wildcard});
  for (uint32_t i = 0; i < node->child_count; i++)
    flatten(search, node->children[i], mode);
  search->nodes.items[position].end = search->nodes.count;
}

static uint64_t extend_path(uint64_t path, uint64_t label) {
  return hash_mix(path + 1, label * 3);
}

// Follows the trie from `path`, with the nodes from `position` on still to be matched.
static void find_winner(Search *search, uint32_t rank, uint64_t path, uint32_t position) {
  const MapEntry *entry = map_find(&search->trie, path);
  if (!entry)
    return;
  if (position < search->nodes.count) {
    FlatNode node = search->nodes.items[position];
    find_winner(search, rank, extend_path(path, node.wildcard), node.end);
    if (node.exact != node.wildcard)
      find_winner(search, rank, extend_path(path, node.exact), position + 1);
    return;
  }
  uint32_t next = (uint32_t)entry->value.number;
  for (uint32_t tried = 0; next && tried < MOST_ALIKE; tried++, next = search->next_alike[next - 1])
    if (next - 1 < search->winner &&
        always_wins(search, &search->ranked[next - 1], &search->ranked[rank]))
      search->winner = next - 1;
}

static void add_to_trie(Search *search, uint32_t rank) {
  uint64_t path = 0;
  MapEntry *entry = map_insert(search->arena, &search->trie, path, NULL);
  vec_each (FlatNode, node, search->nodes) {
    path = extend_path(path, node->exact);
    entry = map_insert(search->arena, &search->trie, path, NULL);
  }
  search->next_alike[rank] = (uint32_t)entry->value.number;
  entry->value.number = rank + 1;
}

static void *build(void *target, Arena *arena) {
  const RankedPatterns *all = target_ranked_patterns(target);
  const RankedPattern **winners = arena_array(arena, const RankedPattern *, all->count + 1);
  Arena *scratch = arena_create(arena);
  Search search = {scratch, target_patterns(target), all->items, logic_create(target, scratch),
                   .next_alike = arena_array(scratch, uint32_t, all->count)};
  for (uint32_t rank = 0; rank < all->count; rank++) {
    search.nodes.count = 0;
    flatten(&search, all->items[rank].pattern->source, all->items[rank].pattern->mode);
    search.winner = rank;
    find_winner(&search, rank, 0, 0);
    // Whatever a beaten pattern would beat, its winner beats too.
    if (search.winner < rank)
      winners[rank] = &all->items[search.winner];
    else
      add_to_trie(&search, rank);
  }
  arena_reset(scratch);
  return (void *)winners;
}

const RankedPattern *const *target_pattern_winners(Target *target) {
  static const char key;
  return (const RankedPattern *const *)pool_once(target->pool, &key, build, target);
}
