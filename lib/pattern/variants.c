// The forms of a node are all combinations of the forms of its operands, and for a commutative node
// those again with the first two swapped. `(add (mul $a, $b), imm:$k)` has only itself: swapping
// the factors matches the same DAGs, and no DAG has the constant first. `(add (shl $a, 1), $b)`
// also has `(add $b, (shl $a, 1))`.
#include "variants.h"

#include "ctblgen/support/hash.h"
#include "infer.h"

static bool is_tied(const PatternNode *node, TextVec tied) {
  vec_each (const char *, name, tied) {
    if (*name == node->name)
      return node->is_leaf && node->symbol->record;
  }
  return false;
}

// A hash of what `trees_match` compares. The `tied` names go into it, so only the forms of one
// source can be compared with any.
static uint64_t tree_hash(const PatternNode *node, TextVec tied) {
  uint64_t own = map_key(node->symbol) + (node->is_leaf ? (uint64_t)node->number << 20 : 0);
  uint64_t type = map_key(node->types[0] ? node->types[0]->meaning : NULL);
  uint64_t hash = hash_mix(own, type << 16) + (is_tied(node, tied) ? map_key(node->name) : 0);
  for (uint32_t i = 0; i < node->marks->call_count; i++)
    hash = hash_mix(hash, map_key(node->marks->calls[i].fragment));
  for (uint32_t i = 0; i < node->child_count; i++)
    hash = hash_mix(hash * 3, tree_hash(node->children[i], tied));
  return hash;
}

static bool marks_match(const NodeMarks *a, const NodeMarks *b) {
  if (a->transform != b->transform || a->call_count != b->call_count)
    return false;
  for (uint32_t i = 0; i < a->call_count; i++)
    if (a->calls[i].fragment != b->calls[i].fragment || a->calls[i].scope != b->calls[i].scope)
      return false;
  return true;
}

bool trees_match(const PatternNode *a, const PatternNode *b, TextVec tied) {
  if (a == b)
    return true;
  if (a->symbol != b->symbol || a->is_leaf != b->is_leaf || a->child_count != b->child_count ||
      a->type_count != b->type_count || !marks_match(a->marks, b->marks))
    return false;
  for (uint32_t i = 0; i < a->type_count; i++)
    if (!type_sets_agree(a->types[i], b->types[i]))
      return false;
  for (uint32_t i = 0; i < a->child_count; i++)
    if (!trees_match(a->children[i], b->children[i], tied))
      return false;
  return !a->is_leaf || (a->number == b->number && (a->name == b->name || !is_tied(a, tied)));
}

void tree_set_add(Arena *arena, TreeSet *set, uint64_t key, const PatternNode *tree,
                  const void *owner) {
  MapEntry *last = map_insert(arena, &set->last, key, NULL);
  vec_push(arena, &set->items, (TreeSetItem){tree, owner, (uint32_t)last->value.number});
  last->value.number = set->items.count;
}

const TreeSetItem *tree_set_find(const TreeSet *set, uint64_t key, const PatternNode *tree,
                                 TextVec tied) {
  const MapEntry *last = map_find(&set->last, key);

  for (uint64_t at = last ? last->value.number : 0; at; at = set->items.items[at - 1].next)
    if (trees_match(tree, set->items.items[at - 1].tree, tied))
      return &set->items.items[at - 1];
  return NULL;
}

typedef struct Varier {
  Work *work;
  TextVec tied;
} Varier;

// Keeps the first of each form that a DAG can have.
static NodeVec distinct_forms(const Varier *varier, NodeVec forms) {
  enum { FEW = 8 };
  TreeSet seen = {0};
  NodeVec kept = {forms.items, 0, forms.capacity};
  vec_each (PatternNode *, form, forms) {
    bool is_new = !node_has_constant_first(*form);
    if (forms.count <= FEW) {
      for (uint32_t i = 0; is_new && i < kept.count; i++)
        is_new = !trees_match(*form, kept.items[i], varier->tied);
    } else if (is_new) {
      uint64_t hash = tree_hash(*form, varier->tied);
      is_new = !tree_set_find(&seen, hash, *form, varier->tied);
      if (is_new)
        tree_set_add(varier->work->scratch, &seen, hash, *form, NULL);
    }
    if (is_new)
      kept.items[kept.count++] = *form;
  }
  return kept;
}

static NodeVec forms_of(const Varier *varier, PatternNode *node);

