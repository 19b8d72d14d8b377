#include "source_text.h"

#include "ctblgen/explain/wording.h"
#include "ctblgen/support/text.h"

enum { LONGEST_LINE = 80 };

// The start of the line before the one that starts at `line`, or NULL.
static const char *line_before(const char *first, const char *line) {
  if (line == first)
    return NULL;
  for (line--; line > first && line[-1] != '\n';)
    line--;
  return line;
}

static void emit_comment(Out *out, Lexeme comment) {
  const char *text = text_copy(out->arena, comment.start, (size_t)(comment.end - comment.start));
  if (text[1] == '*')
    text = text_trim(out->arena, text_copy(out->arena, text + 2, MAX(strlen(text), 4) - 4));
  text += strspn(text, "/");
  // A rule such as //===---===// only frames the words.
  if (!text_starts_with(text, "===") && !text_starts_with(text, "---"))
    out_printf(out, "%s\n", text + (*text == ' '));
}

static bool is_comment(Lexeme token) {
  return token.kind == LEXEME_COMMENT && *token.start == '/';
}

// The start of the comments that end on the line before `line`, or `line` itself.
static const char *comments_above(const char *first, const char *line) {
  for (const char *above; (above = line_before(first, line)); line = above) {
    const char *end = line;
    while (end > above && is_space(end[-1]))
      end--;
    if (end - above >= 2 && text_starts_with(end - 2, "*/"))
      while (above > first && !memmem(above, (size_t)(end - above), "/*", 2))
        above = line_before(first, above);
    Lexeme token = scan_any(above);
    if (!is_comment(token) || token.start >= end || token.end < end)
      break;
  }
  return line;
}

const char *comment_at(const Question *question, Loc loc) {
  Place place = sources_place(question->analysis->sources, loc);
  if (!place.file)
    return "";
  Out out = {.arena = question->arena};
  const char *line = place.line_text, *top = line;
  // The comment on a class is often above the `let ... in` that goes with it.
  const char *above = line_before(place.file->text, line);
  const char *text = above ? text_trim(out.arena, text_copy(out.arena, above, line - above)) : "";
  if (text_starts_with(text, "let ") && text_ends_with(text, " in"))
    top = above;
  for (Lexeme token = scan_any(comments_above(place.file->text, top));
       token.start < top && is_comment(token); token = scan_any(token.end))
    emit_comment(&out, token);
  for (Lexeme token = scan_any(line);
       !out.length && token.kind != LEXEME_END && token.start < line + place.line_length;
       token = scan_any(token.end))
    if (is_comment(token) && token.start[1] == '/')
      emit_comment(&out, token);
  return text_trim(out.arena, out_string(&out));
}

const char *parameter_wording(const Question *question, const Parameter *parameter) {
  Arena *arena = question->arena;
  Quote preset = quote_after_equals(question->analysis->trace, parameter->loc);
  return text_format(arena, "%s %s%s%s", type_wording(arena, parameter->variable->value.type),
                     parameter->name->text, preset.loc ? " = " : "",
                     excerpt_wording(arena, preset.text));
}

const char *template_wording(const Question *question, const Statement *template, bool may_break) {
  const ParameterList *list = template->template;
  bool breaks = may_break && strlen(template_wording(question, template, false)) > LONGEST_LINE;
  Out out = {.arena = question->arena};
  out_printf(&out, "%s %s", statement_keyword(template), list->name->text);
  vec_each (const Parameter, parameter, list->parameters) {
    bool is_first = parameter == list->parameters.items;
    out_printf(&out, "%s%s", is_first ? "<" : ",", breaks ? "\n    " : is_first ? "" : " ");
    out_text(&out, parameter_wording(question, parameter));
  }
  out_text(&out, list->parameters.count ? ">" : "");
  return out_string(&out);
}
