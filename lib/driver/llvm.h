// The LLVM that a run writes for: its release, its includes and its llvm-tblgen.
#pragma once

#include "command.h"
#include "ctblgen/support/janitor.h"

typedef struct Llvm {
  unsigned major;
  const Release *release;
  const char *origin;      // Where `major` came from, to follow "from" in a message.
  const char *include_dir; // The -I folder that told the release, or NULL.
} Llvm;

Llvm llvm_detect(Arena *arena, const Command *command);
// Stops if the records come from the stock includes of another release.
void llvm_check_records(const Llvm *llvm, const Records *records);

// The llvm-tblgen of this release, which is never this program; NULL if there is none.
const char *llvm_find_tblgen(Arena *arena, Janitor *janitor, const Command *command,
                             const Llvm *llvm);
// Adds a note, to the error just reported, that says how to get one.
void llvm_note_missing_tblgen(const Llvm *llvm);

// The release of the LLVM that the build was configured with, or else the newest one served.
unsigned llvm_default_major(void);
// Those of `releases` that are served, as in "19, 21 and 22".
const char *llvm_releases_text(Arena *arena, ReleaseSet releases);
