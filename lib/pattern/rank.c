#include "ctblgen/pattern/rank.h"

#include "ctblgen/support/sort.h"

static RankedPattern rank_pattern(const ValueTypes *types, const Pattern *pattern) {
  RankedPattern ranked = {.complexity = pattern->complexity,
                          .cost = pattern->origin->cost,
                          .code_size = pattern->origin->code_size,
                          .pattern = pattern};
  if (pattern->source->type_count) {
    const ValueType *type = &types->items[node_type(pattern->source, 0, pattern->mode)];
    ranked.type_group = 2U * type->is_vector + type->is_float;
  }
  return ranked;
}

// The first three fields of a rank as one number. The limit on nodes keeps a cost within 30 bits.
static uint64_t leading_key(const RankedPattern *ranked) {
  uint64_t simplicity = (uint64_t)((int64_t)INT32_MAX - ranked->complexity);
  return (uint64_t)ranked->type_group << 62 | simplicity << 30 | ranked->cost;
}

// Two stable sorts: by the last tie-break, and then by all that comes before it.
static void *build(void *target, Arena *arena) {
  const Patterns *patterns = target_patterns(target);
  const ValueTypes *types = target_value_types(target);
  uint32_t count = patterns->all.count;
  Arena *scratch = arena_create(arena);
  RankedPattern *unsorted = arena_raw(scratch, count * sizeof *unsorted);
  SortKey *keys = arena_raw(scratch, count * sizeof *keys);
  SortKey *spare = arena_raw(scratch, (count / 2 + 1) * sizeof *spare);
  for (uint32_t i = 0; i < count; i++) {
    unsorted[i] = rank_pattern(types, &patterns->all.items[i]);
    keys[i] = (SortKey){patterns->all.items[i].order, .index = i};
  }
  sort_by_key(keys, spare, count);
  for (uint32_t i = 0; i < count; i++) {
    const RankedPattern *ranked = &unsorted[keys[i].index];
    keys[i] = (SortKey){leading_key(ranked), ranked->code_size, keys[i].index};
  }
  sort_by_key(keys, spare, count);

  RankedPatterns *all = arena_new(arena, RankedPatterns);
  vec_reserve(arena, all, count);
  for (uint32_t i = 0; i < count; i++)
    vec_push(arena, all, unsorted[keys[i].index]);
  arena_reset(scratch);
  return all;
}

const RankedPatterns *target_ranked_patterns(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}

const char *pattern_text(Arena *arena, const Pattern *pattern) {
  Out text = {.arena = arena};
  tree_describe(&text, pattern->source);
  out_text(&text, " -> ");
  tree_describe(&text, pattern->origin->result);
  return out_string(&text);
}
