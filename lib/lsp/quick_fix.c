// textDocument/codeAction: a fix for each diagnostic that ends in "did you mean 'X'?".
//
//   def A : Pat<(add GPR:$lhs, GPR:$rhs), (ADD $lsh, $rhs)>;
//
// A diagnostic is often placed at the record rather than at the slip. So the fix takes the word
// that the message quotes which is nearest in spelling to X, and replaces its first use in the
// statement.
#include "text_requests.h"

#include "ctblgen/read/scan.h"
#include "ctblgen/support/text.h"

static const char hint[] = "did you mean '";

// The name after a quote, without the '$' or '!' that it may have.
static const char *quoted_name(Arena *arena, const char *after_quote) {
  after_quote += strspn(after_quote, "$!");
  return text_copy(arena, after_quote, strcspn(after_quote, "'\n"));
}

// Finds the slip and the suggestion of a message. Returns false if it has none.
static bool parse_hint(Arena *arena, const char *message, const char **wrong, const char **right) {
  const char *suggestion = strstr(message, hint);
  if (!suggestion)
    return false;
  Spelling spelling = {.word = quoted_name(arena, suggestion + strlen(hint))};
  const char *last = NULL;
  for (const char *at = message; at < suggestion; at++) {
    if ((*at != '\'' && *at != '$') || (at > message && at[-1] != ' '))
      continue;
    const char *name = quoted_name(arena, at + 1);
    last = *at == '$' ? text_copy(arena, name, (size_t)(scan_any(name).end - name)) : name;
    if (!text_equal(last, spelling.word))
      spelling_offer(&spelling, last);
  }
  *wrong = spelling.best ? spelling.best : last;
  *right = spelling.word;
  return *wrong && **wrong;
}

// The first use of a name from `at` to the end of the statement, or NULL.
static const char *find_use(const char *at, const char *name) {
  size_t length = strlen(name);
  int braces = 0;
  for (Lexeme token = scan_next(at); token.kind != LEXEME_END; token = scan_next(token.end)) {
    for (const char *use = token.start; use + length <= token.end; use++)
      if (text_starts_with(use, name) && !is_name_char(use[length]) &&
          (use == token.start || !is_name_char(use[-1])))
        return use;
    braces += (token.kind == '{') - (token.kind == '}');
    if (braces < 0 || (!braces && token.kind == ';'))
      break;
  }
  return NULL;
}

static void put_fix(Arena *arena, const Document *document, const Lines *lines,
                    const Json *diagnostic, JsonWriter *json) {
  const char *message = json_text_at(diagnostic, "message"), *wrong, *right;
  int64_t start = lines_offset(lines, json_at(diagnostic, "range.start"));
  if (!message || start < 0 || !parse_hint(arena, message, &wrong, &right))
    return;
  const char *use = find_use(lines->text + start, wrong);
  // Some editors hand a range back in other units than they got it in.
  while (start && lines->text[start - 1] != '\n')
    start--;
  use = use ? use : find_use(lines->text + start, wrong);
  if (!use)
    return;
  uint32_t offset = (uint32_t)(use - lines->text);
  json_open_object(json, NULL);
  json_put_text(json, "title", text_format(arena, "Change '%s' to '%s'", wrong, right));
  json_put_text(json, "kind", "quickfix");
  json_put_bool(json, "isPreferred", true);
  json_open_array(json, "diagnostics");
  json_put_value(json, NULL, diagnostic);
  json_close(json);
  json_open_object(json, "edit");
  json_open_object(json, "changes");
  json_open_array(json, document->uri);
  json_open_object(json, NULL);
  lines_put_range(lines, json, "range", offset, offset + (uint32_t)strlen(wrong));
  json_put_text(json, "newText", right);
  for (int open = 5; open; open--)
    json_close(json);
}

void quick_fixes_put(const Editor *editor, Arena *arena, Document *document, const Json *parameters,
                     JsonWriter *json) {
  JsonList only = json_items_at(parameters, "context.only");
  bool is_wanted = !only.count;
  vec_each (const Json *const, kind, only)
    is_wanted |= text_starts_with("quickfix", (*kind)->text);
  Lines lines = editor_lines(editor, arena, document);
  JsonList diagnostics = json_items_at(parameters, "context.diagnostics");
  json_open_array(json, "result");
  for (uint32_t i = 0; is_wanted && i < diagnostics.count; i++)
    put_fix(arena, document, &lines, diagnostics.items[i], json);
  json_close(json);
}
