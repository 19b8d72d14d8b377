// The JSON route: records from what `llvm-tblgen -dump-json` writes.
#pragma once

#include "ctblgen/record/record.h"
#include "ctblgen/support/child.h"

// A dump that is being read.
typedef struct Dump {
  const char *name; // For messages.
  int fd;           // Has the bytes after `head`, or is -1 if there are none.
  const char *head; // The bytes that have been read already.
  size_t head_length;
} Dump;

// Whether the head looks like JSON rather than a description.
bool json_is_dump(const Dump *dump);
// Reads a dump that was saved earlier, or stops. The records know none of the RecordFacts.
Records *json_read_saved(Arena *arena, Sources *sources, const Dump *dump);

typedef struct JsonRoute {
  Arena *arena; // Holds the records.
  Sources *sources;
  Janitor *janitor;
  const char *llvm_tblgen;
  TextVec words;        // Its options, the -I and -D among them.
  TextVec include_dirs; // The folders in those -I.
  const char *input_path;
  const char *input_copy; // If set, the file to give as standard input in place of `input_path`.
  bool wants_order;       // Try for RECORDS_ORDER, which takes a second run of llvm-tblgen.
  bool lacks_places;      // The dump has no "!locs", so one more run has to find them.
  bool keeps_log; // Make a diagnostic of what llvm-tblgen says, instead of letting it through.
} JsonRoute;

// Has llvm-tblgen dump a description, and reads that or stops. `dependencies` gets the files that
// it included.
Records *json_read_description(const JsonRoute *route, TextVec *dependencies);

// A run of llvm-tblgen on a description, to which the caller adds an action. See JsonRoute.
Child llvm_tblgen_child(Arena *arena, const char *llvm_tblgen, TextVec words,
                        const char *input_path, const char *input_copy);
// The files in the rule that llvm-tblgen wrote for `target`.
TextVec llvm_depfile_read(Arena *arena, const char *path, const char *target);
