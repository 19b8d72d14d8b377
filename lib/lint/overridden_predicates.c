// An outer `let` replaces a list rather than adding to it, whatever the def's classes put there.
#include "patterns.h"

// Whether the new list rules a discarded predicate out, or has a weaker form of it.
static bool is_deliberate(PredicateLogic *logic, const Record *lost, RecordList discarded,
                          RecordList kept) {
  vec_each (const Record *const, predicate, kept) {
    if (record_list_find(discarded, *predicate) < 0 &&
        logic_may_lack(logic, (RecordList){0}, *predicate) &&
        logic_implies(logic, (RecordList){&lost, 1}, (RecordList){predicate, 1}))
      return true;
  }
  return logic_excludes(logic, kept, (RecordList){&lost, 1});
}

static RecordVec find_lost(const Lint *lint, PredicateLogic *logic, const Value *old_list,
                           const Value *new_list) {
  RecordVec discarded = lint_predicates_in(lint->arena, old_list);
  RecordVec kept = lint_predicates_in(lint->arena, new_list);
  RecordVec unmet = lint_unmet(lint, logic, record_list_of(kept), old_list), lost = {0};
  vec_each (const Record *, predicate, unmet)
    if (!is_deliberate(logic, *predicate, record_list_of(discarded), record_list_of(kept)))
      vec_push(lint->arena, &lost, *predicate);
  return lost;
}

void lint_overridden_predicates(Lint *lint) {
  const Records *records = lint->target->records;
  if (!records_know(records, RECORDS_OVERRIDES))
    return;
  PredicateLogic *logic = logic_create(lint->target, lint->arena);
  Table answers = {0}; // From the two lists to a RecordVec.
  OverrideVec overrides = records_overrides(records);
  vec_each (const Override, override, overrides) {
    // Some targets join several lists into `Predicates`, so that is where a loss shows.
    const Value *lists[] = {override->discarded, record_find(override->record, "Predicates")};
    if (override->record->is_class ||
        (!record_is(override->record, "Instruction") && !record_is(override->record, "Pattern")))
      continue;
    MapValue *known =
        &table_insert(lint->arena, &answers, (void *)lists, sizeof lists, NULL)->value;
    if (!known->pointer) {
      RecordVec found = find_lost(lint, logic, lists[0], lists[1]);
      known->pointer = arena_copy(lint->arena, &found, sizeof found);
    }
    RecordList lost = record_list_of(*(RecordVec *)known->pointer);
    if (!lost.count || !lint_is_news(lint, override->record))
      continue;
    record_warning("overridden-predicates", override->record,
                   "an outer 'let %s' discards %s, which this def had asked for; list it there too",
                   override->field, lint_names(lint, lost));
    diag_note(override->let_loc, "this replaces the list rather than adding to it");
  }
}
