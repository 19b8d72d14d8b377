// The LLVM that a run writes for: its release, its includes and its llvm-tblgen.
#pragma once

#include "command.h"
#include "ctblgen/support/janitor.h"

typedef struct Llvm {
  unsigned major;
  // It is a development version, such as 22.0.0git, which lies somewhere between two releases.
  bool is_snapshot;
  bool is_stated;          // An option or a version file gave `major`; otherwise it is inferred.
  const Release *release;  // The rules of `major`, or of the nearest release that is known.
  const char *origin;      // Where `major` came from, to follow "from" in a message.
  const char *origin_path; // That file, if it was one.
  const char *include_dir; // The -I folder that told the release, or NULL.
  unsigned patch;          // The last number of the version in `origin_path`.
} Llvm;

// llvm.c

Llvm llvm_detect(Arena *arena, const Command *command);
// Whether ctblgen can write this LLVM's files.
bool llvm_is_served(const Llvm *llvm);
// Stops if the records come from the stock includes of another release.
void llvm_check_records(const Llvm *llvm, const Records *records);
// For work that need not be exact, such as -lint: takes the rules of the release that is nearest to
// the records' stock includes, where `llvm` is a snapshot or was inferred.
void llvm_fit_records(Arena *arena, Llvm *llvm, const Records *records);

// The release of the LLVM that the build was configured with, or else the newest one served.
unsigned llvm_default_major(void);
// Those of `releases` that are served, as in "19, 21 and 22".
const char *llvm_releases_text(Arena *arena, ReleaseSet releases);

// llvm_tblgen.c

// The llvm-tblgen of this LLVM, which is never this program; NULL if there is none.
const char *llvm_find_tblgen(Arena *arena, Janitor *janitor, const Command *command,
                             const Llvm *llvm);
// Adds a note, to the error just reported, that says how to get one.
void llvm_note_missing_tblgen(const Llvm *llvm);
// Whether that llvm-tblgen's help lists an action or an option.
bool llvm_tblgen_takes(Arena *arena, Janitor *janitor, const char *program, const char *name);
