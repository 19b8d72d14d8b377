// A transform runs where a result names it, or names a leaf that carries it. Naming that leaf in
// the source alone does nothing, which is the usual way to lose one.
#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"
#include "patterns.h"

// The def that a fragment carries if it has no transform.
static const char no_transform[] = "NOOP_SDNodeXForm";

static void mark_applied(uint64_t *used, const PatternNode *node) {
  if (node->symbol->kind == SYMBOL_TRANSFORM)
    bitset_add(used, node->symbol->record->id);
  for (uint32_t i = 0; i < node->child_count; i++)
    mark_applied(used, node->children[i]);
}

// Marks the defs that a written result mentions, and those that its fragments do.
static void mark_mentioned(uint64_t *used, const Value *value) {
  const Record *def = value_record(value);
  const Dag *dag = value_dag(value);
  const List *list = value_list(value);
  if (def && !bitset_has(used, def->id)) {
    bitset_add(used, def->id);
    mark_mentioned(used, record_find(def, "OperandTransform"));
    mark_mentioned(used, record_find(def, "Fragments"));
  }
  if (dag)
    mark_mentioned(used, dag->op);
  for (uint32_t i = 0; dag && i < dag->count; i++)
    mark_mentioned(used, dag->items[i].value);
  for (uint32_t i = 0; list && i < list->count; i++)
    mark_mentioned(used, list->items[i]);
}

static uint64_t *find_used(const Lint *lint) {
  const Records *records = lint->target->records;
  uint64_t *used = bitset_new(lint->arena, bitset_words(records_id_limit(records)));
  // Results as written count too, since a disabled pattern is no reason to delete a transform.
  static const char *const users[][2] = {{"Pattern", "ResultInstrs"},
                                         {"OperandWithDefaultOps", "DefaultOps"},
                                         {"GISDNodeXFormEquiv", "SelDAGEquivalent"}};
  for (size_t i = 0; i < COUNT_OF(users); i++) {
    RecordList defs = records_derived(records, users[i][0]);
    vec_each (const Record *const, def, defs)
      mark_mentioned(used, record_find(*def, users[i][1]));
  }
  vec_each (const Pattern, pattern, lint->patterns->all)
    if (pattern->origin->is_instruction && !pattern->is_variant)
      mark_applied(used, pattern->origin->result);
  return used;
}

static void report(const Lint *lint, const Record *transform) {
  record_warning("unused-transform", transform, "no pattern's result applies the transform '%s'",
                 transform->name);
  RecordList fragments = records_derived(lint->target->records, "PatFrags");
  vec_each (const Record *const, fragment, fragments)
    if (record_find(*fragment, "OperandTransform") == &transform->value) {
      diag_note(record_loc(*fragment),
                "'%s' carries it, but it only runs where a result says '%s:$name'",
                (*fragment)->name, (*fragment)->name);
      return;
    }
}

void lint_unused_transforms(Lint *lint) {
  const uint64_t *used = find_used(lint);
  RecordList transforms = records_derived(lint->target->records, "SDNodeXForm");
  // A class or a loop may make a family of transforms, which has its use if any one does.
  Map used_places = {0};
  vec_each (const Record *const, transform, transforms)
    if (bitset_has(used, (*transform)->id))
      map_insert(lint->arena, &used_places, record_loc(*transform), NULL);
  vec_each (const Record *const, transform, transforms)
    if (!map_find(&used_places, record_loc(*transform)) &&
        !text_equal((*transform)->name, no_transform) && lint_is_news(lint, *transform))
      report(lint, *transform);
}
