// Output files. Each is staged while the run lasts, and all are put in place together at its end,
// so that a run which fails or is killed leaves no file partial.
#pragma once

#include "ctblgen/support/janitor.h"
#include "ctblgen/support/out.h"

typedef struct Output Output;
typedef Vec(Output *) OutputVec;

typedef enum OutputFlags {
  OUTPUT_IF_CHANGED = 1, // An old file with the same bytes is left alone.
  OUTPUT_AT_ONCE = 2,    // Standard output or a device need not wait for the end of the run.
} OutputFlags;

// "-" is standard output. Stops if the path cannot be written. One thread uses an output at a time.
Output *output_open(Arena *arena, Janitor *janitor, const char *path, OutputFlags flags);
// Whether it is a file to be replaced, or else a stream to be written to. /dev/null is neither, and
// any thread may write to it.
bool output_is_file(const Output *output);
bool output_is_stream(const Output *output);
// Takes the next bytes. It fits `Out.drain`, so a failure waits for `output_close`.
void output_write(void *output, const char *bytes, size_t length);
// Ends the staging, and stops if any of it failed.
void output_close(Output *output);

// Puts closed outputs in place, in order, or stops. None of them may be one of the `inputs`.
void outputs_commit(Janitor *janitor, OutputVec outputs, TextVec inputs);
