#include "table.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

static void count_use(MatcherTable *table, Map *map, const void *key) {
  map_insert(table->job->arena, map, map_key(key), NULL)->value.number++;
}

static void number_covered(MatcherTable *table, StepList *list, Out *text) {
  const Pattern *pattern = list->pattern;
  text->length = 0;
  tree_emit(text, table->types, pattern->source, pattern->mode);
  out_text(text, " -> ");
  tree_emit(text, table->types, pattern->origin->result, pattern->mode);
  bool is_new;
  TableEntry *entry =
      table_insert(table->job->arena, &table->covered, text->data, text->length, &is_new);
  if (is_new)
    entry->value.constant = pattern->origin->record;
  list->coverage = (uint32_t)(entry - table->covered.entries.items);
  if (list->coverage > low_mask(8 * table->job->release->matcher_coverage_bytes))
    record_fatal(pattern->origin->record,
                 "-instrument-coverage cannot number more than %u patterns", list->coverage);
}

// Counts, in the order of the table, the uses of each kind of step and of all that steps call.
static void survey(MatcherTable *table, const Matcher *matcher, bool has_label, Out *text) {
  bool has_enumerators = table->job->release->matcher_has_string_integers;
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
    else if (table->has_coverage && (step->kind == STEP_MORPH || step->kind == STEP_COMPLETE))
      number_covered(table, step->list, text);
  }
  table->histogram[matcher->branch] += matcher->arm_count != 0;
  for (uint32_t i = 0; i < matcher->arm_count; i++)
    survey(table, &matcher->arms[i], matcher->branch != STEP_SCOPE, text);
}

static bool used_more(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const MapEntry *)a)->value.number > ((const MapEntry *)b)->value.number;
}

// Turns a map's counts of uses into numbers. The lowest numbers have the shortest opcodes.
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

const char *step_flags_suffix(const Release *release, const Step *step) {
  const StepList *list = step->list;
  if (list->type_count >= SHORT_RESULTS)
    return NULL;
  if (list->flags == NODE_CHAIN)
    return "Chain";
  if (!list->type_count && !release->matcher_shortens_void_nodes)
    return NULL;
  if (!list->flags)
    return "None";
  if (step->kind != STEP_MORPH)
    return NULL;
  return list->flags == NODE_GLUE_INPUT    ? "GlueInput"
         : list->flags == NODE_GLUE_OUTPUT ? "GlueOutput"
                                           : NULL;
}

static uint32_t type_size(const MatcherTable *table, Mvt type) {
  return table->job->release->matcher_has_wide_types ? vbr_size(type) : 1;
}

// The bytes of a type that the opcode stands for if it has a `width`.
static uint32_t type_size_unless(const MatcherTable *table, Mvt type, uint32_t width) {
  return width ? 0 : type_size(table, type);
}

static uint32_t signed_size(const MatcherTable *table, int64_t value) {
  return table->job->release->matcher_uses_sleb ? sleb_size(value) : vbr_size(rotate_sign(value));
}

// The bytes of a COMPLETE, EMIT_NODE or MORPH step.
static uint32_t list_step_size(const MatcherTable *table, const Step *step) {
  const StepList *list = step->list;
  // llvm-tblgen counts 3 bytes for a coverage step even where it writes 5.
  uint32_t size = 2 + (table->has_coverage && step->kind != STEP_EMIT_NODE ? 3 : 0);
  for (uint32_t i = 0; i < list->slot_count; i++)
    size += vbr_size(list->items[i]);
  if (step->kind == STEP_COMPLETE)
    return size;
  for (uint32_t i = 0; i < list->type_count; i++)
    size += type_size(table, list->items[list->slot_count + i]);
  return size + 2 + list->captures_symbol + (list->type_count >= SHORT_RESULTS) +
         !step_flags_suffix(table->job->release, step);
}

// The bytes of an opcode and a number that may be part of it.
static uint32_t numbered_size(uint32_t number) {
  return 1U + (number >= SHORT_FORMS) + (number > UINT8_MAX);
}

uint32_t step_size(const MatcherTable *table, const Step *step) {
  const ValueTypes *types = table->types;
  switch (step->kind) {
  case STEP_MOVE_CHILD:
  case STEP_MOVE_SIBLING:
  case STEP_CONVERT:
    return numbered_size(step->place);
  case STEP_SAME:
  case STEP_CHILD_SAME:
  case STEP_COND_CODE:
  case STEP_CHILD_COND_CODE:
    return 2;
  case STEP_OPCODE:
  case STEP_TRANSFORM:
    return 3;
  case STEP_CONDITION:
    return numbered_size(number_in(&table->conditions, step->condition));
  case STEP_PREDICATE:
    return step->extra ? 3U + step->list->slot_count
                       : numbered_size(number_in(&table->predicates, step->fragment));
  case STEP_COMPLEX:
    return 1 + numbered_size(number_in(&table->complexes, node_complex(step->node)));
  case STEP_TYPE:
  case STEP_CHILD_TYPE:
    return step->extra ? 2 + type_size(table, step->type)
                       : 1 + type_size_unless(table, step->type, word_width(types, step->type));
  case STEP_VALUE_TYPE:
    return 1 + type_size(table, step->type);
  case STEP_INTEGER:
  case STEP_CHILD_INTEGER:
    return 1 + signed_size(table, step->value);
  case STEP_AND_MASK:
  case STEP_OR_MASK:
    return 1 + vbr_size((uint64_t)step->value);
  case STEP_EMIT_INTEGER:
    return 1 + type_size_unless(table, step->type, integer_width(types, step->type)) +
           signed_size(table, step->value);
  case STEP_EMIT_ENUMERATOR:
    return 1 + (is_short_enumerator(table->job->release, step) ? 1 : sleb_size(step->extra));
  case STEP_EMIT_REGISTER:
    return is_wide_register(step->reg)
               ? 3 + type_size(table, step->type)
               : 2 + type_size_unless(table, step->type, word_width(types, step->type));
  case STEP_MERGE_CHAINS:
    return is_short_merge(step->list) ? 1 : 2U + step->list->slot_count;
  case STEP_COPY_TO_REGISTER:
    return is_wide_register(step->reg) ? 4 : 1 + numbered_size(step->place);
  case STEP_EMIT_NODE:
  case STEP_MORPH:
  case STEP_COMPLETE:
    return list_step_size(table, step);
  default:
    return 1;
  }
}

uint32_t matcher_arm_head_size(const MatcherTable *table, const Matcher *branch,
                               const Matcher *arm) {
  return vbr_size(arm->size) + (branch->branch == STEP_SWITCH_OPCODE ? 2
                                : branch->branch == STEP_SWITCH_TYPE
                                    ? type_size(table, arm->steps->type)
                                    : 0);
}

static void measure(const MatcherTable *table, Matcher *matcher, bool has_label) {
  uint32_t size =
      matcher->arm_count ? 2 : 0; // The opcode of the branch, and the zero that ends it.
  for (uint32_t i = has_label; i < matcher->step_count; i++)
    size += step_size(table, &matcher->steps[i]);
  for (Matcher *arm = matcher->arms; arm < matcher->arms + matcher->arm_count; arm++) {
    measure(table, arm, matcher->branch != STEP_SCOPE);
    size += matcher_arm_head_size(table, matcher, arm) + arm->size;
  }
  matcher->size = size;
}

void matcher_lay_out(MatcherTable *table) {
  survey(table, &table->root, false, &(Out){.arena = table->job->arena});
  number_callees(table);
  if (diag_failed())
    diag_stop();
  measure(table, &table->root, false);
}
