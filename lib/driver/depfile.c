// Dependency files, in the part of Make's syntax that Ninja and CMake also read.
#include "run.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

static void emit_path(Out *out, const char *path) {
  if (strchr(path, '\n'))
    diag_fatal(NO_LOC, "a dependency file cannot name '%s', which has a line break in it", path);
  size_t backslashes = 0;
  for (; *path; path++) {
    // Backslashes are plain, except those that lead up to an escaped character.
    if (strchr(" \t#:", *path))
      out_repeat(out, '\\', backslashes + 1);
    else if (*path == '$')
      out_char(out, '$');
    backslashes = *path == '\\' ? backslashes + 1 : 0;
    out_char(out, *path);
  }
}

Output *depfile_stage(Run *run, const char *path, TextVec targets, TextVec dependencies) {
  Out rule = {.arena = run->arena};
  bool first = true;
  vec_each (const char *, target, targets) {
    out_separator(&rule, &first, " ");
    emit_path(&rule, *target);
  }
  out_char(&rule, ':');
  // With a rule of its own, an include that has been removed is out of date rather than an error.
  Out empty_rules = {.arena = run->arena};
  sort_texts(dependencies.items, dependencies.count);
  for (uint32_t i = 0; i < dependencies.count; i++) {
    if (i && text_equal(dependencies.items[i], dependencies.items[i - 1]))
      continue;
    out_char(&rule, ' ');
    emit_path(&rule, dependencies.items[i]);
    emit_path(&empty_rules, dependencies.items[i]);
    out_text(&empty_rules, ":\n");
  }
  out_char(&rule, '\n');
  if (run->command.stamp_path)
    out_text(&rule, out_string(&empty_rules));
  Output *output = output_open(run->arena, run->janitor, path, 0);
  output_write(output, rule.data, rule.length);
  output_close(output);
  return output;
}
