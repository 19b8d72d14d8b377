// What several checks need.
#include "patterns.h"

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

static void drop(void *context, const char *bytes, size_t length) {
  (void)context;
  (void)bytes;
  (void)length;
}

static void drop_side_file(void *context, const SideFile *file) {
  (void)context;
  file->out->drain = drop;
}

typedef struct QuietRun {
  Job *job;
  LintWork *work;
  void *context;
} QuietRun;

static void run_job(void *context) {
  const QuietRun *run = context;
  if (run->work)
    run->work(run->job, run->context);
  else
    run->job->generator->run(run->job);
}

bool lint_run_generator(const Job *lint_job, const Generator *generator, const Setting *setting) {
  return lint_run_quietly(lint_job, generator, setting, NULL, NULL);
}

bool lint_run_quietly(const Job *lint_job, const Generator *generator, const Setting *setting,
                      LintWork *work, void *context) {
  if (release_set_has(generator->absent, lint_job->release->major) ||
      !records_know(lint_job->records, generator->needs))
    return true;
  Arena *arena = arena_create(NULL);
  Job job = {.generator = generator,
             .target = lint_job->target,
             .records = lint_job->records,
             .release = lint_job->release,
             .arena = arena,
             .out = &(Out){.arena = arena, .drain = drop},
             .input_path = lint_job->input_path,
             .output_path = lint_job->output_path,
             .drain_side_file = drop_side_file,
             .long_string_literals = true,
             .is_check = true};
  if (setting)
    vec_push(arena, &job.settings, *setting);
  // A list of its own lets `diag_failed` speak of this generator alone.
  DiagList list = {0};
  bool is_sound = diag_run(&list, run_job, &(QuietRun){&job, work, context});
  diag_adopt(&list);
  arena_destroy(arena);
  return is_sound;
}
