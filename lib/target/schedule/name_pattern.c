// A pattern becomes a nondeterministic automaton, which is run down every branch of the tree in
// which one of its states survives. Counted repeats, named classes and back references, which
// descriptions hardly use, are left to the C library.
#include "name_pattern.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include <regex.h>

enum { NONE = UINT32_MAX, MAX_GROUP_DEPTH = 1000 };

// A node of the prefix tree. Nodes are stored in preorder, so a first child follows its parent.
typedef struct Prefix {
  uint32_t end;         // The position after the node's last descendant.
  uint32_t first;       // The rank, in sorted order, of the first name with this prefix.
  unsigned char letter; // The prefix's last byte.
  bool is_name;         // The prefix is the whole of that first name.
} Prefix;

typedef enum StepKind {
  STEP_LETTER,
  STEP_SET,
  STEP_ANY,
  STEP_AT_END,
  STEP_AT_START,
  STEP_FORK,
  STEP_SKIP,
  STEP_ACCEPT
} StepKind;

// A state of the automaton.
typedef struct Step {
  StepKind kind;
  uint32_t next;    // Where it leads.
  uint32_t operand; // A letter, the position of a set, or a fork's other way.
  uint32_t visit;   // The last closure that reached it.
} Step;

typedef struct LetterSet {
  uint64_t words[4];
} LetterSet;

// Part of an automaton. The `next` of its last step is still open.
typedef struct Piece {
  uint32_t first, last;
} Piece;

struct NameIndex {
  Arena *arena;
  TextVec names;
  uint32_t *by_rank; // The numbers of the names, in sorted order.
  Vec(Prefix) tree;  // Ends with a node that only marks the end of the ranks.

  const char *at;      // The rest of the pattern being compiled.
  const char *problem; // What is wrong with it.
  bool needs_library;  // It uses syntax that is not compiled here.
  Vec(Step) steps;
  Vec(LetterSet) sets;

