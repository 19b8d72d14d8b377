// Splits assembly strings into tokens by the characters that a parser variant names.
#include "matcher.h"

#include "ctblgen/support/text.h"

typedef enum Role {
  ROLE_PLAIN,
  ROLE_END,
  ROLE_ESCAPE,    // The next character is a token.
  ROLE_DOLLAR,    // Starts the name of an operand.
  ROLE_SEPARATOR, // Ends a token and is dropped.
  ROLE_TOKEN,     // Is a token by itself.
  ROLE_BREAK,     // Starts a token.
} Role;

static void assign_role(ParserVariant *variant, const char *characters, Role role) {
  for (; *characters; characters++)
    variant->roles[(unsigned char)*characters] = (uint8_t)role;
}

ParserVariant parser_variant_read(const Record *def) {
  ParserVariant variant = {def,
                           record_text(def, "Name"),
                           (int)record_int(def, "Variant"),
                           record_text(def, "RegisterPrefix"),
                           record_text(def, "CommentDelimiter"),
                           .roles = {[0] = ROLE_END, ['\\'] = ROLE_ESCAPE, ['$'] = ROLE_DOLLAR}};
  assign_role(&variant, record_text(def, "SeparatorCharacters"), ROLE_SEPARATOR);
  assign_role(&variant, record_text(def, "TokenizingCharacters"), ROLE_TOKEN);
  assign_role(&variant, record_text(def, "BreakCharacters"), ROLE_BREAK);
  return variant;
}

typedef struct Splitter {
  char *end;         // Of the tokens so far.
  const char *start; // Of the next token in the string.
  bool is_open;      // Whether the text from `start` makes a token; a lone dollar sign does not.
  bool is_isolated;  // Whether the next token follows a separator.
} Splitter;

// Adds the text from `start` up to `end`.
static inline void add_token(Splitter *splitter, const char *end, bool is_isolated) {
  *splitter->end++ = is_isolated ? TOKEN_ISOLATED : TOKEN_JOINED;
  while (splitter->start < end)
    *splitter->end++ = *splitter->start++;
  *splitter->end++ = 0;
}

static inline void close_token(Splitter *splitter, const char *at, bool may_be_isolated) {
  if (splitter->is_open) {
    add_token(splitter, at, splitter->is_isolated && may_be_isolated);
    splitter->is_open = splitter->is_isolated = false;
  }
}

// Adds a token that needs no separator to end it. Returns its end.
static inline const char *add_closed(Splitter *splitter, const char *start, const char *end,
                                     bool isolates_next) {
  splitter->start = start;
  add_token(splitter, end, splitter->is_isolated);
  splitter->is_isolated = isolates_next;
  return end;
}

static _Noreturn void reject(const Record *user, const char *text, const char *problem) {
  record_fatal(user, "the assembly string \"%s\" %s", text, problem);
}

Tokens tokens_split(Arena *arena, const ParserVariant *variant, const char *text,
                    const Record *user) {
  char *begin = arena_raw(arena, 3 * strlen(text) + 1);
  Splitter splitter = {begin, text, .is_isolated = true};
  for (const char *at = text;;) {
    Role role = variant->roles[(unsigned char)*at];
    if (role != ROLE_PLAIN)
      close_token(&splitter, at, role != ROLE_BREAK && role != ROLE_ESCAPE);
    if (role == ROLE_PLAIN || role == ROLE_BREAK) {
      splitter.is_open = true;
      at++;
    } else if (role == ROLE_SEPARATOR) {
      splitter.start = ++at;
      splitter.is_isolated = true;
    } else if (role == ROLE_DOLLAR && at[1] != '{') {
      splitter.start = at++;
    } else if (role == ROLE_DOLLAR) {
      const char *brace = strchr(at, '}');
      if (!brace)
        reject(user, text, "has a '${' that is never closed");
      at = add_closed(&splitter, at, brace + 1, false);
    } else if (role == ROLE_TOKEN) {
      at = add_closed(&splitter, at, at + 1, true);
    } else if (role == ROLE_ESCAPE) {
      if (!at[1])
        reject(user, text, "ends with a backslash");
      at = add_closed(&splitter, at + 1, at + 2, false);
    } else {
      return (Tokens){begin, splitter.end};
    }
  }
}

bool token_repeats_operand(Tokens tokens, const char *token) {
  const char *text = token_text(token);
  for (const char *other = tokens.begin; *text == '$' && other < token; other = token_next(other))
    if (text_equal(token_text(other), text))
      return true;
  return false;
}

const char *token_identifier(Arena *arena, const char *prefix, const char *text) {
  static const char symbols[] = "*%:!.<>-#";
  static const char *const names[] = {"STAR", "PCT", "COLON", "EXCLAIM", "DOT",
                                      "LT",   "GT",  "MINUS", "HASH"};
  Out name = {.arena = arena};
  out_text(&name, prefix);
  for (; *text; text++) {
    if (is_letter(*text) || is_digit(*text))
      out_char(&name, *text);
    else if (strchr(symbols, *text))
      out_printf(&name, "_%s_", names[strchr(symbols, *text) - symbols]);
    else
      out_printf(&name, "_%u_", (unsigned)(int)(signed char)*text);
  }
  return out_string(&name);
}
