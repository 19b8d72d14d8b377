// The fixed text that frames generated code: banners, #ifdef sections and namespaces.
#pragma once

#include "ctblgen/support/out.h"

// The comment at the top of a file. `input_path` adds a "From:" line, and may be NULL.
void emit_banner(Out *out, const char *title, const char *input_path);

// "#ifdef NAME", "#undef NAME" and a blank line; then a blank line, "#endif // NAME" and another.
void emit_section_begin(Out *out, const char *name);
void emit_section_end(Out *out, const char *name);

// "namespace NAME {" and a blank line; then a blank line and "} // namespace NAME". An empty name
// writes nothing.
void emit_namespace_begin(Out *out, const char *name);
void emit_namespace_end(Out *out, const char *name);

// The pragmas that let GCC take a very long string literal, with a blank line before and after.
void emit_long_literal_begin(Out *out);
void emit_long_literal_end(Out *out);
