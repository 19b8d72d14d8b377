#include "infer.h"

struct TypeProbe {
  Work work;
  PatternNode *root;
  uint32_t mode;
  NodeVec operators; // The `history` of a twin is the position of its parent here, from 1.
};

static PatternNode *make_twin(TypeProbe *probe, const PatternNode *node, uint32_t parent) {
  PatternNode *twin = node_copy(&probe->work, node);
  twin->history = parent;
  twin->types[0] = NULL;
  for (uint32_t i = 1; i < twin->type_count; i++)
    twin->types[i] = NULL;
  if (!twin->child_count)
    return twin;
  vec_push(probe->work.scratch, &probe->operators, twin);
  uint32_t own = probe->operators.count;
  for (uint32_t i = 0; i < twin->child_count; i++)
    twin->children[i] = make_twin(probe, node->children[i], own);
  return twin;
}

TypeProbe *type_probe_start(Arena *scratch, const Patterns *patterns, const Pattern *pattern) {
  TypeProbe *probe = arena_raw(scratch, sizeof *probe);
  probe->work = work_for(patterns->context, scratch, scratch, pattern->origin->record);
  probe->work.is_probe = true;
  probe->work.allows_impossible = true;
  probe->mode = pattern->mode;
  probe->operators = (NodeVec){0};
  probe->root = make_twin(probe, pattern->source, 0);
  infer_without_names(&probe->work, probe->root);
  return probe;
}

PatternNode *type_probe_root(const TypeProbe *probe) {
  return probe->root;
}

bool type_probe_learn(TypeProbe *probe, PatternNode *twin, const PatternNode *node,
                      uint32_t result) {
  const TypeSet *actual = node->types[result];
  if (actual->modes != 1 << DEFAULT_MODE)
    actual = type_store_single(probe->work.store, node_type(node, result, probe->mode));
  if (type_sets_agree(twin->types[result], actual))
    return false;
  twin->types[result] = actual;

  // The rest of the tree has settled, so the next round can change only the path to the root.
  bool progress = infer_one_node(&probe->work, twin);
  while (twin->history) {
    twin = probe->operators.items[twin->history - 1];
    progress |= infer_one_node(&probe->work, twin);
    if (!progress)
      break;
  }
  if (progress)
    infer_without_names(&probe->work, probe->root);
  return true;
}
