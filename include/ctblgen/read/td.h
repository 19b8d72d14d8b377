// The native reader: from .td files to records.
#pragma once

#include "ctblgen/record/record.h"
#include "ctblgen/release/release.h"

typedef struct Trace Trace;

typedef struct TdOptions {
  Arena *arena;           // Holds the records.
  Sources *sources;       // Gets every included file, which is what a depfile lists.
  const SourceFile *main; // Already in `sources`.
  TextVec include_dirs;
  TextVec macros; // The -D names.
  const Release *release;
  RecordFacts wants; // RECORDS_OVERRIDES is kept only if it is here.
  Trace *trace;      // If set, it is filled; see trace.h.
} TdOptions;

// Reads a description, or reports its errors and stops. Needs a stack of `thread_stack_size`.
Records *td_read(const TdOptions *options);

// An empty trace, for `TdOptions`. The arena must be that of the records.
Trace *trace_create(Arena *arena);
// Its records so far, or NULL if the reader never began. They are frozen even after an error.
const Records *trace_records(const Trace *trace);
