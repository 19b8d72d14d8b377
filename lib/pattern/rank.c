#include "ctblgen/pattern/rank.h"

#include "ctblgen/support/sort.h"

enum { CUSTOM_INSERTER_COST = 10 };

static void add_costs(RankedPattern *ranked, const PatternNode *node) {
  if (node->is_leaf)
    return;
  if (node->symbol->kind == SYMBOL_INSTRUCTION) {
    const Instruction *instruction = node->symbol->form->instruction;
    ranked->cost += 1 + (instruction_has(instruction, CUSTOM_INSERTER) ? CUSTOM_INSERTER_COST : 0);
    ranked->code_size += node->symbol->form->code_size;
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    add_costs(ranked, node->children[i]);
}

static RankedPattern rank_pattern(const ValueTypes *types, const Pattern *pattern) {
  RankedPattern ranked = {.complexity = pattern->complexity, .pattern = pattern};
  if (pattern->source->type_count) {
    const ValueType *type = &types->items[node_type(pattern->source, 0, pattern->mode)];
    ranked.type_group = 2U * type->is_vector + type->is_float;
  }
  add_costs(&ranked, pattern->origin->result);
  return ranked;
}

static bool tried_earlier(const void *first, const void *second, void *unused) {
  (void)unused;
  const RankedPattern *a = first, *b = second;
  if (a->type_group != b->type_group)
    return a->type_group < b->type_group;
  if (a->complexity != b->complexity)
    return a->complexity > b->complexity;
  if (a->cost != b->cost)
    return a->cost < b->cost;
  if (a->code_size != b->code_size)
    return a->code_size < b->code_size;
  return a->pattern->order < b->pattern->order;
}

static void *build(void *target, Arena *arena) {
  const Patterns *patterns = target_patterns(target);
  const ValueTypes *types = target_value_types(target);
  RankedPatterns *all = arena_new(arena, RankedPatterns);
  vec_reserve(arena, all, patterns->all.count);
  vec_each (const Pattern, pattern, patterns->all)
    vec_push(arena, all, rank_pattern(types, pattern));
  Arena *scratch = arena_create(arena);
  vec_sort_stable(scratch, all, tried_earlier, NULL);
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
