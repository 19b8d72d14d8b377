#include "ctblgen/read/scan.h"

#include "ctblgen/support/text.h"

static const char *skip_name(const char *at) {
  while (is_name_char(*at))
    at++;
  return at;
}

static const char *skip_nested_comment(const char *at) {
  unsigned depth = 0;
  do {
    int change = text_starts_with(at, "/*") - text_starts_with(at, "*/");
    depth += (unsigned)change;
    at += change ? 2 : 1;
  } while (depth && *at);
  return at;
}

static const char *skip_string(const char *at) {
  for (at++; *at && !strchr("\"\r\n", *at); at++)
    at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
  return at + (*at == '"');
}

static bool is_directive(const char *at) {
  static const char *const names[] = {"ifdef", "ifndef", "else", "endif", "define"};
  Lexeme word = {LEXEME_WORD, at + 1, skip_name(at + 1)};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (lexeme_is(word, names[i]))
      return true;
  return false;
}

Lexeme scan_any(const char *at) {
  while (is_space(*at))
    at++;
  if (is_name_char(*at))
    return (Lexeme){LEXEME_WORD, at, skip_name(at)};
  if (!*at)
    return (Lexeme){LEXEME_END, at, at};
  if ((at[0] == '/' && at[1] == '/') || (*at == '#' && is_directive(at)))
    return (Lexeme){LEXEME_COMMENT, at, at + strcspn(at, "\r\n")};
  if (at[0] == '/' && at[1] == '*')
    return (Lexeme){LEXEME_COMMENT, at, skip_nested_comment(at)};
  if (*at == '"')
    return (Lexeme){LEXEME_STRING, at, skip_string(at)};
  if (at[0] == '[' && at[1] == '{') {
    const char *close = strstr(at, "}]");
    return (Lexeme){LEXEME_CODE, at, close ? close + 2 : at + strlen(at)};
  }
  if (*at == '!' || *at == '$')
    return (Lexeme){*at == '!' ? LEXEME_OPERATOR : LEXEME_DAG_NAME, at, skip_name(at + 1)};
  return (Lexeme){(unsigned char)*at, at, at + 1};
}

Lexeme scan_next(const char *at) {
  Lexeme token = scan_any(at);
  while (token.kind == LEXEME_COMMENT)
    token = scan_any(token.end);
  return token;
}

static bool is_one_of(Lexeme token, const char *characters) {
  return token.kind < LEXEME_END && strchr(characters, token.kind);
}

Excerpt scan_expression(const char *at, const char *stops) {
  Lexeme token = scan_next(at);
  Excerpt whole = {token.start, token.start};
  for (unsigned depth = 0; token.kind != LEXEME_END && token.kind != ';';) {
    bool closes = is_one_of(token, ")]}>");
    if (!depth && (closes || token.kind == ',' || is_one_of(token, stops) ||
                   lexeme_is(token, "in") || lexeme_is(token, "then")))
      break;
    depth += (unsigned)is_one_of(token, "([{<") - closes;
    whole.end = token.end;
    token = scan_next(token.end);
  }
  return whole;
}
