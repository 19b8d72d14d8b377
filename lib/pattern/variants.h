// The other forms in which a DAG may hold a pattern: with the operands of commutative operators
// swapped, and with three operands of an associative one regrouped.
#pragma once

#include "compile.h"

// Whether two sources match the same DAGs. Of the names in `a`, only the `tied` ones matter.
bool trees_match(const PatternNode *a, const PatternNode *b, TextVec tied);

typedef struct TreeSetItem {
  const PatternNode *tree;
  const void *owner;
  uint32_t next; // The position of an earlier item with the same key plus one, or 0.
} TreeSetItem;

// Trees under keys that are equal for trees that match. A zeroed set is empty.
typedef struct TreeSet {
  Map last; // From a key to the position of its last item plus one.
  Vec(TreeSetItem) items;
} TreeSet;

void tree_set_add(Arena *arena, TreeSet *set, uint64_t key, const PatternNode *tree,
                  const void *owner);
// The latest item that `tree` matches, or NULL.
const TreeSetItem *tree_set_find(const TreeSet *set, uint64_t key, const PatternNode *tree,
                                 TextVec tied);

typedef struct Variant {
  const PatternNode *tree;
  uint64_t hash; // Equal for trees that match, whatever their names.
} Variant;

typedef struct Variants {
  uint64_t hash;       // Of the source as written.
  TextVec tied;        // The names that it uses more than once.
  Vec(Variant) others; // Its other forms.
} Variants;

Variants variants_of(Work *work, PatternNode *source);
