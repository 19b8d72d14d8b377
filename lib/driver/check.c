#include "check.h"

#include "ctblgen/read/td.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include "run.h"
#include <unistd.h>

typedef struct Parsing {
  Arena *arena;
  TextVec words;
  Command *command;
} Parsing;

static void parse(void *context) {
  const Parsing *parsing = context;
  Command *command = parsing->command;
  TextVec words = {0};
  vec_push(parsing->arena, &words, parsing->words.items[0]);
  vec_push(parsing->arena, &words, "-lint");
  vec_append(parsing->arena, &words, parsing->words.items + 1, parsing->words.count - 1);
  command_parse(parsing->arena, command, (int)words.count, (char **)words.items);
  const Request *last = &vec_last(command->requests);
  if (command->requests.count > 1)
    diag_fatal(NO_LOC, "--lsp cannot be combined with -%s", last->action);
  if (last->unknown_option)
    diag_fatal(NO_LOC, "ctblgen has no -%s%s", last->unknown_option,
               command_hint(parsing->arena, last->unknown_option));
  if (!text_equal(last->output_path, "-") || last->depfile_path || command->stamp_path)
    diag_fatal(NO_LOC, "--lsp writes no files, so it takes no -o, -d or --stamp");
  if (command->frontend != FRONTEND_NATIVE || text_ends_with(command->input_path, ".json"))
    diag_fatal(NO_LOC, "--lsp reads .td files itself, and cannot work from a JSON dump");
}

bool check_parse_words(Arena *arena, TextVec words, Command *command) {
  DiagList list = {0};
  bool passed = diag_run(&list, parse, &(Parsing){arena, words, command});
  Report report = {arena, &command->report};
  report_add(&report, &list);
  Out text = {.arena = arena};
  report_emit_text(&report, 0, &text);
  file_write(STDERR_FILENO, text.data, text.length);
  diag_discard(&list);
  return passed;
}

typedef struct Checking {
  Run run;
  const CheckOptions *options;
} Checking;

static void read_description(void *context) {
  Run *run = &((Checking *)context)->run;
  const CheckOptions *options = ((Checking *)context)->options;
  Command *command = &run->command;
  parse(&(Parsing){run->arena, options->words, command});
  command->input_path = options->top;
  vec_append(run->arena, &command->include_dirs, options->include_dirs.items,
             options->include_dirs.count);
  run->llvm = llvm_detect(run->arena, command);
  route_tasks(run);
  run_read_input(run);
}

static void lint(void *context) {
  Run *run = context;
  Out unused = {.arena = run->arena};
  Job job = task_job(run, run->command.requests.items, run->arena, &unused);
  job.generator->run(&job);
}

// Tells whether the phase passed.
static bool run_phase(Run *run, void (*phase)(void *context), void *context) {
  DiagList list = {0};
  bool passed = diag_run(&list, phase, context);
  report_add(&run->report, &list);
  return passed && !run->report.errors;
}

Checked check_description(Arena *arena, const CheckOptions *options) {
  Checking *checking = arena_new(arena, Checking);
  checking->options = options;
  Run *run = &checking->run;
  *run = (Run){arena, janitor_create(arena), .sources = sources_create(arena),
               .trace = trace_create(arena)};
  run->report = (Report){arena, &run->command.report, run->sources};
  sources_substitute(run->sources, options->substitute, options->substitute_context);
  bool passed = run_phase(run, read_description, checking);
  run_prepare_target(run);
  if (passed && records_derived(run->target.records, "Target").count)
    run_phase(run, lint, run);
  return (Checked){&run->report, run->trace, run};
}

Job check_job(const Checked *checked, const Generator *generator, const char *argument, Out *out) {
  Request request = {generator->name, generator, argument, .output_path = "-"};
  return task_job(checked->run, &request, out->arena, out);
}
