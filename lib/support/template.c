#include "ctblgen/support/template.h"

#include "ctblgen/support/diag.h"
#include "ctblgen/support/text.h"

void template_set(Template *template, const char *key, const char *text) {
  table_insert_text(template->arena, &template->keys, key, NULL)->value.constant = text;
}

void template_set_number(Template *template, const char *key, uint64_t number) {
  template_set(template, key, text_format(template->arena, "%llu", (unsigned long long)number));
}

void template_set_flag(Template *template, const char *key, bool holds) {
  template_set(template, key, holds ? "1" : "");
}

static const char *key_text(const Template *template, const char *key, size_t length) {
  if (!length)
    return "@";
  for (const char *const *pair = template->pairs; pair && *pair; pair += 2)
    if (strncmp(*pair, key, length) == 0 && !(*pair)[length])
      return pair[1];
  const TableEntry *entry = table_find(&template->keys, key, length);
  if (!entry)
    diag_fatal(NO_LOC, "internal error: a template uses the key '%.*s', which was never set",
               (int)length, key);
  return entry->value.constant;
}

static bool condition_holds(const Template *template, const char *condition) {
  bool negated = *condition == '!';
  condition += negated;
  return (*key_text(template, condition, strcspn(condition, "\n")) != 0) != negated;
}

void template_emit(const Template *template, const char *text) {
  // A bit for each open condition, the innermost lowest, that is set while its text is left out.
  uint64_t skipped = 0;
  for (;;) {
    size_t length = strcspn(text, "@");
    if (!skipped)
      out_bytes(template->out, text, length);
    if (!text[length])
      return;
    text += length + 1;
    length = strcspn(text, "@\n");
    if (text[length] == '@') {
      if (!skipped)
        out_text(template->out, key_text(template, text, length));
    } else if (text_starts_with(text, "if ")) {
      skipped = skipped << 1 | (skipped || !condition_holds(template, text + strlen("if ")));
    } else {
      skipped = text_starts_with(text, "else") ? skipped ^ 1 : skipped >> 1;
    }
    text += length + 1;
  }
}

const char *template_expand(const Template *template, const char *text) {
  Out out = {.arena = template->arena};
  template_emit(&(Template){&out, template->arena, template->keys, template->pairs}, text);
  return out_string(&out);
}
