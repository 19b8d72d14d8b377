// Tells which types a matcher must test. The probe has a twin of the source that starts with no
// types, and infers what matching the opcodes alone establishes. For `(add GPR:$a, GPR:$b)` in a
// target with i32 and i64 that is little, so the root needs a test. Once the twin has learnt that
// the root is i32, SDTCisSameAs makes both operands i32, and they need none.
//
// Each type that is learnt changes few nodes, so a round of inference visits only those operators
// next to which something has changed. The outcome is that of visiting them all.
#include "infer.h"

// An operator of the twin with its childless operands, whose constraints are applied together.
typedef struct Cluster {
  PatternNode *node;
  uint32_t parent; // The cluster of the node's parent; the root has its own.
  bool relates;    // Some constraint ties two of its types together.
  bool is_due;     // Applying its constraints may narrow something.
} Cluster;

struct TypeProbe {
  Work work;
  uint32_t mode;
  Vec(Cluster) clusters; // Operands before their operators, so the root is last.
};

static void add_cluster(TypeProbe *probe, PatternNode *twin) {
  twin->cluster = probe->clusters.count;
  // An intrinsic gives each operand a fixed type.
  bool relates = !twin->symbol->intrinsic;
  for (uint32_t i = 0; i < twin->child_count; i++) {
    PatternNode *child = twin->children[i];
    if (child->child_count)
      probe->clusters.items[child->cluster].parent = twin->cluster;
    else
      child->cluster = twin->cluster;
    relates |= child->type_count > 1;
  }
  vec_push(probe->work.scratch, &probe->clusters, (Cluster){twin, twin->cluster, relates, true});
}

static PatternNode *make_twin(TypeProbe *probe, const PatternNode *node) {
  PatternNode *twin = node_copy_untyped(&probe->work, node);
  for (uint32_t i = 0; i < twin->child_count; i++)
    twin->children[i] = make_twin(probe, node->children[i]);
  if (twin->child_count)
    add_cluster(probe, twin);
  return twin;
}

// Constraints that relate nothing need to be applied only once.
static void wake(TypeProbe *probe, uint32_t index) {
  Cluster *cluster = &probe->clusters.items[index];
  cluster->is_due |= cluster->relates;
}

static bool apply_cluster(TypeProbe *probe, Cluster *cluster) {
  PatternNode *node = cluster->node;
  const TypeSet *before = node->types[0];
  cluster->is_due = false;
  if (!infer_cluster(&probe->work, node))
    return false;
  for (uint32_t i = 0; i < node->child_count; i++)
    wake(probe, node->children[i]->cluster);
  wake(probe, node->cluster);
  if (node->types[0] != before || node->type_count > 1)
    wake(probe, cluster->parent);
  return true;
}

static void settle(TypeProbe *probe) {
  uint32_t rounds = 0;
  for (bool progress = true; progress; infer_count_round(&probe->work, &rounds)) {
    progress = false;
    vec_each (Cluster, cluster, probe->clusters)
      progress |= cluster->is_due && apply_cluster(probe, cluster);
  }
}

TypeProbe *type_probe_start(Arena *scratch, const Patterns *patterns, const Pattern *pattern) {
  TypeProbe *probe = arena_raw(scratch, sizeof *probe);
  *probe = (TypeProbe){work_for(patterns->context, scratch, scratch, pattern->origin->record),
                       pattern->mode};
  probe->work.is_probe = true;
  probe->work.allows_impossible = true;
  vec_reserve(scratch, &probe->clusters, 16);
  PatternNode *root = make_twin(probe, pattern->source);
  if (!root->child_count)
    add_cluster(probe, root);
  settle(probe);
  return probe;
}

PatternNode *type_probe_root(const TypeProbe *probe) {
  return vec_last(probe->clusters).node;
}

bool type_probe_learn(TypeProbe *probe, PatternNode *twin, const PatternNode *node,
                      uint32_t result) {
  const TypeSet *actual = node->types[result];
  if (actual->modes != 1 << DEFAULT_MODE)
    actual = type_store_single(probe->work.store, node_type(node, result, probe->mode));
  if (type_sets_agree(twin->types[result], actual))
    return false;
  twin->types[result] = actual;
  wake(probe, twin->cluster);
  if (twin->child_count)
    wake(probe, probe->clusters.items[twin->cluster].parent);
  settle(probe);
  return true;
}
