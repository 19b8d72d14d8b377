// The literal prefix of a pattern leads to one node of the tree. From there the rest of the pattern
// is run down every branch in which it can still match.
#include "name_pattern.h"

#include "ctblgen/support/regex.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// A node of the prefix tree. Nodes are stored in preorder, so a first child follows its parent.
typedef struct Prefix {
  uint32_t end;         // The position after the node's last descendant.
  uint32_t first;       // The rank, in sorted order, of the first name with this prefix.
  unsigned char letter; // The prefix's last byte.
  bool is_name;         // The prefix is the whole of that first name.
} Prefix;

struct NameIndex {
  Arena *arena;
  TextVec names;
  uint32_t *by_rank; // The numbers of the names, in sorted order.
  Vec(Prefix) tree;  // Ends with a node that only marks the end of the ranks.
  Arena *scratch;    // For one pattern.
  IndexVec found;
};

// Merges the rising runs of the names, two at a time.
static uint32_t *rank_names(Arena *arena, TextVec names) {
  uint32_t *from = arena_array(arena, uint32_t, names.count);
  uint32_t *to = arena_array(arena, uint32_t, names.count);
  IndexVec ends = {0};
  for (uint32_t i = 0; i < names.count; i++) {
    from[i] = i;
    if (i + 1 == names.count || strcmp(names.items[i], names.items[i + 1]) > 0)
      vec_push(arena, &ends, i + 1);
  }
  // Going from the front keeps the short runs of a mostly sorted list away from the long ones.
  for (uint32_t run = 1; run < ends.count; run++) {
    uint32_t middle = ends.items[run - 1], end = ends.items[run], a = 0, b = middle, size = 0;
    while (a < middle) {
      bool take_b = b < end && strcmp(names.items[from[b]], names.items[from[a]]) < 0;
      to[size++] = take_b ? from[b++] : from[a++];
    }
    memcpy(from, to, size * sizeof *to);
  }
  return from;
}

NameIndex *name_index_create(Arena *arena, TextVec names) {
  NameIndex *index = arena_new(arena, NameIndex);
  *index = (NameIndex){.arena = arena,
                       .names = names,
                       .by_rank = rank_names(arena, names),
                       .scratch = arena_create(arena)};
  vec_reserve(arena, &index->tree, 4 * (size_t)names.count);
  vec_push(arena, &index->tree, (Prefix){0});
  IndexVec path = {0};
  const char *previous = "";
  for (uint32_t rank = 0; rank <= names.count; rank++) {
    const char *name = rank < names.count ? names.items[index->by_rank[rank]] : "";
    uint32_t shared = 0;
    while (name[shared] && name[shared] == previous[shared])
      shared++;
    while (path.count > shared)
      index->tree.items[path.items[--path.count]].end = index->tree.count;
    for (const char *rest = name + shared; *rest; rest++) {
      vec_push(arena, &path, index->tree.count);
      vec_push(arena, &index->tree,
               (Prefix){.first = rank, .letter = (unsigned char)*rest, .is_name = !rest[1]});
    }
    previous = name;
  }
  index->tree.items[0].end = index->tree.count;
  vec_push(arena, &index->tree, (Prefix){.first = names.count});
  return index;
}

static void find_ranks(NameIndex *index, uint32_t first, uint32_t end) {
  vec_append(index->arena, &index->found, index->by_rank + first, end - first);
}

static void find_subtree(NameIndex *index, const Prefix *node) {
  find_ranks(index, node->first, index->tree.items[node->end].first);
}

// Returns false if the regular expression cannot be run a byte at a time.
static bool search(NameIndex *index, Regex *regex, uint32_t position, RegexState state) {
  const Prefix *tree = index->tree.items, *node = &tree[position];
  if (state == REGEX_MATCHED)
    find_subtree(index, node);
  if (state < REGEX_FIRST_OPEN_STATE)
    return state != REGEX_UNKNOWN;
  if (node->is_name && regex_matches_at_end(regex, state))
    find_ranks(index, node->first, node->first + 1);
  for (uint32_t child = position + 1; child < node->end; child = tree[child].end) {
    RegexState next = regex_advance(regex, state, tree[child].letter);
    if (next != REGEX_FAILED && !search(index, regex, child, next))
      return false;
  }
  return true;
}

// Tries what follows the first `skipped` bytes of each name below a node.
static const char *search_each(NameIndex *index, Regex *regex, const Prefix *node, size_t skipped) {
  index->found.count = 0;
  for (uint32_t rank = node->first; rank < index->tree.items[node->end].first; rank++) {
    const char *rest = index->names.items[index->by_rank[rank]] + skipped;
    RegexResult result = regex_search(regex, rest, strlen(rest));
    if (result == REGEX_TOO_HARD)
      return "its back references take too long to try";
    if (result == REGEX_MATCH)
      find_ranks(index, rank, rank + 1);
  }
  return NULL;
}

// The node of the names that begin with a text, or NULL.
static const Prefix *find_prefix(const NameIndex *index, const char *text, size_t length) {
  const Prefix *tree = index->tree.items, *node = tree;
  for (size_t i = 0; i < length; i++) {
    const Prefix *end = &tree[node->end];
    for (node++; node < end && node->letter != (unsigned char)text[i];)
      node = &tree[node->end];
    if (node == end)
      return NULL;
  }
  return node;
}

// How much of a pattern llvm-tblgen compares as plain text. The rest is a regular expression of its
// own, so where it is cut shows: "AB{2}" leaves "{2}", which is not valid.
static size_t literal_length(const char *pattern) {
  int depth = 0;
  for (const char *at = pattern; *at; at++) {
    depth += (*at == '(') - (*at == ')');
    if (!depth && (*at == '|' || *at == '?'))
      return 0;
  }
  size_t length = strcspn(pattern, "()^$|*+?.[]\\{}");
  return length - (length && (pattern[length] == '*' || pattern[length] == '+'));
}

const char *name_index_match(NameIndex *index, const char *pattern, IndexVec *found) {
  bool has_anchor = *pattern == '^';
  pattern += has_anchor;
  size_t length = literal_length(pattern);
  const char *problem = NULL;
  Regex *regex = NULL;
  arena_reset(index->scratch);
  if (pattern[length]) {
    const char *rest = text_format(index->scratch, has_anchor ? "^%s" : "^(%s)", pattern + length);
    regex = regex_compile(index->scratch, rest, strlen(rest), &problem);
  }
  index->found.count = 0;
  const Prefix *node = problem ? NULL : find_prefix(index, pattern, length);
  if (node && !search(index, regex, (uint32_t)(node - index->tree.items),
                      regex ? regex_start(regex) : REGEX_MATCHED))
    problem = search_each(index, regex, node, length);
  sort_indices(index->found.items, index->found.count);
  *found = index->found;
  return problem;
}
