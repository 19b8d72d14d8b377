// One run of the program, as the parts of the driver share it.
#pragma once

#include "command.h"
#include "ctblgen/support/child.h"
#include "llvm.h"
#include "output.h"

// The work on one request.
typedef struct Task {
  const Request *request;
  const char *lack;     // Why llvm-tblgen must do it, as a clause; NULL if ctblgen does.
  OutputVec outputs;    // Staged. The main one is last, so that it is put in place last.
  TextVec dependencies; // What llvm-tblgen read, if it did the work.
  double seconds;
} Task;

static inline bool task_needs_trace(const Task *task) {
  return !task->lack && task->request->generator->needs_trace;
}

typedef struct Run {
  Arena *arena;
  Janitor *janitor;
  int argc;
  char **argv;
  Sources *sources;
  Command command;
  Report report;
  Llvm llvm;
  const char *llvm_tblgen; // Set if the run needs one.
  Vec(Task) tasks;         // One for each request.
  const char *input_copy;  // A file that holds an input which can be read only once, or NULL.
  Target target;           // Its records are NULL if no task needs them.
  TextVec dependencies;    // The files, besides the input, that the outputs depend on.
  struct Trace *trace;     // What the native reader saw, if that was asked for.
  int exit_status;
} Run;

// run.c

// Does everything that the command line asks for. It needs the arena, the janitor and the
// arguments.
void run_execute(Run *run);

// Two steps of that, which check.c shares: reading, and making the target ready for generators.
void run_read_input(void *run);
void run_prepare_target(Run *run);

// Every file that the run has read, so that no output replaces one.
TextVec run_inputs(const Run *run);

// route.c

// Makes a task of each request, and decides whether ctblgen or llvm-tblgen does it.
void route_tasks(Run *run);

// input.c

// Fills in the records and the dependencies, by whichever route the command asks for.
void input_read(Run *run);

// task.c

// Does one task and stages its outputs. It fits `pool_for`, with the run as its context.
void task_run(void *run, uint32_t index, Worker *worker);

// The job for a request, once the input has been read.
Job task_job(const Run *run, const Request *request, Arena *arena, Out *out);

// A generated file that is in memory.
typedef struct Product {
  const char *suffix; // As in `job_side_file`, or NULL for the main file.
  const char *bytes;
  size_t length;
  Output *output; // If set, it has taken what came before these bytes.
} Product;

typedef Vec(Product) ProductVec;

const char *product_path(Arena *arena, const char *output_path, const char *suffix);

// forward.c

// Finds llvm-tblgen, or stops with an error that begins with `need`.
void forward_find_tblgen(Run *run, const char *need);
// Hands the whole command line to llvm-tblgen, and takes its exit status.
void forward_command(Run *run);

// What llvm-tblgen made of one request.
typedef struct Reference {
  int status;
  const char *log;     // What it wrote to standard error.
  ProductVec products; // The main file first.
  TextVec dependencies;
} Reference;

// Runs llvm-tblgen on one request, in a temporary folder.
Reference forward_request(Arena *arena, const Run *run, const Request *request);

// cross_check.c

// Runs llvm-tblgen and reports each way in which its files differ from `ours`.
void cross_check(Arena *arena, const Run *run, const Request *request, ProductVec ours);

// depfile.c

// Stages a Make rule. The dependencies are sorted, and each is listed once.
Output *depfile_stage(Run *run, const char *path, TextVec targets, TextVec dependencies);
