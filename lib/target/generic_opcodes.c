#include "generic_opcodes.h"
#include "ctblgen/support/text.h"

static const char list_path[] = "llvm/Support/TargetOpcodes.def";
static const char entry_start[] = "HANDLE_TARGET_OPCODE(";

static const SourceFile *load_list(const Target *target, Arena *arena) {
  Sources *sources = sources_create(arena);
  vec_each (const char *const, dir, target->include_dirs) {
    const char *path = text_format(arena, "%s/%s", *dir, list_path);
    const SourceFile *file = sources_load(sources, path, NO_LOC);
    if (file)
      return file;
  }
  diag_fatal(NO_LOC,
             "cannot find '%s', which orders the generic opcodes; add LLVM's include "
             "folder with -I",
             list_path);
}

// Whether only indentation comes before `place` on its line, unlike in a comment or a #define.
static bool starts_line(const char *text, const char *place) {
  while (place > text && (place[-1] == ' ' || place[-1] == '\t'))
    place--;
  return place == text || place[-1] == '\n';
}

RecordVec generic_opcode_defs(const Target *target, Arena *arena) {
  const SourceFile *file = load_list(target, arena);
  const Record *instruction_class = records_class(target->records, "Instruction");
  RecordVec defs = {0};
  for (const char *at = file->text; (at = strstr(at, entry_start)); at++) {
    if (!starts_line(file->text, at))
      continue;
    at += strlen(entry_start) - 1;
    const char *name = text_trim(arena, text_copy(arena, at + 1, strcspn(at + 1, ",)")));
    const Record *def = records_def(target->records, name);
    if (!record_derives(def, instruction_class))
      diag_fatal(NO_LOC,
                 "the description lacks the generic instruction '%s' that '%s' lists; it must "
                 "include the 'llvm/Target/Target.td' of the same LLVM",
                 name, file->path);
    vec_push(arena, &defs, def);
  }
  return defs;
}
