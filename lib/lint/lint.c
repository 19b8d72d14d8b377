// -lint: runs every check. The driver decides which warnings to show, and how.
#include "ctblgen/gen/generator.h"
#include "ctblgen/lint/schedule.h"
#include "patterns.h"

static void (*const pattern_checks[])(Lint *) = {
    lint_dead_patterns,        lint_missing_predicates, lint_overridden_predicates,
    lint_truncated_immediates, lint_unused_transforms,
};

static void (*const schedule_checks[])(Target *, Arena *) = {
    lint_feature_cycle,
    lint_unpacketizable,
    lint_unit_clash,
    lint_unscheduled,
};

bool lint_is_news(Lint *lint, const Record *def) {
  const LocChain *outermost = def->locs;
  while (outermost && outermost->next)
    outermost = outermost->next;
  bool is_new;
  map_insert(lint->arena, &lint->reported,
             (uint64_t)record_loc(def) << 32 | (outermost ? outermost->loc : def->id), &is_new);
  return is_new;
}

const char *lint_names(const Lint *lint, RecordList defs) {
  Out text = {.arena = lint->arena};
  bool is_first = true;
  vec_each (const Record *const, def, defs) {
    out_separator(&text, &is_first, ", ");
    // The name of an anonymous predicate would tell nothing.
    const char *code = (*def)->is_anonymous ? record_optional_text(*def, "CondString") : NULL;
    out_printf(&text, code ? "\"%s\"" : "%s", code ? code : (*def)->name);
  }
  return out_string(&text);
}

RecordVec lint_predicates_in(Arena *arena, const Value *value) {
  RecordVec found = {0};
  const List *list = value_list(value);
  for (uint32_t i = 0; list && i < list->count; i++) {
    const Record *def = value_record(list->items[i]);
    if (record_is(def, "Predicate") && record_list_find(record_list_of(found), def) < 0)
      vec_push(arena, &found, def);
  }
  return found;
}

RecordVec lint_unmet(const Lint *lint, PredicateLogic *logic, RecordList given,
                     const Value *needed) {
  RecordVec all = lint_predicates_in(lint->arena, needed), unmet = {0};
  vec_each (const Record *, predicate, all)
    if (logic_may_lack(logic, given, *predicate))
      vec_push(lint->arena, &unmet, *predicate);
  return unmet;
}

static void run_pattern_check(void *target, uint32_t index, Worker *worker) {
  pattern_checks[index](&(Lint){target, worker->scratch, target_patterns(target)});
}

static void run_schedule_check(void *target, uint32_t index, Worker *worker) {
  schedule_checks[index](target, worker->scratch);
}

static void run_family(void *context, uint32_t index, Worker *worker) {
  (void)worker;
  Target *target = context;
  if (index == 1) {
    pool_for(target->pool, COUNT_OF(schedule_checks), run_schedule_check, target);
  } else if (records_derived(target->records, "RegisterClass").count) {
    // Without register classes, a description is one of processors alone. Otherwise its patterns
    // are built here, so that their own diagnostics come first.
    target_patterns(target);
    pool_for(target->pool, COUNT_OF(pattern_checks), run_pattern_check, target);
  }
}

static void run(Job *job) {
  target_record(job->target);
  pool_for(job->target->pool, 2, run_family, job->target);
}

const Generator lint_generator = {
    .name = "lint",
    .help = "Warn about likely mistakes in the description",
    .run = run,
    .wants = RECORDS_ORDER | RECORDS_OVERRIDES,
    .is_own = true,
};
