#include "ctblgen/target/sched_checks.h"

#include "ctblgen/target/machine_models.h"
#include "ctblgen/target/sched_coverage.h"
#include "ctblgen/target/sti_predicates.h"

typedef struct Checker {
  Target *target;
  Arena *arena;
} Checker;

static void check_complete(void *context) {
  const Checker *checker = context;
  sched_check_complete(checker->arena, checker->target);
}

static void check_machines(void *context) {
  machine_models_check(((const Checker *)context)->target);
}

static void check_functions(void *context) {
  const Checker *checker = context;
  sched_sort_by_unique(checker->arena, records_derived(checker->target->records, "TIIPredicate"),
                       "FunctionName", "TIIPredicate");
  target_sti_functions(checker->target);
}

// A record that describes the model, or NULL.
static const Record *find_part(const Records *records, const Record *model) {
  static const char *const classes[] = {"ProcResourceUnits", "ProcWriteResources",
                                        "ProcReadAdvance",   "InstRW",
                                        "SchedAlias",        "STIPredicate"};
  for (size_t i = 0; i < COUNT_OF(classes); i++) {
    RecordList parts = records_derived(records, classes[i]);
    vec_each (const Record *const, part, parts)
      if (record_optional_def(*part, "SchedModel") == model)
        return *part;
  }
  return NULL;
}

static void warn_of_unused_models(void *context) {
  Target *target = ((const Checker *)context)->target;
  RecordList models = records_derived(target->records, "SchedMachineModel");
  vec_each (const Record *const, model, models) {
    if (map_find(&target_processors(target)->by_record, map_key(*model)))
      continue;
    const Record *part = find_part(target->records, *model);
    if (!part)
      continue;
    record_warning("unused-model", *model,
                   "no processor uses the scheduling model '%s', so its data is left out; "
                   "llvm-tblgen may crash on it",
                   (*model)->name);
    record_note(part, "this belongs to it");
  }
}

static void *check(void *target, Arena *arena) {
  static void (*const parts[])(void *checker) = {check_complete, check_machines, check_functions,
                                                 warn_of_unused_models};
  bool is_sound = true;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    is_sound &= diag_try(parts[i], &(Checker){target, arena});
  if (!is_sound)
    diag_stop();
  return target;
}

void sched_check(Target *target) {
  static const char key;
  pool_once(target->pool, &key, check, target);
}
