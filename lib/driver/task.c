// One request, from the records (or from llvm-tblgen) to staged files.
#include "run.h"

#include "clock.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"

// A task at work on one thread.
typedef struct Work {
  const Run *run;
  Task *task;
  Arena *lasting; // Holds what the run needs after the task.
  Arena *arena;   // Holds the rest.
  Output *main;
} Work;

const char *product_path(Arena *arena, const char *output_path, const char *suffix) {
  if (!suffix)
    return output_path;
  const char *dot = strrchr(path_basename(output_path), '.');
  int stem_length = (int)(dot ? (size_t)(dot - output_path) : strlen(output_path));
  return text_format(arena, "%.*s%s", stem_length, output_path, suffix);
}

static Output *open_output(const Work *work, const char *suffix) {
  const Command *command = &work->run->command;
  const Request *request = work->task->request;
  OutputFlags flags = command->write_if_changed ? OUTPUT_IF_CHANGED : 0;
  if (!work->task->lack && request->generator->streams && command->requests.count == 1)
    flags |= OUTPUT_AT_ONCE;
  const char *path = product_path(work->lasting, request->output_path, suffix);
  return output_open(work->lasting, work->run->janitor, path, flags);
}

// Nothing can be put beside a stream, so there the side files follow the main one.
static Output *open_side_output(const Work *work, const char *suffix) {
  return output_is_file(work->main) ? open_output(work, suffix) : work->main;
}

static void drain_side_file(void *work, const SideFile *file) {
  file->out->drain = output_write;
  file->out->drain_context = open_side_output(work, file->suffix);
}

Job task_job(const Run *run, const Request *request, Arena *arena, Out *out) {
  Job job = {
      .read_file = file_read,
      .generator = request->generator,
      .argument = request->argument,
      .target = (Target *)&run->target,
      .records = run->target.records,
      .release = run->llvm.release,
      .trace = request->generator->needs_trace ? run->trace : NULL,
      .arena = arena,
      .out = out,
      .input_path = run->command.input_path,
      .output_path = request->output_path,
      .long_string_literals = run->command.long_string_literals,
  };
  vec_append(arena, &job.settings, request->settings.items, request->settings.count);
  return job;
}

// Runs the generator. If it `drains`, most of a file goes to its output as it is written, and only
// its end is among the products.
static ProductVec generate(Work *work, bool stable, bool drains) {
  const Run *run = work->run;
  const Request *request = work->task->request;
  Out out = {
      .arena = work->arena, .drain = drains ? output_write : NULL, .drain_context = work->main};
  Job job = task_job(run, request, work->arena, &out);
  job.stable = stable;
  job.drain_side_file = drains && !output_is_stream(work->main) ? drain_side_file : NULL;
  job.drain_context = work;
  request->generator->run(&job);
  if (diag_failed())
    diag_stop();

  ProductVec products = {0};
  vec_push(work->arena, &products, (Product){NULL, out.data, out.length});
  vec_each (const SideFile, side, job.side_files)
    vec_push(work->arena, &products,
             (Product){side->suffix, side->out->data, side->out->length, side->out->drain_context});
  return products;
}

static ProductVec generate_and_check(Work *work) {
  ProductVec products = generate(work, false, false);
  cross_check(work->arena, work->run, work->task->request, products);
  if (diag_failed())
    diag_stop();
  // llvm-tblgen has nothing like --stable, so it is the plain form that was compared.
  return work->run->command.stable ? generate(work, true, true) : products;
}

static ProductVec hand_over(const Work *work) {
  const Request *request = work->task->request;
  Reference reference = forward_request(work->lasting, work->run, request);
  if (reference.status)
    diag_error(NO_LOC, "llvm-tblgen failed at -%s with exit status %d", request->action,
               reference.status);
  if (*reference.log)
    diag_note(NO_LOC, "llvm-tblgen -%s said:\n%s", request->action, reference.log);
  if (reference.status)
    diag_stop();
  work->task->dependencies = reference.dependencies;
  return reference.products;
}

static void stage(const Work *work, ProductVec products) {
  vec_each (const Product, product, products) {
    Output *output = product->output   ? product->output
                     : product->suffix ? open_side_output(work, product->suffix)
                                       : work->main;
    output_write(output, product->bytes, product->length);
    if (output != work->main) {
      output_close(output);
      vec_push(work->lasting, &work->task->outputs, output);
    }
  }
  output_close(work->main);
  vec_push(work->lasting, &work->task->outputs, work->main);
}

static void do_work(void *context) {
  Work *work = context;
  const Command *command = &work->run->command;
  work->main = open_output(work, NULL);
  if (work->task->lack)
    stage(work, hand_over(work));
  else if (command->cross_check && !work->task->request->generator->is_own)
    stage(work, generate_and_check(work));
  else
    stage(work, generate(work, command->stable, true));
}

void task_run(void *context, uint32_t index, Worker *worker) {
  Run *run = context;
  // A lone task has nobody to leave its memory to.
  Work work = {run, &run->tasks.items[index], worker->arena,
               run->tasks.count > 1 ? worker->scratch : worker->arena};
  double start = clock_seconds();
  // A list of its own lets `diag_failed` speak of this task alone.
  DiagList list = {0};
  diag_run(&list, do_work, &work);
  diag_adopt(&list);
  work.task->seconds = clock_seconds() - start;
}
