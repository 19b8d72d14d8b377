// The phases of a run. Each ends with its diagnostics, and the first to fail ends the run.
#include "run.h"

#include "clock.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

static void emit_about(Run *run) {
  Out text = {.arena = run->arena};
  if (run->command.shows_help)
    command_emit_help(&text);
  else
    command_emit_version(&text);
  Output *output = output_open(run->arena, run->janitor, "-", OUTPUT_AT_ONCE);
  output_write(output, text.data, text.length);
  output_close(output);
}

// Why ctblgen cannot do a request, or NULL.
static const char *find_lack(const Run *run, const Request *request) {
  Arena *arena = run->arena;
  const Llvm *llvm = &run->llvm;
  const char *unknown = request->generator ? request->unknown_option : request->action;
  if (unknown)
    return text_format(arena, "ctblgen has no -%s%s", unknown, command_hint(arena, unknown));
  if (request->generator->is_own)
    return NULL;
  if (!release_set_has(releases_served(), llvm->major))
    return text_format(arena, "ctblgen serves LLVM %s, not %u, the release taken from %s",
                       llvm_releases_text(arena, releases_served()), llvm->major, llvm->origin);
  if (!release_set_has(request->generator->verified, llvm->major))
    unknown = request->action;
  vec_each (const Setting, setting, request->settings)
    if (release_set_has(generator_option(request->generator, setting->name)->absent, llvm->major))
      unknown = setting->name;
  return unknown ? text_format(arena, "ctblgen has no -%s for LLVM %u", unknown, llvm->major)
                 : NULL;
}

static void plan_tasks(Run *run) {
  const Command *command = &run->command;
  vec_each (const Request, request, command->requests) {
    Task task = {request, find_lack(run, request)};
    bool is_own = request->generator && request->generator->is_own;
    if (task.lack && (command->no_forward || is_own))
      diag_fatal(NO_LOC, "%s", task.lack);
    if (task.lack)
      forward_find_tblgen(run, task.lack);
    else if (command->cross_check && !is_own)
      forward_find_tblgen(run, "--cross-check runs llvm-tblgen");
    vec_push(run->arena, &run->tasks, task);
  }
}

static void plan(void *context) {
  Run *run = context;
  Command *command = &run->command;
  command_parse(run->arena, command, run->argc, run->argv);
  if (command->shows_help || command->shows_version) {
    emit_about(run);
    return;
  }
  if (getenv(CHILD_MARK))
    diag_fatal(NO_LOC,
               "'%s' was run as llvm-tblgen, but it is ctblgen; name the real one with "
               "--llvm-tblgen or CTBLGEN_LLVM_TBLGEN",
               run->argv[0]);
  run->llvm = llvm_detect(run->arena, command);
  plan_tasks(run);
  if (run->tasks.count == 1 && run->tasks.items->lack && !command->stamp_path &&
      !text_ends_with(command->input_path, ".json")) {
    forward_command(run);
    run->tasks.count = 0;
  }
}

static unsigned thread_count(const Run *run) {
  enum { MOST_THREADS = 256 };
  cpu_set_t cores;
  if (run->command.threads)
    return MIN(run->command.threads, MOST_THREADS);
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? MIN(CPU_COUNT(&cores), MOST_THREADS) : 1;
}

static void read_input(void *run) {
  if (thread_count(run) > 1)
    arena_fill_ahead();
  input_read(run);
}

static void generate(void *context) {
  Run *run = context;
  run->target.release = run->llvm.release;
  run->target.include_dirs = run->command.include_dirs;
  run->target.pool = pool_create(run->arena, thread_count(run));
  pool_for(run->target.pool, run->tasks.count, task_run, run);
}

// Stages the rule for the outputs that share a task's depfile, unless an earlier task has.
static void stage_depfile(Run *run, const Task *owner, OutputVec *outputs) {
  const char *path = owner->request->depfile_path;
  TextVec targets = {0};
  TextVec dependencies = run->dependencies;
  if (run->command.stamp_path)
    vec_push(run->arena, &targets, run->command.stamp_path);
  vec_each (const Task, task, run->tasks) {
    if (!path || task->request->depfile_path != path)
      continue;
    if (task < owner)
      return;
    if (!run->command.stamp_path && !text_equal(task->request->output_path, "-"))
      vec_push(run->arena, &targets, task->request->output_path);
    if (!dependencies.count)
      dependencies = task->dependencies;
  }
  if (path)
    vec_push(run->arena, outputs, depfile_stage(run, path, targets, dependencies));
}

// Depfiles go first and the stamp last, so that a build does the work again if the run is killed.
static void write_outputs(void *context) {
  Run *run = context;
  OutputVec outputs = {0};
  vec_each (const Task, task, run->tasks)
    stage_depfile(run, task, &outputs);
  vec_each (const Task, task, run->tasks)
    vec_append(run->arena, &outputs, task->outputs.items, task->outputs.count);
  if (run->command.stamp_path) {
    vec_push(run->arena, &outputs,
             output_open(run->arena, run->janitor, run->command.stamp_path, 0));
    output_close(vec_last(outputs));
  }
  outputs_commit(run->janitor, outputs, run->command.input_path);
}

static void emit_to_stderr(Out *text) {
  file_write(STDERR_FILENO, text->data, text->length);
}

enum { PLAN, READ, GENERATE, WRITE, PHASE_COUNT };

static void emit_time(Out *out, const char *lead, const char *name, double seconds) {
  unsigned microseconds = (unsigned)(seconds * 1e6);
  out_printf(out, "%4u.%06u s  %s%s\n", microseconds / 1000000, microseconds % 1000000, lead, name);
}

static void emit_times(const Run *run, const double seconds[PHASE_COUNT]) {
  Out out = {.arena = run->arena};
  emit_time(&out, "", "read", seconds[READ]);
  emit_time(&out, "", "generate", seconds[GENERATE]);
  vec_each (const Task, task, run->tasks)
    emit_time(&out, "  -", task->request->action, task->seconds);
  emit_time(&out, "", "write", seconds[WRITE]);
  emit_time(&out, "", "total", seconds[PLAN] + seconds[READ] + seconds[GENERATE] + seconds[WRITE]);
  emit_to_stderr(&out);
}

void run_execute(Run *run) {
  static void (*const phases[PHASE_COUNT])(void *) = {plan, read_input, generate, write_outputs};
  DiagList lists[PHASE_COUNT] = {0};
  double seconds[PHASE_COUNT] = {0};
  Report *report = &run->report;
  run->sources = sources_create(run->arena);
  *report = (Report){run->arena, &run->command.report, run->sources};

  for (int phase = PLAN; phase < PHASE_COUNT; phase++) {
    double start = clock_seconds();
    bool passed = diag_run(&lists[phase], phases[phase], run);
    seconds[phase] = clock_seconds() - start;
    uint32_t first = report->findings.count;
    report_add(report, &lists[phase]);
    Out text = {.arena = run->arena};
    if (!report->options->as_sarif)
      report_emit_text(report, first, &text);
    emit_to_stderr(&text);
    if (!passed || report->errors)
      run->exit_status = 1;
    if (run->exit_status || !run->tasks.count)
      break;
  }

  if (report->options->as_sarif && (run->tasks.count || report->findings.count)) {
    Out log = {.arena = run->arena};
    report_emit_sarif(report, &log);
    emit_to_stderr(&log);
  }
  if (run->command.time_phases && run->tasks.count && !run->exit_status)
    emit_times(run, seconds);
  for (int phase = PLAN; phase < PHASE_COUNT; phase++)
    diag_discard(&lists[phase]);
}
