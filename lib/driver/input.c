// Chooses a reader for the input, and checks that its records can serve every generator.
#include "run.h"

#include "ctblgen/read/json.h"
#include "ctblgen/read/td.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/sort.h"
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
    if (!missing)
      continue;
    diag_error(NO_LOC, "-%s needs %s, which a JSON dump leaves out", task->request->action,
               missing & RECORDS_TYPES         ? "the types of fields"
               : missing & RECORDS_FIELD_ORDER ? "the order in which fields are declared"
               : missing & RECORDS_ORDER       ? "the order in which records are created"
                                               : "the values that a `let` discards");
    diag_note(NO_LOC, "%s", remedy);
  }
  if (diag_failed())
    diag_stop();
}

static const Records *read_natively(Run *run) {
  const Command *command = &run->command;
  const SourceFile *main = sources_load(run->sources, command->input_path, NO_LOC);
  if (!main)
    fail_to_read(run);
  if (run->llvm_tblgen)
    keep_copy(run, main->text, main->size, -1);
  const Records *records =
      td_read(&(TdOptions){run->arena, run->sources, main, command->include_dirs, command->macros,
                           run->llvm.release, wanted_facts(run)});

  Table paths = {0};
  SourceFileVec files = sources_files(run->sources);
  vec_each (const SourceFile *, file, files)
    if ((*file)->included_from != NO_LOC)
      table_insert_text(run->arena, &paths, (*file)->path, NULL);
  vec_each (const TableEntry, entry, paths.entries)
    vec_push(run->arena, &run->dependencies, entry->key);
  sort_texts(run->dependencies.items, run->dependencies.count);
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

void input_read(Run *run) {
  const Command *command = &run->command;
  bool needs_records = false;
  bool needs_release = false;
  vec_each (const Task, task, run->tasks) {
    if (task->lack)
      continue;
    needs_records = true;
    needs_release |=
        task->request->generator->is_own || text_starts_with(task->request->action, "gen-");
  }
  bool is_native = needs_records && command->frontend == FRONTEND_NATIVE &&
                   !text_ends_with(command->input_path, ".json");
  run->target.records = is_native ? read_natively(run) : read_by_content(run, needs_records);
  if (needs_release)
    llvm_check_records(&run->llvm, run->target.records);
}
