// Imports every pattern, on the pool's threads.
#include "importer.h"

#include "ctblgen/support/template.h"

static const struct {
  const char *cause, *remedy;
} reasons[SKIP_REASON_COUNT] = {
#define REASON(name, cause, remedy) [SKIP_##name] = {cause, remedy},
#include "ctblgen/gen/skip_reasons.def"
#undef REASON
};

const char *skip_cause(Arena *arena, Skip skip) {
  Out out = {.arena = arena};
  out_template(&out, reasons[skip.reason].cause, "X", skip.subject);
  return out_string(&out);
}

const char *skip_remedy(SkipReason reason) {
  return reasons[reason].remedy;
}

bool skip(Import *import, SkipReason reason, const char *subject) {
  import->skip = (Skip){reason, subject};
  return false;
}

bool skip_node(Import *import, SkipReason reason, const PatternNode *node) {
  if (node->symbol->intrinsic)
    return skip(import, reason, node->symbol->intrinsic->record->name);
  if (node->symbol->record && (reason != SKIP_CLASS || !node->is_leaf))
    return skip(import, reason, node->symbol->record->name);
  Out text = {.arena = import->arena};
  tree_describe(&text, node);
  return skip(import, reason, out_string(&text));
}

GiType import_low_level_type(Import *import, Mvt type) {
  const ValueTypes *types = import->importer->types;
  GiType low_level = gi_value_type(types, type);
  if (!low_level)
    skip(import, SKIP_TYPE, type == MVT_INVALID ? "of a result" : types->items[type].name);
  return low_level;
}

static bool has_bfloat(const Importer *importer, const PatternNode *node, uint32_t mode) {
  for (uint32_t i = 0; i < node->type_count; i++)
    if (importer->types->items[node_type(node, i, mode)].scalar == importer->bfloat)
      return true;
  for (uint32_t i = 0; i < node->child_count; i++)
    if (has_bfloat(importer, node->children[i], mode))
      return true;
  return false;
}

static bool is_left_out(const Importer *importer, const Pattern *pattern) {
  const PatternOrigin *origin = pattern->origin;
  if (importer->release->gi_patterns_can_opt_out && !origin->is_instruction &&
      record_bool(origin->record, "GISelShouldIgnore"))
    return true;
  return importer->release->gi_ignores_bfloat && importer->bfloat != MVT_INVALID &&
         has_bfloat(importer, pattern->source, pattern->mode);
}

typedef struct Loop {
  Importer *importer;
  const GiTable *table;
  Imported *imported;
} Loop;

static void import_item(void *context, uint32_t index, Worker *worker) {
  const Loop *loop = context;
  const Pattern *pattern = &loop->importer->patterns->all.items[index];
  Imported *imported = &loop->imported[index];
  imported->is_left_out = is_left_out(loop->importer, pattern);
  if (imported->is_left_out)
    return;
  Import import = {loop->importer, worker->arena, worker->scratch, pattern,
                   gi_draft(worker->scratch, loop->importer->steps)};
  if (!import_allows_root(&import, pattern->origin->result) ||
      !import_allows_root(&import, pattern->source) || !import_source(&import) ||
      !import_result(&import)) {
    imported->skip = import.skip;
  } else {
    imported->rule = gi_finish(worker->arena, loop->table, import.draft);
    gi_rule_set_source(imported->rule, pattern->origin->record, pattern, pattern->complexity);
  }
}

Imported *import_patterns(Importer *importer, const GiTable *table, Arena *arena) {
  uint32_t count = importer->patterns->all.count;
  Loop loop = {importer, table, arena_array(arena, Imported, count)};
  if (!pool_for(importer->target->pool, count, import_item, &loop))
    diag_stop();
  return loop.imported;
}

Skip *global_isel_skips(Target *target, Arena *arena) {
  Importer *importer = importer_create(target, arena);
  GiTable table = {
      .target = target, .arena = arena, .steps = importer->steps, .is_optimized = true};
  const Imported *imported = import_patterns(importer, &table, arena);
  Skip *skips = arena_array(arena, Skip, importer->patterns->all.count);
  for (uint32_t i = 0; i < importer->patterns->all.count; i++) {
    skips[i] = imported[i].skip;
    if (imported[i].rule)
      gi_table_add(&table, imported[i].rule, NULL, i);
  }
  gi_table_arrange(&table);
  return skips;
}
