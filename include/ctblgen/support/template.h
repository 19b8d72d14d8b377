// Long fixed texts with optional parts. Besides @Key@, which stands for a key's text, a template
// may have the lines "@if Key", "@if !Key", "@else" and "@end", which nest. A key holds if its text
// is not empty. The keys are set once for all the templates of an output. A key that was never set
// is fatal, and @@ stands for an at sign.
#pragma once

#include "ctblgen/support/map.h"
#include "ctblgen/support/out.h"

// Start with `Template template = {.out = out, .arena = arena}`.
typedef struct Template {
  Out *out;
  Arena *arena;
  Table keys;               // From a key to its text.
  const char *const *pairs; // More keys, each before its text, and then NULL; see `out_template`.
} Template;

// `text` must outlive its use.
void template_set(Template *template, const char *key, const char *text);
void template_set_number(Template *template, const char *key, uint64_t number);
void template_set_flag(Template *template, const char *key, bool holds);

void template_emit(const Template *template, const char *text);
// What `template_emit` would write, for a piece that several templates share.
const char *template_expand(const Template *template, const char *text);

// A template with a few keys of its own, which follow it in pairs with their texts:
//   out_template(out, "class @Target@Info;\n", "Target", name);
#define out_template(out, text, ...)                                                               \
  template_emit(&(Template){out, .pairs = (const char *const[]){__VA_ARGS__, NULL}}, text)
