// Numbers the C++ that steps call: pattern predicates, node predicates, ComplexPatterns and
// SDNodeXForms. The most used get the lowest numbers, which have the shortest opcodes.
#include "table.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

static void count_use(MatcherTable *table, Map *map, const void *key) {
  map_insert(table->job->arena, map, map_key(key), NULL)->value.number++;
}

static void number_covered(MatcherTable *table, const Pattern *pattern, Out *text) {
  text->length = 0;
  tree_emit(text, table->types, pattern->source, pattern->mode);
  out_text(text, " -> ");
  tree_emit(text, table->types, pattern->origin->result, pattern->mode);
  if (record_loc(pattern->origin->record) == NO_LOC)
    diag_fatal(
        NO_LOC,
        "-instrument-coverage lists the place of each pattern, which this release's dump does not give; pass the .td file instead");
  bool is_new;
  TableEntry *entry =
      table_insert(table->job->arena, &table->covered, text->data, text->length, &is_new);
  if (is_new)
    entry->value.constant = pattern->origin->record;
  uint32_t index = (uint32_t)(entry - table->covered.entries.items);
  map_insert(table->job->arena, &table->coverage_indices, map_key(pattern), NULL)->value.number =
      index;
  if (index > UINT16_MAX && !table->release->matcher_has_wide_coverage)
    record_fatal(pattern->origin->record,
                 "-instrument-coverage cannot number more than %u patterns", index);
}

static void note_ending(MatcherTable *table, const Step *step, Out *text) {
  step->list->position = table->endings.count;
  vec_push(table->job->arena, &table->endings, step);
  if (table->has_coverage)
    number_covered(table, step->list->pattern, text);
}

// Counts, in the order of the table, the uses of each kind of step and of all that steps call.
static void survey(MatcherTable *table, const Matcher *matcher, bool has_label, Out *text) {
  bool has_enumerators = table->release->matcher_has_string_integers;
  for (uint32_t i = has_label; i < matcher->step_count; i++) {
    const Step *step = &matcher->steps[i];
    bool is_integer = step->kind == STEP_EMIT_ENUMERATOR && !has_enumerators;
    table->histogram[is_integer ? STEP_EMIT_INTEGER : step->kind]++;
    if (step->kind == STEP_CONDITION)
      count_use(table, &table->conditions, step->condition);
    else if (step->kind == STEP_PREDICATE)
      count_use(table, &table->predicates, step_fragment(step));
    else if (step->kind == STEP_COMPLEX)
      count_use(table, &table->complexes, node_complex(step->node));
    else if (step->kind == STEP_TRANSFORM)
      count_use(table, &table->transforms, step->transform);
    else if (step->kind == STEP_MORPH || step->kind == STEP_COMPLETE)
      note_ending(table, step, text);
  }
  table->histogram[matcher->branch] += matcher->arm_count != 0;
  for (uint32_t i = 0; i < matcher->arm_count; i++)
    matcher_prefetch(&matcher->arms[i]);
  for (uint32_t i = 0; i < matcher->arm_count; i++)
    survey(table, &matcher->arms[i], matcher->branch != STEP_SCOPE, text);
}

static bool used_more(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const MapEntry *)a)->value.number > ((const MapEntry *)b)->value.number;
}

// Turns a map's counts of uses into numbers.
static void number_entries(Arena *arena, Map *map, bool most_used_first) {
  Map uses = *map;
  *map = (Map){0};
  if (most_used_first)
    vec_sort_stable(arena, &uses.entries, used_more, NULL);
  for (uint32_t i = 0; i < uses.entries.count; i++)
    map_insert(arena, map, uses.entries.items[i].key, NULL)->value.number = i;
}

static bool fragment_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp((*(const Fragment *const *)a)->record->name,
                (*(const Fragment *const *)b)->record->name) < 0;
}

typedef struct CodeReading {
  const Job *job;
  const Fragment *fragment;
  const char *code;
} CodeReading;

static void read_code(void *context) {
  CodeReading *reading = context;
  reading->code =
      matcher_predicate_code(reading->job->arena, reading->job->release, reading->fragment);
}

// Returns the uses of each distinct piece of code, keyed by its PredicateCase.
static Map group_predicates(const MatcherTable *table) {
  Arena *arena = table->job->arena;
  Table by_code = {0};
  Map uses = {0};
  bool is_sound = true;
  vec_each (const MapEntry, entry, table->predicates.entries) {
    CodeReading reading = {table->job, entry_pointer(entry), ""};
    is_sound &= diag_try(read_code, &reading);
    MapValue *known = &table_insert_text(arena, &by_code, reading.code, NULL)->value;
    if (!known->pointer)
      known->pointer = arena_copy(arena, &(PredicateCase){reading.code}, sizeof(PredicateCase));
    PredicateCase *shared = known->pointer;
    vec_push(arena, &shared->fragments, reading.fragment);
    vec_sort(&shared->fragments, fragment_less, NULL);
    map_insert(arena, &uses, map_key(shared), NULL)->value.number += entry->value.number;
  }
  if (!is_sound)
    diag_stop();
  return uses;
}

static void check_byte(uint32_t number, const Record *record, const char *what) {
  if (number > UINT8_MAX)
    record_fatal(record, "the matcher table has room for %u %s, and '%s' is one more", number, what,
                 record->name);
}

static void number_predicates(MatcherTable *table) {
  Arena *arena = table->job->arena;
  Map uses = group_predicates(table);
  vec_sort_stable(arena, &uses.entries, used_more, NULL);
  vec_each (MapEntry, entry, uses.entries) {
    const PredicateCase *shared = entry_pointer(entry);
    PredicateCases *cases = &table->cases[shared->fragments.items[0]->uses_operands];
    check_byte(cases->count, shared->fragments.items[0]->record, "distinct node predicates");
    vec_push(arena, cases, *shared);
  }
  for (uint32_t kind = 0; kind < COUNT_OF(table->cases); kind++)
    for (uint32_t i = 0; i < table->cases[kind].count; i++)
      vec_each (const Fragment *, fragment, table->cases[kind].items[i].fragments) {
        const Fragment *first = table->cases[kind].items[i].fragments.items[0];
        if ((*fragment)->uses_operands != first->uses_operands)
          record_error((*fragment)->record,
                       "'%s' has the same code as '%s' and so shares its test, but only one of "
                       "them sets PredicateCodeUsesOperands",
                       (*fragment)->record->name, first->record->name);
        map_find(&table->predicates, map_key(*fragment))->value.number = i;
      }
}

static void number_callees(MatcherTable *table) {
  Arena *arena = table->job->arena;
  number_entries(arena, &table->conditions, true);
  number_entries(arena, &table->complexes, true);
  number_entries(arena, &table->transforms, false);
  number_predicates(table);
  if (table->conditions.entries.count > UINT16_MAX + 1)
    record_fatal(target_record(table->job->target),
                 "the matcher table has room for %u distinct lists of predicates", UINT16_MAX + 1);
  vec_each (MapEntry, entry, table->complexes.entries)
    check_byte((uint32_t)entry->value.number,
               ((const ComplexPattern *)entry_pointer(entry))->record, "ComplexPatterns");
  vec_each (MapEntry, entry, table->transforms.entries) {
    const PatternSymbol *transform = entry_pointer(entry);
    check_byte((uint32_t)entry->value.number, transform->record, "SDNodeXForms");
    transform_class(transform); // It must not fail once printing has begun.
  }
}

void matcher_number_callees(MatcherTable *table) {
  survey(table, &table->root, false, &(Out){.arena = table->job->arena});
  number_callees(table);
  if (diag_failed())
    diag_stop();
}
