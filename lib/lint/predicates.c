// The two ways in which a pattern or an instruction ends up with fewer predicates than it needs.
#include "ctblgen/support/text.h"
#include "patterns.h"

// The Predicate defs in a value, if it is a list.
static RecordVec predicates_in(Arena *arena, const Value *value) {
  RecordVec found = {0};
  const List *list = value_list(value);
  for (uint32_t i = 0; list && i < list->count; i++)
    if (record_is(value_record(list->items[i]), "Predicate"))
      vec_push(arena, &found, value_record(list->items[i]));
  return found;
}

typedef struct Checker {
  Lint *lint;
  PredicateLogic *logic;
  const Modes *modes;
  Table answers; // From a Question to a RecordVec.
} Checker;

typedef struct Question {
  const Value *given, *needed; // Lists of predicates.
  uint64_t mode;               // A hardware mode whose predicates are given too.
} Question;

// Those of the needed predicates that may fail while the given ones hold.
static RecordList find_unmet(Checker *checker, Question question) {
  Arena *arena = checker->lint->arena;
  MapValue *known =
      &table_insert(arena, &checker->answers, &question, sizeof question, NULL)->value;
  if (!known->pointer) {
    RecordVec *unmet = known->pointer = arena_new(arena, RecordVec);
    RecordVec given = predicates_in(arena, question.given);
    RecordVec needed = predicates_in(arena, question.needed);
    RecordList of_mode = checker->modes->items[question.mode].predicates;
    vec_append(arena, &given, of_mode.items, of_mode.count);
    vec_each (const Record *, predicate, needed)
      if (record_list_find(record_list_of(*unmet), *predicate) < 0 &&
          logic_may_lack(checker->logic, record_list_of(given), *predicate))
        vec_push(arena, unmet, *predicate);
  }
  return record_list_of(*(RecordVec *)known->pointer);
}

static Checker start_checker(Lint *lint) {
  return (Checker){lint, logic_create(lint->target, lint->arena), target_modes(lint->target)};
}

static void report_missing(Lint *lint, const Pattern *pattern, const Record *instruction,
                           RecordList unmet) {
  const char *given = pattern->predicates.count
                          ? text_format(lint->arena, "which does not follow from the pattern's %s",
                                        lint_names(lint, pattern->predicates))
                          : "but the pattern has no predicates";
  record_warning("missing-predicate", pattern->origin->record,
                 "this pattern emits %s, which requires %s, %s", instruction->name,
                 lint_names(lint, unmet), given);
  diag_note(record_loc(instruction), "%s is defined here", instruction->name);
}

static void check_result(Checker *checker, const Pattern *pattern, const PatternNode *node) {
  if (node->symbol->kind == SYMBOL_INSTRUCTION) {
    const Record *instruction = node->symbol->record;
    Question question = {&pattern->origin->predicate_list->value,
                         record_find(instruction, "Predicates"), pattern->mode};
    RecordList unmet =
        question.given == question.needed ? (RecordList){0} : find_unmet(checker, question);
    if (unmet.count && lint_is_news(checker->lint, pattern->origin->record))
      report_missing(checker->lint, pattern, instruction, unmet);
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    check_result(checker, pattern, node->children[i]);
}

void lint_missing_predicates(Lint *lint) {
  Checker checker = start_checker(lint);
  vec_each (const Pattern, pattern, lint->patterns->all)
    if (!pattern->is_variant && !pattern->origin->is_instruction)
      check_result(&checker, pattern, pattern->origin->result);
}

void lint_overridden_predicates(Lint *lint) {
  const Records *records = lint->target->records;
  if (!records_know(records, RECORDS_OVERRIDES))
    return;
  Checker checker = start_checker(lint);
  OverrideVec overrides = records_overrides(records);
  vec_each (const Override, override, overrides) {
    // Some targets join several lists into `Predicates`, so that is where a loss shows.
    const Value *kept = record_find(override->record, "Predicates");
    if (!kept ||
        !(record_is(override->record, "Instruction") || record_is(override->record, "Pattern")))
      continue;
    RecordList lost = find_unmet(&checker, (Question){kept, override->discarded});
    if (!lost.count || !lint_is_news(lint, override->record))
      continue;
    record_warning("overridden-predicates", override->record,
                   "an outer 'let %s' discards %s, which this def's classes require",
                   override->field, lint_names(lint, lost));
    diag_note(override->let_loc, "this replaces the list rather than adding to it");
  }
}
