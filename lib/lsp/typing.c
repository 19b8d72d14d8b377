#include "typing.h"

#include "ctblgen/support/text.h"

const char *excerpt_text(Arena *arena, const char *start, const char *end) {
  return text_copy(arena, start, (size_t)(end - start));
}

// Whether a text ends inside its last token. It does if one more letter would belong to that token.
static bool ends_in_text(Arena *arena, const char *text) {
  Lexeme token = scan_any(text_format(arena, "%sx", text));
  while (*token.end)
    token = scan_any(token.end);
  return token.kind != LEXEME_WORD && token.kind != LEXEME_OPERATOR;
}

static void follow_bracket(Arena *arena, Typing *typing, Lexeme token) {
  Bracket *open = typing->brackets.count ? &vec_last(typing->brackets) : NULL;
  if (token.kind >= LEXEME_END)
    return;
  if (strchr("<([{", token.kind))
    vec_push(arena, &typing->brackets, (Bracket){token.kind, typing_token(typing, 1)});
  else if (open && strchr(">)]}", token.kind))
    typing->brackets.count--;
  else if (open && token.kind == ',')
    *open = (Bracket){open->kind, open->before, open->commas + 1};
  else if (open && token.kind == '=')
    open->key = typing_token(typing, 1);
}

Typing typing_at_cursor(const Question *question) {
  Arena *arena = question->arena;
  const char *text = question->lines.text, *cursor = text + question->cursor, *start = cursor;
  while (start > text && is_name_char(start[-1]))
    start--;
  start -= start > text && start[-1] == '!';
  const char *before = excerpt_text(arena, text, start);
  Typing typing = {excerpt_text(arena, start, cursor), ends_in_text(arena, before),
                   outline_of(arena, before)};
  if (!typing.outline.ends_in_head)
    return typing;
  for (Lexeme token = scan_next(typing.outline.unfinished->whole.start); token.kind != LEXEME_END;
       token = scan_next(token.end)) {
    follow_bracket(arena, &typing, token);
    vec_push(arena, &typing.tokens, token);
  }
  return typing;
}
