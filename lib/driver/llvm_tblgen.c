// Finds the llvm-tblgen that belongs to a run's LLVM, and asks it about itself.
#include "llvm.h"

#include "configured.h"
#include "ctblgen/support/child.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include <stdlib.h>
#include <unistd.h>

// Where Debian and its derivatives install each release.
#define PACKAGED_PREFIX "/usr/lib/llvm-%u"

static bool is_other_program(const char *path) {
  struct stat program;
  struct stat self;
  return stat(path, &program) == 0 && S_ISREG(program.st_mode) && access(path, X_OK) == 0 &&
         !(stat("/proc/self/exe", &self) == 0 && file_is_same(&program, &self));
}

// What the program prints when it is given one option.
static const char *ask(Arena *arena, Janitor *janitor, const char *program, const char *option) {
  const char *path = text_format(arena, "%s/answer", janitor_folder(janitor));
  Child child = {.input_path = "/dev/null", .output_path = path, .log_path = "/dev/null"};
  vec_push(arena, &child.arguments, program);
  vec_push(arena, &child.arguments, option);
  child_start(janitor, &child);
  child_wait(janitor, &child);
  Out answer = {.arena = arena};
  file_read(&answer, path);
  return out_string(&answer);
}

static bool reports_version(Arena *arena, Janitor *janitor, const char *program, const Llvm *llvm) {
  const char *answer = ask(arena, janitor, program, "--version");
  const char *version = text_format(arena, "LLVM version %u.", llvm->major);
  const char *found = strstr(answer, version);
  if (!found)
    return false;
  bool has_snapshots = llvm->major >= (unsigned)__builtin_ctzll(releases_served());
  return !has_snapshots || (found[strlen(version)] == '0') == llvm->is_snapshot;
}

const char *llvm_find_tblgen(Arena *arena, Janitor *janitor, const Command *command,
                             const Llvm *llvm) {
  const char *named = command->llvm_tblgen ? command->llvm_tblgen : getenv("CTBLGEN_LLVM_TBLGEN");
  if (named && *named)
    return named;
  if (llvm->is_snapshot && !llvm->is_stated)
    return NULL;

  const char *search_path = getenv("PATH");
  TextVec bin_dirs = text_split(arena, search_path ? search_path : "", ':');
  TextVec places = {0};
  if (llvm->major == CONFIGURED_LLVM_MAJOR)
    vec_push(arena, &places, CONFIGURED_LLVM_BIN_DIR "/llvm-tblgen");
  if (llvm->include_dir)
    vec_push(arena, &places, text_format(arena, "%s/../bin/llvm-tblgen", llvm->include_dir));
  vec_each (const char *, dir, bin_dirs)
    vec_push(arena, &places, text_format(arena, "%s/llvm-tblgen-%u", *dir, llvm->major));
  vec_push(arena, &places, text_format(arena, PACKAGED_PREFIX "/bin/llvm-tblgen", llvm->major));
  // A place tells the major version at best, which is not enough for a snapshot.
  vec_each (const char *, place, places)
    if (is_other_program(*place) &&
        (!llvm->is_snapshot || reports_version(arena, janitor, *place, llvm)))
      return *place;

  // One that has no number in its path may be of any release.
  vec_each (const char *, dir, bin_dirs) {
    const char *place = text_format(arena, "%s/llvm-tblgen", *dir);
    if (is_other_program(place) && reports_version(arena, janitor, place, llvm))
      return place;
  }
  return NULL;
}

void llvm_note_missing_tblgen(const Llvm *llvm) {
  if (!llvm->is_snapshot) {
    diag_note(NO_LOC,
              "no llvm-tblgen of LLVM %u was found; install it (Debian's package is llvm-%u), or "
              "name it with --llvm-tblgen or CTBLGEN_LLVM_TBLGEN",
              llvm->major, llvm->major);
    return;
  }
  diag_note(NO_LOC, "build that tree's llvm-tblgen in a folder of its own, and name it with "
                    "--llvm-tblgen or CTBLGEN_LLVM_TBLGEN");
  if (release_set_has(releases_served(), llvm->major - 1) ||
      release_set_has(releases_served(), llvm->major))
    diag_note(NO_LOC, "if the tree writes the same files as a release does, which --cross-check "
                      "shows, pass that release with --llvm-version");
}

bool llvm_tblgen_takes(Arena *arena, Janitor *janitor, const char *program, const char *name) {
  const char *help = ask(arena, janitor, program, "--help-hidden");
  return strstr(help, text_format(arena, "-%s ", name)) ||
         strstr(help, text_format(arena, "-%s=", name));
}
