// Running llvm-tblgen for its dump.
#include "loader.h"

#include "ctblgen/record/build.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/text.h"
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

// llvm-tblgen takes -d only together with -o, and it may delete its output when it fails. This
// name for its standard output cannot be deleted.
static const char own_output[] = "/dev/fd/1";

enum { PIPE_SIZE = 1 << 20 };

Child llvm_tblgen_child(Arena *arena, const char *llvm_tblgen, TextVec words,
                        const char *input_path, const char *input_copy) {
  Child child = {.input_path = input_copy};
  vec_push(arena, &child.arguments, llvm_tblgen);
  vec_append(arena, &child.arguments, words.items, words.count);
  if (!input_copy)
    vec_push(arena, &child.arguments,
             *input_path == '-' ? text_format(arena, "./%s", input_path) : input_path);
  return child;
}

// The rule does not escape spaces, so a path is the fewest words that name a file.
TextVec llvm_depfile_read(Arena *arena, const char *path, const char *target) {
  TextVec paths = {0};
  Out rule = {.arena = arena};
  const char *lead = text_format(arena, "%s: ", target);
  if (!file_read(&rule, path) || !text_starts_with(out_string(&rule), lead))
    return paths;
  const char *start = rule.data + strlen(lead);
  for (const char *end = start; *end && end - start < PATH_MAX; end++) {
    if (*end != ' ' && *end != '\n')
      continue;
    const char *candidate = text_copy(arena, start, (size_t)(end - start));
    if (file_is_regular(candidate)) {
      vec_push(arena, &paths, candidate);
      start = end + 1;
    }
  }
  return *start ? (TextVec){0} : paths;
}

// A dump names a file without its folder. Where only one file has the name, that is enough.
static void restore_paths(const JsonRoute *route, TextVec dependencies) {
  TextVec paths = {0};
  vec_append(route->arena, &paths, dependencies.items, dependencies.count);
  if (!route->input_copy)
    vec_push(route->arena, &paths, route->input_path);
  Table names = {0};
  vec_each (const char *, path, paths)
    table_insert_text(route->arena, &names, path_basename(*path), NULL)->value.number++;
  vec_each (const char *, path, paths)
    if (table_find_text(&names, path_basename(*path))->value.number == 1)
      sources_set_path(route->sources, *path);
}

typedef struct Loading {
  const JsonRoute *route;
  Records *records;
  Dump dump;
  LoadedDefs defs;
} Loading;

static void load(void *context) {
  Loading *loading = context;
  const JsonRoute *route = loading->route;
  loading->defs = dump_load(route->arena, loading->records, route->sources, &loading->dump);
}

static void report_ending(const JsonRoute *route, const Child *child, int status) {
  Out log = {.arena = route->arena};
  if (status > 128)
    diag_error(NO_LOC, "'%s' was ended by a signal: %s", route->llvm_tblgen,
               strsignal(status - 128));
  else if (status)
    diag_error(NO_LOC, "'%s' could not read '%s'", route->llvm_tblgen, route->input_path);
  if (child->log_path && file_read(&log, child->log_path) && log.length)
    diag_note(NO_LOC, "llvm-tblgen said:\n%s", text_trim(route->arena, out_string(&log)));
}

// Loads the dump as the child writes it. A child that fails leaves a dump that is cut short, which
// is then no news.
static void load_from(Loading *loading, const Child *child) {
  fcntl(child->output_fd, F_SETPIPE_SZ, PIPE_SIZE);
  loading->dump = (Dump){.name = "llvm-tblgen's dump", .fd = child->output_fd};
  DiagList faults = {0};
  diag_run(&faults, load, loading);
  char more;
  bool gave_up_first = faults.errors && read(child->output_fd, &more, 1) > 0;
  close(child->output_fd);
  int status = gave_up_first ? 0 : child_wait(loading->route->janitor, child);
  if (status)
    diag_discard(&faults);
  diag_adopt(&faults);
  report_ending(loading->route, child, status);
  if (diag_failed())
    diag_stop();
}

Records *json_read_description(const JsonRoute *route, TextVec *dependencies) {
  Arena *arena = route->arena;
  const char *folder = janitor_folder(route->janitor);
  const char *depfile = text_format(arena, "%s/depfile", folder);
  const char *const action[] = {"-dump-json", "-o", own_output, "-d", depfile};
  Child child = llvm_tblgen_child(arena, route->llvm_tblgen, route->words, route->input_path,
                                  route->input_copy);
  vec_append(arena, &child.arguments, action, COUNT_OF(action));
  child.is_piped = true;
  child.log_path = route->keeps_log ? text_format(arena, "%s/log", folder) : NULL;
  child_start(route->janitor, &child);
  Child probe = route->wants_order ? order_probe_start(route, folder) : (Child){0};
  Child places = route->lacks_places ? places_probe_start(route, folder) : (Child){0};

  Loading loading = {route, records_create(arena, route->sources)};
  load_from(&loading, &child);
  if (route->lacks_places)
    places_probe_apply(route, &places, loading.records);
  *dependencies = llvm_depfile_read(arena, depfile, own_output);
  restore_paths(route, *dependencies);
  bool is_ordered = route->wants_order && order_probe_apply(route, &probe, loading.defs);
  records_freeze(loading.records, is_ordered ? RECORDS_ORDER : 0);
  return loading.records;
}
