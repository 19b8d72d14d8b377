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

// Whether the first output could be a file that llvm-tblgen reads, and would overwrite.
static bool may_be_source(const Run *run) {
  const char *path = run->command.requests.items->output_path;
  return text_ends_with(path, ".td") ||
         (!text_equal(path, "-") &&
          text_equal(path_basename(path), path_basename(run->command.input_path)));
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
  route_tasks(run);
  if (run->tasks.count == 1 && run->tasks.items->lack && !command->stamp_path &&
      !text_ends_with(command->input_path, ".json") && !may_be_source(run)) {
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

void run_read_input(void *run) {
  if (thread_count(run) > 1)
    arena_fill_ahead();
  input_read(run);
}

void run_prepare_target(Run *run) {
  run->target.release = run->llvm.release;
  run->target.pool = pool_create(run->arena, thread_count(run));
}

// Asking a trace adds to the records, so such a task runs alone, after the others.
static void run_beside_others(void *context, uint32_t index, Worker *worker) {
  const Run *run = context;
  if (!task_needs_trace(&run->tasks.items[index]))
    task_run(context, index, worker);
}

static void run_each_alone(void *context, uint32_t unused, Worker *worker) {
  (void)unused;
  const Run *run = context;
  for (uint32_t index = 0; index < run->tasks.count; index++)
    if (task_needs_trace(&run->tasks.items[index]))
      task_run(context, index, worker);
}

static void generate(void *context) {
  Run *run = context;
  run_prepare_target(run);
  pool_for(run->target.pool, run->tasks.count, run_beside_others, run);
  if (run->trace)
    pool_for(run->target.pool, 1, run_each_alone, run);
}

// Stages the rule for the outputs that share a task's depfile, unless an earlier task has.
static void stage_depfile(Run *run, const Task *owner, OutputVec *outputs) {
  const char *path = owner->request->depfile_path;
  TextVec targets = {0};
  TextVec dependencies = {0};
  vec_append(run->arena, &dependencies, run->dependencies.items, run->dependencies.count);
  if (run->command.stamp_path)
    vec_push(run->arena, &targets, run->command.stamp_path);
  vec_each (const Task, task, run->tasks) {
    if (!path || task->request->depfile_path != path)
      continue;
    if (task < owner)
      return;
    if (!run->command.stamp_path && !text_equal(task->request->output_path, "-"))
      vec_push(run->arena, &targets, task->request->output_path);
    vec_append(run->arena, &dependencies, task->dependencies.items, task->dependencies.count);
  }
  if (path)
    vec_push(run->arena, outputs, depfile_stage(run, path, targets, dependencies));
}

TextVec run_inputs(const Run *run) {
  const Command *command = &run->command;
  TextVec paths = {0};
  if (!text_equal(command->input_path, "-"))
    vec_push(run->arena, &paths, command->input_path);
  vec_append(run->arena, &paths, command->response_paths.items, command->response_paths.count);
  vec_append(run->arena, &paths, run->dependencies.items, run->dependencies.count);
  vec_each (const Task, task, run->tasks)
    vec_append(run->arena, &paths, task->dependencies.items, task->dependencies.count);
  return paths;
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
  outputs_commit(run->janitor, outputs, run_inputs(run));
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
  static void (*const phases[PHASE_COUNT])(void *) = {plan, run_read_input, generate,
                                                      write_outputs};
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
