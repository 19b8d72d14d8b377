// Recovers the places of defs, which LLVM 18 leaves out of its dump. llvm-tblgen is run once more
// with -print-detailed-records, which begins each def like this, the outermost defm first:
//
//   ADD_rr  |Formats.td:40|
//     Defm sequence: |Instructions.td:12| |Formats.td:55|
//     Superclasses: (Instruction) Binary
#include "loader.h"

#include "ctblgen/record/store.h"
#include "ctblgen/support/text.h"
#include <stdio.h>
#include <stdlib.h>

Child places_probe_start(const JsonRoute *route, const char *folder) {
  Arena *arena = route->arena;
  Child probe = llvm_tblgen_child(arena, route->llvm_tblgen, route->words, route->input_path,
                                  route->input_copy);
  vec_push(arena, &probe.arguments, "-print-detailed-records");
  probe.output_path = text_format(arena, "%s/places", folder);
  probe.log_path = "/dev/null";
  child_start(route->janitor, &probe);
  return probe;
}

// Puts each " |FILE:LINE|" of a text in front of a chain.
static const LocChain *add_places(const JsonRoute *route, const char *text, const LocChain *chain) {
  for (const char *name, *end; (name = strstr(text, " |")) && (end = strchr(name + 2, '|'));
       text = end) {
    name += 2;
    const char *colon = memrchr(name, ':', (size_t)(end - name));
    if (!colon)
      break;
    uint32_t line = (uint32_t)strtoul(colon + 1, NULL, 10);
    LocChain link = {sources_line_loc(route->sources, name, (size_t)(colon - name), line), chain};
    chain = arena_copy(route->arena, &link, sizeof link);
  }
  return chain;
}

// `line` follows `heading`, and tells it from a line of some field's text.
static void read_heading(const JsonRoute *route, Records *records, const char *heading,
                         const char *line) {
  bool has_defms = text_starts_with(line, "  Defm sequence:");
  const char *place =
      has_defms || text_starts_with(line, "  Superclasses:") ? strstr(heading, "  |") : NULL;
  const Symbol *name = place ? symbol_find(records, heading, (size_t)(place - heading)) : NULL;
  if (name && name->def && !name->def->locs)
    name->def->locs = add_places(route, place, has_defms ? add_places(route, line, NULL) : NULL);
}

void places_probe_apply(const JsonRoute *route, const Child *probe, Records *records) {
  child_wait(route->janitor, probe);
  FILE *report = fopen(probe->output_path, "re");
  if (!report)
    return;
  char *lines[2] = {0};
  size_t capacities[2] = {0};
  for (int at = 0; getline(&lines[at], &capacities[at], report) > 0; at = !at)
    if (lines[!at])
      read_heading(route, records, lines[!at], lines[at]);
  free(lines[0]);
  free(lines[1]);
  (void)fclose(report);
}
