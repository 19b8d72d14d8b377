// Reads what LLVM's tablegen() and ctblgen_add_tables write:
//
//   --- !FileInfo:
//     filepath: "/src/X/X.td"
//     includes: "/src/X;/llvm/include"
//     # ctblgen-options: "-DBIG;-Wno-dead-pattern"
//
// CMake writes the values as they are, without YAML's escapes. The options are in a comment because
// LLVM's own server refuses a key that it does not know.
#include "description.h"

#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"
#include <glob.h>

TextVec compile_commands_find(Arena *arena, const Editor *editor) {
  static const char *const places[] = {"", "/*", "/build/*"};
  TextVec paths = {0};
  vec_each (const char *const, folder, editor->folders) {
    Out literal = {.arena = arena};
    for (const char *at = *folder; *at; at++)
      out_printf(&literal, strchr("*?[\\", *at) ? "\\%c" : "%c", *at);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
      glob_t found = {0};
      glob(
          text_format(arena, "%s%s/tablegen_compile_commands.yml", out_string(&literal), places[i]),
          0, NULL, &found);
      for (size_t n = 0; n < found.gl_pathc; n++)
        vec_push(arena, &paths, text_format(arena, "%s", found.gl_pathv[n]));
      globfree(&found);
    }
  }
  return paths;
}

// The value on a line that begins with `key`, or NULL.
static const char *value_of(Arena *arena, const char *line, const char *key) {
  line += strspn(line, " \t");
  if (!text_starts_with(line, key))
    return NULL;
  const char *value = text_trim(arena, line + strlen(key));
  size_t length = strlen(value);
  bool is_quoted = length >= 2 && (*value == '"' || *value == '\'') && value[length - 1] == *value;
  return is_quoted ? text_copy(arena, value + 1, length - 2) : value;
}

static const char *beside(Arena *arena, const char *file, const char *path) {
  return *path == '/' ? path : text_format(arena, "%s/%s", path_folder(arena, file), path);
}

// Splits a CMake list. If `file` is given, the items are paths that may be relative to it.
static TextVec split_list(Arena *arena, const char *list, const char *file) {
  TextVec pieces = text_split(arena, list, ';'), items = {0};
  vec_each (const char *, piece, pieces)
    if (**piece)
      vec_push(arena, &items, file ? beside(arena, file, *piece) : *piece);
  return items;
}

static void end_entry(Arena *arena, Description *entry, DescriptionVec *descriptions) {
  // LLVM lists a description again for each of its outputs.
  if (entry->top && !(descriptions->count && text_equal(vec_last(*descriptions).top, entry->top)))
    vec_push(arena, descriptions, *entry);
  *entry = (Description){0};
}

void compile_commands_read(Arena *arena, const char *path, DescriptionVec *descriptions) {
  Out text = {.arena = arena};
  if (!file_is_regular(path) || !file_read(&text, path))
    return;
  TextVec lines = text_split(arena, out_string(&text), '\n');
  Description entry = {0};
  vec_each (const char *, line, lines) {
    const char *top = value_of(arena, *line, "filepath:");
    const char *includes = value_of(arena, *line, "includes:");
    const char *options = value_of(arena, *line, "# ctblgen-options:");
    if (text_starts_with(*line, "---"))
      end_entry(arena, &entry, descriptions);
    else if (top)
      entry.top = path_resolve(arena, beside(arena, path, top));
    else if (includes)
      entry.include_dirs = split_list(arena, includes, path);
    else if (options)
      entry.options = split_list(arena, options, NULL);
  }
  end_entry(arena, &entry, descriptions);
}
