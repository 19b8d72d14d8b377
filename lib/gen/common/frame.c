#include "ctblgen/gen/frame.h"

#include "ctblgen/support/text.h"

// The room for text between the two edges of a banner.
enum { BANNER_WIDTH = 74 };

void emit_banner(Out *out, const char *title, const char *input_path) {
  out_printf(out,
             "/*===- TableGen'erated file -------------------------------------*- C++ -*-===*\\\n"
             "|* %*s *|\n",
             BANNER_WIDTH, "");
  size_t at = 0;
  do {
    out_printf(out, "|* %-*.*s *|\n", BANNER_WIDTH, BANNER_WIDTH, title + at);
    at += BANNER_WIDTH;
  } while (at < strlen(title));
  out_printf(out, "|* %*s *|\n|* %-*s *|\n", BANNER_WIDTH, "", BANNER_WIDTH,
             "Automatically generated file, do not edit!");
  if (input_path)
    out_printf(out, "|* From: %-*s *|\n", BANNER_WIDTH - 6, path_basename(input_path));
  out_printf(
      out,
      "|* %*s *|\n"
      "\\*===----------------------------------------------------------------------===*/\n\n",
      BANNER_WIDTH, "");
}

void emit_section_begin(Out *out, const char *name) {
  out_printf(out, "#ifdef %s\n#undef %s\n\n", name, name);
}

void emit_section_end(Out *out, const char *name) {
  out_printf(out, "\n#endif // %s\n\n", name);
}

static const char *without_global_scope(const char *name) {
  return text_starts_with(name, "::") ? name + 2 : name;
}

void emit_namespace_begin(Out *out, const char *name) {
  name = without_global_scope(name);
  if (*name)
    out_printf(out, "namespace %s {\n\n", name);
}

void emit_namespace_end(Out *out, const char *name) {
  name = without_global_scope(name);
  if (*name)
    out_printf(out, "\n} // namespace %s\n", name);
}

void emit_long_literal_begin(Out *out) {
  out_text(out, "\n"
                "#ifdef __GNUC__\n"
                "#pragma GCC diagnostic push\n"
                "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
                "#endif\n");
}

void emit_long_literal_end(Out *out) {
  out_text(out, "#ifdef __GNUC__\n"
                "#pragma GCC diagnostic pop\n"
                "#endif\n"
                "\n");
}
