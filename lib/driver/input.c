// Chooses a reader for the input, and checks that its records can serve every generator.
#include "run.h"

#include "added_fields.h"
#include "ctblgen/read/json.h"
#include "ctblgen/read/td.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { HEAD_SIZE = 4096 };

static _Noreturn void fail_to_read(const Run *run) {
  diag_fatal(NO_LOC, "cannot read '%s': %s", run->command.input_path, strerror(errno));
}

// Saves an input that llvm-tblgen could not read again after us: `head`, then the rest of `rest`
// unless that is -1.
static void keep_copy(Run *run, const char *head, size_t length, int rest) {
  const char *path = run->command.input_path;
  if (!text_equal(path, "-") && file_is_regular(path))
    return;
  run->input_copy = text_format(run->arena, "%s/input", janitor_folder(run->janitor));
  int fd = open(run->input_copy, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (fd < 0 || !file_write(fd, head, length) || (rest >= 0 && !file_copy(rest, fd)) || close(fd))
    diag_fatal(NO_LOC, "cannot copy the input to '%s': %s", run->input_copy, strerror(errno));
}

// Every fact that some generator of the run needs or wants.
static RecordFacts wanted_facts(const Run *run) {
  RecordFacts facts = 0;
  vec_each (const Task, task, run->tasks)
    if (!task->lack)
      facts |= task->request->generator->needs | task->request->generator->wants;
  return facts;
}

static void require_facts(const Run *run, RecordFacts known, const char *remedy) {
  vec_each (const Task, task, run->tasks) {
    RecordFacts missing = task->lack ? 0 : task->request->generator->needs & ~known;
    if (!missing && !task_needs_trace(task))
      continue;
    diag_error(NO_LOC, "-%s needs %s, which a JSON dump leaves out", task->request->action,
               task_needs_trace(task)          ? "the statements that made each record"
               : missing & RECORDS_TYPES       ? "the types of fields"
               : missing & RECORDS_FIELD_ORDER ? "the order in which fields are declared"
               : missing & RECORDS_ORDER       ? "the order in which records are created"
                                               : "the values that a `let` discards");
    diag_note(NO_LOC, "%s", remedy);
  }
  if (diag_failed())
    diag_stop();
}

static void read_traced(void *options) {
  td_read(options);
}

static const Records *read_natively(Run *run) {
  const Command *command = &run->command;
  sources_map_files(run->sources);
  const SourceFile *main = sources_load(run->sources, command->input_path, NO_LOC);
  if (!main)
    fail_to_read(run);
  if (run->llvm_tblgen)
    keep_copy(run, main->text, main->size, -1);
  vec_each (const Task, task, run->tasks)
    if (task_needs_trace(task) && !run->trace)
      run->trace = trace_create(run->arena);
  TdOptions options = {run->arena,
                       run->sources,
                       main,
                       command->include_dirs,
                       command->macros,
                       run->llvm.release,
                       wanted_facts(run),
                       .trace = run->trace};
  // An error fails the phase either way, but a trace is of use even then.
  if (run->trace)
    diag_try(read_traced, &options);
  const Records *records = run->trace ? trace_records(run->trace) : td_read(&options);

  SourceFileVec files = sources_files(run->sources);
  vec_each (const SourceFile *, file, files)
    if ((*file)->included_from != NO_LOC)
      vec_push(run->arena, &run->dependencies, (*file)->path);
  return records;
}

static const Records *read_saved_dump(Run *run, const Dump *dump) {
  vec_each (const Task, task, run->tasks)
    if (task->lack)
      diag_fatal(NO_LOC, "%s, and llvm-tblgen cannot read a dump; pass the .td file", task->lack);
  if (run->command.cross_check)
    diag_fatal(NO_LOC, "--cross-check needs the .td file, since llvm-tblgen cannot read a dump");
  require_facts(run, 0, "pass the .td file instead of the dump");
  return json_read_saved(run->arena, run->sources, dump);
}

static const Records *read_through_llvm(Run *run) {
  static const char remedy[] = "leave out --frontend=json, and ctblgen reads the .td file itself";
  const Command *command = &run->command;
  require_facts(run, RECORDS_ORDER, remedy);
  forward_find_tblgen(run, "--frontend=json runs llvm-tblgen");
  run->report.may_read_sources = true;
  JsonRoute route = {
      .arena = run->arena,
      .sources = run->sources,
      .janitor = run->janitor,
      .llvm_tblgen = run->llvm_tblgen,
      .words = command->reading_words,
      .include_dirs = command->include_dirs,
      .input_path = command->input_path,
      .input_copy = run->input_copy,
      .wants_order = wanted_facts(run) & RECORDS_ORDER,
      .lacks_places = !run->llvm.release->json_has_locs,
      .keeps_log = command->report.as_sarif,
  };
  const Records *records = json_read_description(&route, &run->dependencies);
  require_facts(run, records_know(records, RECORDS_ORDER) ? RECORDS_ORDER : 0, remedy);
  return records;
}

static const Records *read_by_content(Run *run, bool needs_records) {
  const char *path = run->command.input_path;
  bool is_stdin = text_equal(path, "-");
  char head[HEAD_SIZE];
  int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  ssize_t length = fd < 0 ? -1 : file_read_some(fd, head, sizeof head);
  if (length < 0)
    fail_to_read(run);
  const char *name =
      is_stdin ? "the dump on standard input" : text_format(run->arena, "the dump '%s'", path);
  Dump dump = {name, fd, head, (size_t)length};
  if (text_ends_with(path, ".json") || json_is_dump(&dump))
    return read_saved_dump(run, &dump);
  keep_copy(run, head, (size_t)length, fd);
  return needs_records ? read_through_llvm(run) : NULL;
}

static Header load_header(Run *run, const char *name) {
  vec_each (const char *const, dir, run->command.include_dirs) {
    const char *path = text_format(run->arena, "%s/%s", *dir, name);
    Out text = {.arena = run->arena};
    if (file_read(&text, path)) {
      vec_push(run->arena, &run->dependencies, path);
      return (Header){path, out_string(&text)};
    }
  }
  return (Header){0};
}

void input_read(Run *run) {
  const Command *command = &run->command;
  bool needs_records = false;
  bool writes_tables = false; // As llvm-tblgen's generators do.
  bool has_own_action = false;
  vec_each (const Task, task, run->tasks) {
    if (task->lack)
      continue;
    needs_records = true;
    if (task->request->generator->is_own)
      has_own_action = true;
    else
      writes_tables |= text_starts_with(task->request->action, "gen-") &&
                       !text_equal(task->request->action, "gen-ctags");
  }
  bool is_native = needs_records && command->frontend == FRONTEND_NATIVE &&
                   !text_ends_with(command->input_path, ".json");
  const Records *records = is_native ? read_natively(run) : read_by_content(run, needs_records);
  run->target.records = records;
  if (needs_records && run->llvm.origin_path)
    vec_push(run->arena, &run->dependencies, run->llvm.origin_path);

  if (writes_tables)
    llvm_check_records(&run->llvm, records);
  else if (has_own_action)
    llvm_fit_records(run->arena, &run->llvm, records);
  if (writes_tables && !command->cross_check)
    added_fields_report(run->arena, records, run->llvm.release);
  if ((writes_tables || has_own_action) && records_class(records, "Target")) {
    run->target.opcode_header = load_header(run, OPCODE_HEADER);
    run->target.feature_header = load_header(run, FEATURE_HEADER);
  }
}
