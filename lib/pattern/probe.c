#include "infer.h"

struct TypeProbe {
  Work work;
  PatternNode *root;
  uint32_t mode;
};

static void forget_types(PatternNode *node) {
  for (uint32_t i = 0; i < MAX(node->type_count, 1); i++)
    node->types[i] = NULL;
  for (uint32_t i = 0; i < node->child_count; i++)
    forget_types(node->children[i]);
}

TypeProbe *type_probe_start(Arena *scratch, const Patterns *patterns, const Pattern *pattern) {
  TypeProbe *probe = arena_raw(scratch, sizeof *probe);
  probe->work = work_for(patterns->context, scratch, scratch, pattern->origin->record);
  probe->work.is_probe = true;
  probe->work.allows_impossible = true;
  probe->mode = pattern->mode;
  probe->root = tree_copy(&probe->work, pattern->source);
  forget_types(probe->root);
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
  infer_without_names(&probe->work, probe->root);
  return true;
}