  uint32_t visit;  // Counts closures.
  IndexVec active; // The live steps for each node on the way down the tree.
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
  *index = (NameIndex){.arena = arena, .names = names, .by_rank = rank_names(arena, names)};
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

static Piece add_step(NameIndex *index, StepKind kind, uint32_t operand) {
  vec_push(index->arena, &index->steps, (Step){.kind = kind, .next = NONE, .operand = operand});
  return (Piece){index->steps.count - 1, index->steps.count - 1};
}

static Piece join(NameIndex *index, Piece a, Piece b) {
  index->steps.items[a.last].next = b.first;
  return (Piece){a.first, b.last};
}

// Ends the compilation.
static Piece give_up(NameIndex *index, const char *problem) {
  if (!index->problem)
    index->problem = problem;
  index->at = "";
  return add_step(index, STEP_SKIP, 0);
}

static Piece leave_to_library(NameIndex *index) {
  index->needs_library = true;
  return give_up(index, "");
}

static Piece compile_set(NameIndex *index) {
  const unsigned char *at = (const unsigned char *)index->at;
  bool negated = *at == '^';
  at += negated;
  LetterSet set = {0};
  do {
    if (!*at)
      return give_up(index, "a [ is never closed");
    if (*at == '[' && at[1] && strchr(":.=", at[1]))
      return leave_to_library(index);
    unsigned low = *at++, high = low;
    if (*at == '-' && at[1] && at[1] != ']') {
      high = at[1];
      at += 2;
    }
    if (high < low)
      return give_up(index, "a range of characters runs backwards");
    for (; low <= high; low++)
      bitset_add(set.words, low);
  } while (*at != ']');
  index->at = (const char *)at + 1;
  for (size_t i = 0; negated && i < COUNT_OF(set.words); i++)
    set.words[i] = ~set.words[i];
  vec_push(index->arena, &index->sets, set);
  return add_step(index, STEP_SET, index->sets.count - 1);
}

static Piece compile_choice(NameIndex *index, unsigned depth);

static Piece compile_group(NameIndex *index, unsigned depth) {
  if (depth > MAX_GROUP_DEPTH)
    return give_up(index, "its groups are nested too deeply");
  Piece inside = *index->at == ')' ? add_step(index, STEP_SKIP, 0) : compile_choice(index, depth);
  if (*index->at != ')')
    return give_up(index, "a ( is never closed");
  index->at++;
  return inside;
}

static Piece compile_atom(NameIndex *index, unsigned depth) {
  char letter = *index->at++;
  switch (letter) {
  case '(':
    return compile_group(index, depth + 1);
  case '[':
    return compile_set(index);
  case '.':
    return add_step(index, STEP_ANY, 0);
  case '^':
    return add_step(index, STEP_AT_START, 0);
  case '$':
    return add_step(index, STEP_AT_END, 0);
  case '*':
  case '+':
  case '?':
    return give_up(index, "a *, + or ? has nothing to repeat");
  case '{':
    if (is_digit(*index->at))
      return leave_to_library(index);
    break;
  case '\\':
    letter = *index->at++;
    if (!letter)
      return give_up(index, "it ends with a backslash");
    if (is_digit(letter) && letter != '0')
      return leave_to_library(index);
    break;
  default:
    break;
  }
  return add_step(index, STEP_LETTER, (unsigned char)letter);
}

static Piece repeat(NameIndex *index, Piece body, char how) {
  Piece fork = add_step(index, STEP_FORK, body.first);
  if (how == '?') {
    Piece after = add_step(index, STEP_SKIP, 0);
    join(index, body, after);
    return join(index, fork, after);
  }
  Piece loop = join(index, body, fork);
  return how == '*' ? fork : loop;
}

static Piece compile_sequence(NameIndex *index, unsigned depth) {
  Piece whole = {NONE, NONE};
  while (*index->at && *index->at != '|' && *index->at != ')') {
    bool repeatable = *index->at != '^';
    Piece piece = compile_atom(index, depth);
    if (repeatable && (*index->at == '*' || *index->at == '+' || *index->at == '?'))
      piece = repeat(index, piece, *index->at++);
    whole = whole.first == NONE ? piece : join(index, whole, piece);
  }
  return whole.first == NONE ? give_up(index, "an alternative is empty; write (A)? for (A|)")
                             : whole;
}

static Piece compile_choice(NameIndex *index, unsigned depth) {
  Piece whole = compile_sequence(index, depth);
  if (*index->at != '|')
    return whole;
  Piece after = add_step(index, STEP_SKIP, 0);
  whole = join(index, whole, after);
  while (*index->at == '|') {
    index->at++;
    Piece other = join(index, compile_sequence(index, depth), after);
    whole = join(index, add_step(index, STEP_FORK, other.first), whole);
  }
  return whole;
}

// Returns the first step.
static uint32_t compile(NameIndex *index, const char *pattern) {
  index->steps.count = index->sets.count = index->visit = 0;
  index->problem = NULL;
  index->needs_library = false;
  index->at = pattern;
  Piece whole = *pattern ? compile_choice(index, 0) : add_step(index, STEP_SKIP, 0);
  if (*index->at)
    give_up(index, "a ) has no (");
  if (*pattern == '^' && index->steps.items[whole.first].kind == STEP_FORK)
    whole = join(index, repeat(index, add_step(index, STEP_ANY, 0), '*'), whole);
  return join(index, whole, add_step(index, STEP_ACCEPT, 0)).first;
}

// Makes active the steps that `at` leads to without reading a letter. Returns whether it accepts.
static bool reach(NameIndex *index, uint32_t at, bool at_start, bool at_end) {
  for (Step *step; (step = &index->steps.items[at])->visit != index->visit; at = step->next) {
    step->visit = index->visit;
    if (step->kind == STEP_ACCEPT ||
        (step->kind == STEP_FORK && reach(index, step->operand, at_start, at_end)))
      return true;
    if (step->kind == STEP_AT_START && !at_start)
      break;
    if (step->kind < STEP_AT_END || (step->kind == STEP_AT_END && !at_end)) {
      vec_push(index->arena, &index->active, at);
      break;
    }
  }
  return false;
}

static bool reads(const NameIndex *index, const Step *step, unsigned char letter) {
  if (step->kind == STEP_LETTER)
    return step->operand == letter;
  if (step->kind == STEP_SET)
    return bitset_has(index->sets.items[step->operand].words, letter);
  return step->kind == STEP_ANY;
}

static void find_ranks(NameIndex *index, uint32_t first, uint32_t end) {
  vec_append(index->arena, &index->found, index->by_rank + first, end - first);
}

static void find_subtree(NameIndex *index, const Prefix *node) {
  find_ranks(index, node->first, index->tree.items[node->end].first);
}

// The steps that are live after the prefix at `position` are those of `active` from `first` on.
static void search(NameIndex *index, uint32_t position, uint32_t first) {
  const Prefix *tree = index->tree.items, *node = &tree[position];
  uint32_t end = index->active.count;
  index->visit++;
  for (uint32_t i = first; node->is_name && i < end; i++) {
    const Step *step = &index->steps.items[index->active.items[i]];
    if (step->kind == STEP_AT_END && reach(index, step->next, false, true)) {
      find_ranks(index, node->first, node->first + 1);
      break;
    }
  }
  for (uint32_t child = position + 1; child < node->end; child = tree[child].end) {
    index->active.count = end;
    index->visit++;
    bool accepted = false;
    for (uint32_t i = first; i < end && !accepted; i++) {
      const Step *step = &index->steps.items[index->active.items[i]];
      accepted = reads(index, step, tree[child].letter) && reach(index, step->next, false, false);
    }
    if (accepted)
      find_subtree(index, &tree[child]);
    else if (index->active.count > end)
      search(index, child, end);
  }
}

static const char *match_with_library(NameIndex *index, const char *pattern) {
  regex_t regex;
  const char *anchored = *pattern == '^' ? pattern : text_format(index->arena, "^(%s)", pattern);
  int status = regcomp(&regex, anchored, REG_EXTENDED | REG_NOSUB);
  if (status) {
    char message[128];
    regerror(status, &regex, message, sizeof message);
    return text_lower(index->arena, message);
  }
  for (uint32_t i = 0; i < index->names.count; i++)
    if (regexec(&regex, index->names.items[i], 0, NULL, 0) == 0)
      vec_push(index->arena, &index->found, i);
  regfree(&regex);
  return NULL;
}

const char *name_index_match(NameIndex *index, const char *pattern, IndexVec *found) {
  index->found.count = index->active.count = 0;
  uint32_t start = compile(index, pattern);
  if (index->needs_library) {
    index->problem = match_with_library(index, pattern);
  } else if (!index->problem) {
    index->visit++;
    if (reach(index, start, true, false))
      find_subtree(index, index->tree.items);
    else
      search(index, 0, 0);
    sort_indices(index->found.items, index->found.count);
  }
  *found = index->found;
  return index->problem;
}
