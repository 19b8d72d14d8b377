#include "llvm.h"

#include "configured.h"
#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include <stdlib.h>
#include <unistd.h>

// Where Debian and its derivatives install each release.
#define PACKAGED_PREFIX "/usr/lib/llvm-%u"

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

// The number that follows `label` in a file, or 0.
static unsigned number_after(Arena *arena, const char *path, const char *label) {
  Out text = {.arena = arena};
  const char *found = file_read(&text, path) ? strstr(out_string(&text), label) : NULL;
  return found ? (unsigned)strtoul(found + strlen(label), NULL, 10) : 0;
}

Llvm llvm_detect(Arena *arena, const Command *command) {
  Llvm llvm = {.major = command->llvm_major, .origin = "--llvm-version"};
  for (uint32_t i = 0; i < command->include_dirs.count && !llvm.major; i++) {
    const char *dir = command->include_dirs.items[i];
    const char *path = text_format(arena, "%s/llvm/Config/llvm-config.h", dir);
    unsigned major = number_after(arena, path, "#define LLVM_VERSION_MAJOR");
    if (major)
      llvm = (Llvm){.major = major, .origin = text_format(arena, "'%s'", path), .include_dir = dir};
  }
  if (!llvm.major)
    llvm = (Llvm){.major = llvm_default_major(), .origin = "this build's default"};
  llvm.release = release_create(arena, llvm.major);
  return llvm;
}

// A def or class that each release added to the stock includes, oldest first.
static const struct {
  unsigned major;
  const char *record;
} stock_additions[] = {
    {18, "G_PREFETCH"},         {19, "G_SCMP"},           {20, "FAKE_USE"},
    {21, "CCAssignToRegTuple"}, {22, "RegClassByHwMode"}, {23, "RegisterByHwMode"},
};

// The release whose stock includes the records come from, or 0 if it is older than any known.
static unsigned stock_major(const Records *records) {
  unsigned major = 0;
  for (size_t i = 0; i < COUNT_OF(stock_additions); i++) {
    const char *name = stock_additions[i].record;
    if (!records_def(records, name) && !records_class(records, name))
      break;
    major = stock_additions[i].major;
  }
  return major;
}

void llvm_check_records(const Llvm *llvm, const Records *records) {
  unsigned major = stock_major(records);
  if (!record_is(records_def(records, "PHI"), "Instruction") || !records_def(records, "KILL") ||
      MIN(major, 23) == MIN(llvm->major, 23))
    return;
  diag_error(NO_LOC,
             "the description was not written on the includes of LLVM %u, the release "
             "taken from %s",
             llvm->major, llvm->origin);
  if (release_set_has(releases_served(), major))
    diag_note(NO_LOC, "they are those of LLVM %u; pass --llvm-version=%u", major, major);
  else
    diag_note(NO_LOC, "they are of no release that ctblgen serves; name theirs with "
                      "--llvm-version to hand the work to its llvm-tblgen");
  diag_stop();
}

static bool is_other_program(const char *path) {
  struct stat program;
  struct stat self;
  return stat(path, &program) == 0 && S_ISREG(program.st_mode) && access(path, X_OK) == 0 &&
         !(stat("/proc/self/exe", &self) == 0 && file_is_same(&program, &self));
}

static unsigned ask_major(Arena *arena, Janitor *janitor, const char *program) {
  const char *answer = text_format(arena, "%s/version", janitor_folder(janitor));
  Child child = {.input_path = "/dev/null", .output_path = answer, .log_path = "/dev/null"};
  vec_push(arena, &child.arguments, program);
  vec_push(arena, &child.arguments, "--version");
  child_start(janitor, &child);
  child_wait(janitor, &child);
  return number_after(arena, answer, "LLVM version");
}

const char *llvm_find_tblgen(Arena *arena, Janitor *janitor, const Command *command,
                             const Llvm *llvm) {
  const char *named = command->llvm_tblgen ? command->llvm_tblgen : getenv("CTBLGEN_LLVM_TBLGEN");
  if (named && *named)
    return named;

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
  vec_each (const char *, place, places)
    if (is_other_program(*place))
      return *place;

  // One that has no number in its path may be of any release.
  vec_each (const char *, dir, bin_dirs) {
    const char *place = text_format(arena, "%s/llvm-tblgen", *dir);
    if (is_other_program(place) && ask_major(arena, janitor, place) == llvm->major)
      return place;
  }
  return NULL;
}

void llvm_note_missing_tblgen(const Llvm *llvm) {
  diag_note(NO_LOC,
            "no llvm-tblgen of LLVM %u was found; install it (Debian's package is llvm-%u), or "
            "name it with --llvm-tblgen or CTBLGEN_LLVM_TBLGEN",
            llvm->major, llvm->major);
}
