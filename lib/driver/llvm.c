// Finds out which LLVM a run writes for.
#include "llvm.h"

#include "configured.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include "stock_age.h"
#include <stdlib.h>

unsigned llvm_default_major(void) {
  return CONFIGURED_LLVM_MAJOR ? CONFIGURED_LLVM_MAJOR : bit_length(releases_served()) - 1;
}

const char *llvm_releases_text(Arena *arena, ReleaseSet releases) {
  Out out = {.arena = arena};
  for (ReleaseSet rest = releases & releases_served(); rest;) {
    unsigned major = (unsigned)__builtin_ctzll(rest);
    rest &= rest - 1;
    out_printf(&out, "%s%u", !out.length ? "" : rest ? ", " : " and ", major);
  }
  return out_string(&out);
}

// The files that state a version, relative to an include folder: that of a build or an
// installation, then those of a checkout.
static const char *const version_files[] = {
    "llvm/Config/llvm-config.h",
    "../../cmake/Modules/LLVMVersion.cmake",
    "../CMakeLists.txt",
};

// The number in "#define NAME 22" or "set(NAME 22)", or -1.
static long number_named(const char *text, const char *name) {
  for (const char *at = text; (at = strstr(at, name));) {
    at += strlen(name);
    if (is_digit(at[strspn(at, " \t")]))
      return strtol(at, NULL, 10);
  }
  return -1;
}

static bool read_version(Arena *arena, const char *dir, const char *file, Llvm *llvm) {
  const char *path = text_format(arena, "%s/%s", dir, file);
  Out text = {.arena = arena};
  long major = file_read(&text, path) ? number_named(out_string(&text), "LLVM_VERSION_MAJOR") : -1;
  if (major <= 0)
    return false;
  // Since the oldest release that is served, a release's minor version has been at least 1.
  bool is_snapshot = major >= __builtin_ctzll(releases_served()) &&
                     number_named(text.data, "LLVM_VERSION_MINOR") == 0;
  long patch = number_named(text.data, "LLVM_VERSION_PATCH");
  *llvm = (Llvm){(unsigned)major,
                 is_snapshot,
                 .is_stated = true,
                 .origin = text_format(arena, "'%s'", path),
                 path,
                 dir,
                 patch < 0 ? LAST_PATCH : (unsigned)patch};
  return true;
}

// For stock includes that have no llvm-config.h, as in a checkout or under Bazel.
static bool date_includes(Arena *arena, const char *dir, Llvm *llvm) {
  for (size_t i = 1; i < COUNT_OF(version_files); i++)
    if (read_version(arena, dir, version_files[i], llvm))
      return true;
  StockAge age = stock_age_of_folder(arena, dir);
  *llvm = (Llvm){age.newest,
                 age.newest != age.complete || !release_set_has(releases_served(), age.newest),
                 .origin = text_format(arena, "the includes in '%s'", dir), .include_dir = dir};
  return age.newest != 0;
}

static Llvm find_version(Arena *arena, const Command *command) {
  if (command->llvm_major)
    return (Llvm){command->llvm_major, .is_stated = true, .origin = "--llvm-version"};
  Llvm llvm;
  vec_each (const char *const, dir, command->include_dirs)
    if (read_version(arena, *dir, version_files[0], &llvm))
      return llvm;
  vec_each (const char *const, dir, command->include_dirs)
    if (file_is_regular(text_format(arena, "%s/llvm/Target/Target.td", *dir)) &&
        date_includes(arena, *dir, &llvm))
      return llvm;
  return (Llvm){llvm_default_major(), .origin = "this build's default"};
}

Llvm llvm_detect(Arena *arena, const Command *command) {
  Llvm llvm = find_version(arena, command);
  llvm.release = release_create(arena, llvm.major, llvm.origin_path ? llvm.patch : LAST_PATCH);
  return llvm;
}

bool llvm_is_served(const Llvm *llvm) {
  return !llvm->is_snapshot && release_set_has(releases_served(), llvm->major);
}

static bool includes_target_td(const Records *records) {
  return record_is(records_def(records, "PHI"), "Instruction") && records_def(records, "KILL");
}

void llvm_check_records(const Llvm *llvm, const Records *records) {
  if (!includes_target_td(records))
    return;
  // A fork may have taken an opcode from a later release, and a user may vouch for a snapshot. So a
  // stated release need only be plausible.
  StockAge age = stock_age_of_records(records);
  if (llvm->is_stated ? age.complete == llvm->major ||
                            (age.complete + 1 == llvm->major && age.newest >= llvm->major)
                      : age.complete == llvm->major && age.newest == llvm->major)
    return;
  diag_error(NO_LOC,
             "the description was not written on the includes of LLVM %u, the release "
             "taken from %s",
             llvm->major, llvm->origin);
  if (age.newest == age.complete && release_set_has(releases_served(), age.complete))
    diag_note(NO_LOC, "they are those of LLVM %u; pass --llvm-version=%u", age.complete,
              age.complete);
  else if (age.complete && release_set_has(releases_served(), age.complete))
    diag_note(NO_LOC,
              "they are newer than LLVM %u, as a development snapshot's are; hand the work to "
              "their own llvm-tblgen with --forward=all and --llvm-tblgen",
              age.complete);
  else
    diag_note(NO_LOC, "they are of no release that ctblgen serves; name theirs with "
                      "--llvm-version to hand the work to its llvm-tblgen");
  diag_stop();
}

void llvm_fit_records(Arena *arena, Llvm *llvm, const Records *records) {
  if (llvm->is_stated && llvm_is_served(llvm)) {
    llvm_check_records(llvm, records);
  } else if (includes_target_td(records)) {
    unsigned nearest = stock_age_of_records(records).nearest;
    // Landmarks cannot tell apart the releases after the newest one served.
    if (release_set_has(releases_served(), nearest) || nearest > llvm->major)
      llvm->release = release_create(arena, nearest, LAST_PATCH);
  }
}
