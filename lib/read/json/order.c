// Recovers the order in which records were created. llvm-tblgen checks a record's assertions as it
// adds the record, and goes on after one fails. So it is run once more, on copies of some stock
// includes in which each class of interest has an assertion that fails and prints NAME.
#include "loader.h"

#include "ctblgen/support/file.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TAG "ctblgen-order:"

static const char *const stock_files[] = {"llvm/Target/Target.td", "llvm/Target/TargetItinerary.td",
                                          "llvm/Target/TargetSelectionDAG.td"};
static const char *const ordered_classes[] = {
    "Instruction",          "InstAlias", "Pattern", "Predicate",
    "ProcessorItineraries", "Register",  "SDNode"};

// If the line begins the definition of an ordered class, returns the place after its opening brace.
static const char *find_body(const char *line) {
  if (!text_starts_with(line, "class "))
    return NULL;
  const char *name = line + strlen("class ");
  size_t length = strcspn(name, " \t\r\n<:{;");
  bool is_ordered = false;
  for (size_t i = 0; i < COUNT_OF(ordered_classes); i++)
    is_ordered |= strlen(ordered_classes[i]) == length && !memcmp(ordered_classes[i], name, length);
  int depth = 0;
  for (const char *at = name; is_ordered && *at && (depth || *at != ';'); at++) {
    depth += (*at == '<') - (*at == '>');
    if (*at == '{' && !depth)
      return at + 1;
  }
  return NULL;
}

static void add_assertions(Out *out, const char *text) {
  const char *copied = text;
  for (const char *line = text; line; line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL) {
    const char *body = line >= copied ? find_body(line) : NULL;
    if (body) {
      out_bytes(out, copied, (size_t)(body - copied));
      out_text(out, " assert 0, \"" TAG "\" # NAME;");
      copied = body;
    }
  }
  out_text(out, copied);
}

static void emit_copy(const JsonRoute *route, const char *folder, const char *name) {
  Arena *arena = route->arena;
  Out stock = {.arena = arena};
  vec_each (const char *const, dir, route->include_dirs) {
    if (!file_read(&stock, text_format(arena, "%s/%s", *dir, name)))
      continue;
    Out copy = {.arena = arena};
    add_assertions(&copy, out_string(&stock));
    const char *path = text_format(arena, "%s/%s", folder, name);
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0 || !file_write(fd, copy.data, copy.length) || close(fd) != 0)
      diag_fatal(NO_LOC, "cannot write '%s': %s", path, strerror(errno));
    return;
  }
}

Child order_probe_start(const JsonRoute *route, const char *folder) {
  Arena *arena = route->arena;
  mkdir(text_format(arena, "%s/llvm", folder), 0700);
  mkdir(text_format(arena, "%s/llvm/Target", folder), 0700);
  for (size_t i = 0; i < COUNT_OF(stock_files); i++)
    emit_copy(route, folder, stock_files[i]);

  const char *const first_words[] = {"-null-backend", "-I", folder};
  TextVec words = {0};
  vec_append(arena, &words, first_words, COUNT_OF(first_words));
  vec_append(arena, &words, route->words.items, route->words.count);
  Child probe =
      llvm_tblgen_child(arena, route->llvm_tblgen, words, route->input_path, route->input_copy);
  probe.output_path = "/dev/null";
  probe.log_path = text_format(arena, "%s/order", folder);
  child_start(route->janitor, &probe);
  return probe;
}

static bool is_ordered(const Record *def) {
  RecordList classes = record_classes(def);
  vec_each (const Record *const, base, classes)
    for (size_t i = 0; i < COUNT_OF(ordered_classes); i++)
      if (text_equal((*base)->name, ordered_classes[i]))
        return true;
  return false;
}

// Lists the defs that the log names, each once. A record made inside a value, as in
// `[Predicate<"x">]`, has no NAME to print, and leaves a NULL.
static LoadedDefs read_log(Arena *arena, const char *path, Table *unlisted) {
  LoadedDefs listed = {0};
  FILE *log = fopen(path, "re");
  char *line = NULL;
  size_t capacity = 0;
  while (log && getline(&line, &capacity, log) > 0) {
    const char *name = strstr(line, ": " TAG);
    if (name) {
      name += strlen(": " TAG);
      TableEntry *entry = table_find(unlisted, name, strcspn(name, "\n"));
      if (entry && entry->value.pointer) {
        vec_push(arena, &listed, entry->value.pointer);
        entry->value.pointer = NULL;
      }
    } else if (strstr(line, ": (assert message is not a string)")) {
      vec_push(arena, &listed, NULL);
    }
  }
  free(line);
  if (log)
    (void)fclose(log);
  return listed;
}

// Records made inside values are numbered as they are made, so they fill the gaps in name order.
static bool fill_gaps(Arena *arena, LoadedDefs listed, const Table *unlisted) {
  LoadedDefs nameless = {0};
  vec_each (const TableEntry, entry, unlisted->entries)
    if (entry->value.pointer)
      vec_push(arena, &nameless, entry->value.pointer);
  vec_sort(&nameless, record_less_by_name, NULL);
  uint32_t used = 0;
  vec_each (Record *, def, listed) {
    if (*def)
      continue;
    if (used == nameless.count || !nameless.items[used]->is_anonymous)
      return false;
    *def = nameless.items[used++];
  }
  return used == nameless.count;
}

static bool renumber(Arena *arena, const char *log_path, LoadedDefs defs) {
  Table unlisted = {0};
  Map verdicts = {0}; // Whether the defs with a layout are ordered.
  vec_each (Record *, def, defs) {
    bool added;
    MapEntry *verdict = map_insert(arena, &verdicts, map_key((*def)->layout), &added);
    if (added)
      verdict->value.number = is_ordered(*def);
    if (verdict->value.number)
      table_insert_text(arena, &unlisted, (*def)->name, NULL)->value.pointer = *def;
  }
  LoadedDefs listed = read_log(arena, log_path, &unlisted);
  if (!fill_gaps(arena, listed, &unlisted))
    return false;

  // The ordered defs trade ids among themselves.
  IndexVec ids = {0};
  vec_each (Record *, def, listed)
    vec_push(arena, &ids, (*def)->id);
  sort_indices(ids.items, ids.count);
  for (uint32_t i = 0; i < listed.count; i++)
    listed.items[i]->id = ids.items[i];
  return true;
}

bool order_probe_apply(const JsonRoute *route, const Child *probe, LoadedDefs defs) {
  child_wait(route->janitor, probe);
  Arena *scratch = arena_create(route->arena);
  bool is_known = renumber(scratch, probe->log_path, defs);
  arena_reset(scratch);
  return is_known;
}
