// Reads an input, then visits everything that a generator or the driver could.
#include "harness.h"

#include <stdlib.h>

typedef struct Trial {
  Arena *arena;
  Sources *sources;
  const char *bytes;
  size_t size;
} Trial;

static void read_and_visit(void *context) {
  Trial *trial = context;
  const Records *records = fuzz_read(trial->arena, trial->sources, trial->bytes, trial->size);
  RecordList defs = records ? records_all_defs(records) : (RecordList){0};
  Out out = {.arena = trial->arena};
  vec_each (const Record *const, def, defs) {
    sources_place(trial->sources, record_loc(*def));
    for (uint32_t i = 0; i < record_field_count(*def); i++) {
      if (record_find(*def, record_field_at(*def, i)->name) != (*def)->fields[i])
        abort();
      out.length = 0;
      value_emit(&out, (*def)->fields[i]);
    }
    RecordList classes = record_classes(*def);
    vec_each (const Record *const, base, classes)
      records_derived(records, (*base)->name);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Arena *arena = arena_create(NULL);
  Trial trial = {arena, sources_create(arena), (const char *)bytes, size};
  DiagList list = {0};
  // A reader that fails must say why.
  if (!diag_run(&list, read_and_visit, &trial) && !list.first)
    abort();
  for (const Diagnostic *diagnostic = list.first; diagnostic; diagnostic = diagnostic->next)
    sources_place(trial.sources, diagnostic->loc);
  diag_discard(&list);
  arena_destroy(arena);
  return 0;
}