// Finds the operands of a run of one associative operator. A node with a name, a predicate or a
// transform must stay whole. Stops counting beyond three.
static void gather_operands(PatternNode *node, const PatternSymbol *op, PatternNode *operands[3],
                            uint32_t *count) {
  if (node->symbol != op || node->child_count != 2 || node->name || node->marks->call_count ||
      node->marks->transform) {
    if (*count < 3)
      operands[*count] = node;
    ++*count;
    return;
  }
  for (uint32_t i = 0; i < 2 && *count <= 3; i++)
    gather_operands(node->children[i], op, operands, count);
}

// Each order of three operands, first as (a op b) op c and then as c op (a op b).
static NodeVec regrouped_forms(const Varier *varier, const PatternNode *node,
                               PatternNode *const operands[3]) {
  static const uint8_t orders[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                       {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};
  NodeVec singles[3];
  for (unsigned i = 0; i < 3; i++)
    singles[i] = forms_of(varier, operands[i]);
  NodeVec pairs[6] = {{0}};
  NodeVec forms = {0};
  for (unsigned i = 0; i < 6; i++) {
    const uint8_t *order = orders[i];
    node_combine_children(varier->work, node, (NodeVec[]){singles[order[0]], singles[order[1]]},
                          &pairs[i]);
    pairs[i] = distinct_forms(varier, pairs[i]);
    node_combine_children(varier->work, node, (NodeVec[]){pairs[i], singles[order[2]]}, &forms);
  }
  for (unsigned i = 0; i < 6; i++)
    node_combine_children(varier->work, node, (NodeVec[]){singles[orders[i][2]], pairs[i]}, &forms);
  return distinct_forms(varier, forms);
}

// An operator commutes its first two operands, unless one is a physical register.
static bool can_commute(const PatternNode *node, uint32_t first) {
  return is_commutative(node->symbol) && node->child_count >= first + 2 &&
         node->children[first]->symbol->kind != SYMBOL_REGISTER &&
         node->children[first + 1]->symbol->kind != SYMBOL_REGISTER;
}

static NodeVec forms_of(const Varier *varier, PatternNode *node) {
  Work *work = varier->work;
  NodeVec forms = {0};
  if (!node->child_count || node_complex(node)) {
    forms = (NodeVec){arena_new(work->scratch, PatternNode *), 1, 1};
    forms.items[0] = node;
    return forms;
  }
  if (node->symbol->node->properties & SDNP_ASSOCIATIVE) {
    PatternNode *operands[3];
    uint32_t count = 0;
    gather_operands(node, node->symbol, operands, &count);
    if (count == 3)
      return regrouped_forms(varier, node, operands);
  }

  NodeVec *choices = arena_raw(work->scratch, node->child_count * sizeof *choices);
  for (uint32_t i = 0; i < node->child_count; i++)
    choices[i] = forms_of(varier, node->children[i]);
  node_combine_children(work, node, choices, &forms);
  uint32_t first = node->symbol->intrinsic != NULL;
  if (can_commute(node, first)) {
    NodeVec swapped = choices[first];
    choices[first] = choices[first + 1];
    choices[first + 1] = swapped;
    node_combine_children(work, node, choices, &forms);
  }
  return distinct_forms(varier, forms);
}

// The names of defs that occur at more than one leaf.
static TextVec tied_names(Work *work, PatternNode *source) {
  Forest forest = forest_of(work, (NodeVec){&source, 1, 1});
  TextVec tied = {0};
  vec_each (Name, name, forest.names) {
    uint32_t leaves = 0;
    for (const NameUse *use = &forest.uses.items[name->first];;
         use = &forest.uses.items[use->next]) {
      leaves += use->node->is_leaf && use->node->symbol->record;
      if (!use->next)
        break;
    }
    if (leaves > 1)
      vec_push(work->arena, &tied, name->text);
  }
  return tied;
}

Variants variants_of(Work *work, PatternNode *source) {
  Variants variants = {.hash = tree_hash(source, (TextVec){0}), .tied = tied_names(work, source)};
  NodeVec forms = forms_of(&(Varier){work, variants.tied}, source);
  if (forms.count == 1)
    return variants;
  vec_each (PatternNode *, form, forms) {
    if (!trees_match(*form, source, variants.tied))
      vec_push(work->arena, &variants.others,
               (Variant){tree_keep(work->arena, *form), tree_hash(*form, (TextVec){0})});
  }
  return variants;
}
