#include "lexer.h"

#include "ctblgen/support/text.h"
#ifdef __SSE2__
#include <emmintrin.h>
#endif

static const struct {
  const char *word;
  TokenKind kind;
} keywords[] = {
    {"assert", KEYWORD_ASSERT},
    {"bit", KEYWORD_BIT},
    {"bits", KEYWORD_BITS},
    {"class", KEYWORD_CLASS},
    {"code", KEYWORD_CODE},
    {"dag", KEYWORD_DAG},
    {"def", KEYWORD_DEF},
    {"defm", KEYWORD_DEFM},
    {"defset", KEYWORD_DEFSET},
    {"deftype", KEYWORD_DEFTYPE},
    {"defvar", KEYWORD_DEFVAR},
    {"dump", KEYWORD_DUMP},
    {"else", KEYWORD_ELSE},
    {"false", KEYWORD_FALSE},
    {"field", KEYWORD_FIELD},
    {"foreach", KEYWORD_FOREACH},
    {"if", KEYWORD_IF},
    {"in", KEYWORD_IN},
    {"include", KEYWORD_INCLUDE},
    {"int", KEYWORD_INT},
    {"let", KEYWORD_LET},
    {"list", KEYWORD_LIST},
    {"multiclass", KEYWORD_MULTICLASS},
    {"string", KEYWORD_STRING},
    {"then", KEYWORD_THEN},
    {"true", KEYWORD_TRUE},
};

static Meanings *meanings_of(Records *records, const char *name) {
  return symbol_meanings(records, symbol_intern(records, name, strlen(name)));
}

static bool has_operator(const Release *release, Operator op) {
  switch (op) {
  case OP_INITIALIZED:
    return release->has_initialized_operator;
  case OP_LISTFLATTEN:
    return release->has_listflatten_operator;
  case OP_MATCH:
    return release->has_match_operator;
  case OP_INSTANCES:
    return release->has_instances_operator;
  case OP_GETDAGOPNAME:
  case OP_SETDAGOPNAME:
    return release->has_dag_name_operators;
  case OP_SORT:
    return release->has_sort_operator;
  case OP_SWITCH:
    return release->has_switch_operator;
  default:
    return operator_spellings[op] != NULL;
  }
}

void lexer_init(Lexer *lexer, Records *records, const TdOptions *options, Arena *arena) {
  const Release *release = options->release;
  *lexer = (Lexer){.records = records, .options = options, .arena = arena};
  lexer->unescaped.arena = arena;
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (keywords[i].kind != KEYWORD_DEFTYPE || release->has_deftype)
      meanings_of(records, keywords[i].word)->keyword = (uint8_t)keywords[i].kind;
  for (Operator op = 0; op < OPERATOR_COUNT; op++)
    if (has_operator(release, op))
      meanings_of(records, operator_spellings[op])->op = (uint8_t)op;
  if (release->has_getop_spellings) {
    meanings_of(records, "getop")->op = OP_GETDAGOP;
    meanings_of(records, "setop")->op = OP_SETDAGOP;
  }
  lexer_define_macros(lexer, options->macros);
  lexer_enter_file(lexer, options->main);
}

void lexer_fatal(Lexer *lexer, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diag_vreport(SEVERITY_ERROR, NULL, lexer_loc(lexer, at), format, arguments);
  va_end(arguments);
  lexer->is_lost = true;
  diag_stop();
}

const char *lexer_describe(Lexer *lexer) {
  const Token *token = &lexer->token;
  if (token->kind == TOKEN_END)
    return "the end of the input";
  if (token->kind == TOKEN_STRING || token->kind == TOKEN_CODE)
    return token->kind == TOKEN_CODE ? "a code block" : "a string";
  const char *first = lexer->text + (token->loc - lexer->start);
  return text_format(lexer->arena, "%s'%.*s'", token->kind >= KEYWORD_BIT ? "the keyword " : "",
                     (int)MIN(lexer->at - first, 100), first);
}

// Most of a file's bytes are in names, blanks, comments and strings. These look at sixteen bytes at
// once, which the padding after each file allows.
typedef unsigned char Bytes __attribute__((vector_size(16)));
typedef signed char Flags __attribute__((vector_size(16)));

static inline Bytes load_bytes(const char *at) {
  Bytes bytes;
  memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

// The position of the first flag that is set, or 16.
static inline unsigned first_set(Flags flags) {
#ifdef __SSE2__
  return (unsigned)__builtin_ctz((unsigned)_mm_movemask_epi8((__m128i)flags) | 1u << 16);
#else
  unsigned position = 0;
  while (position < 16 && !flags[position])
    position++;
  return position;
#endif
}

#define SKIP_UNTIL(at, stops)                                                                      \
  for (unsigned skipped = 16; skipped == 16; (at) += skipped) {                                    \
    Bytes c = load_bytes(at);                                                                      \
    skipped = first_set(stops);                                                                    \
  }

const char *lexer_skip_name(const char *at) {
  SKIP_UNTIL(at, ((Bytes)((c | 32) - 'a') > 25) & ((Bytes)(c - '0') > 9) & (c != '_'));
  return at;
}

const char *lexer_skip_line_comment(const Lexer *lexer, const char *at) {
  for (;; at++) {
    SKIP_UNTIL(at, (c == '\n') | (c == '\r') | (c == 0));
    if (*at || at == lexer->end)
      return at;
  }
}

const char *lexer_skip_block_comment(Lexer *lexer, const char *at) {
  const char *first = at;
  unsigned depth = 0;
  do {
    SKIP_UNTIL(at, (c == '*') | (c == '/') | (c == 0));
    if (at == lexer->end)
      lexer_fatal(lexer, first, "this comment never ends");
    if (!*at)
      lexer_fatal(lexer, first, "this comment holds a zero byte");
    bool opens = at[0] == '/' && at[1] == '*', closes = at[0] == '*' && at[1] == '/';
    depth += (unsigned)opens - closes;
    at += 1 + (opens || closes);
  } while (depth);
  return at;
}

static char unescape(Lexer *lexer, const char *at) {
  if (*at == 't' || *at == 'n')
    return *at == 't' ? '\t' : '\n';
  if (*at != '\\' && *at != '\'' && *at != '"')
    lexer_fatal(lexer, at, "a backslash in a string must be followed by n, t, \\, ' or \"");
  return *at;
}

static const char *lex_string(Lexer *lexer, const char *first) {
  Out *text = &lexer->unescaped;
  text->length = 0;
  for (const char *piece = first + 1, *at = piece;; at++) {
    SKIP_UNTIL(at, (c == '"') | (c == '\\') | (c == '\n') | (c == '\r') | (c == 0));
    if (*at == '"' && !text->length) {
      lexer->token.symbol = symbol_intern(lexer->records, piece, (size_t)(at - piece));
      return at + 1;
    }
    if (*at == '\n' || *at == '\r' || at == lexer->end)
      lexer_fatal(lexer, first, "this string does not end on its line%s",
                  memmem(first, (size_t)(at - first), "\xe2\x80\x9d", 3)
                      ? "; a curly quote cannot end it"
                      : "");
    if (!*at)
      continue;
    out_bytes(text, piece, (size_t)(at - piece));
    if (*at == '"') {
      lexer->token.symbol = symbol_intern(lexer->records, text->data, text->length);
      return at + 1;
    }
    out_char(text, unescape(lexer, ++at));
    piece = at + 1;
  }
}

static const char *lex_code(Lexer *lexer, const char *first) {
  // The character after a brace is never itself taken for one, so }}] does not end the block.
  for (const char *at = first + 2; at < lexer->end; at += 2) {
    at = memchr(at, '}', (size_t)(lexer->end - at));
    if (!at)
      break;
    if (at[1] == ']') {
      lexer->token.symbol = symbol_intern(lexer->records, first + 2, (size_t)(at - first - 2));
      return at + 2;
    }
  }
  lexer_fatal(lexer, first, "this code block has no }] to end it");
}

static bool is_hex_digit(char c) {
  return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'f');
}

// Digits and then a letter begin a name, such as 8bit, unless they look like 0x1 or 0b1.
static bool is_name_with_digits(const char *at) {
  while (is_digit(*at))
    at++;
  return starts_name(*at) && !(*at == 'x' && is_hex_digit(at[1])) &&
         !(*at == 'b' && (at[1] == '0' || at[1] == '1'));
}

static const char *lex_number(Lexer *lexer, const char *first) {
  Token *token = &lexer->token;
  unsigned base = *first != '0' ? 10 : first[1] == 'x' ? 16 : first[1] == 'b' ? 2 : 10;
  const char *digits = first + (base != 10 ? 2 : !is_digit(*first)), *at = digits;
  uint64_t number = 0;
  bool overflows = false;
  for (; is_hex_digit(*at); at++) {
    unsigned digit = (unsigned)(is_digit(*at) ? *at - '0' : (*at | 32) - 'a' + 10);
    if (digit >= base)
      break;
    overflows |= __builtin_mul_overflow(number, base, &number);
    overflows |= __builtin_add_overflow(number, digit, &number);
  }
  if (overflows || (*first == '-' && number > (uint64_t)INT64_MAX + 1))
    lexer_fatal(lexer, first, "this number does not fit in 64 bits");
  token->kind = base == 2 ? TOKEN_BINARY : TOKEN_NUMBER;
  token->number = (int64_t)(*first == '-' ? -number : number);
  token->width = (uint32_t)(at - digits);
  return at;
}

static const char *lex_operator(Lexer *lexer, const char *first) {
  const char *at = first + 1;
  while (is_letter(*at))
    at++;
  const Symbol *name = symbol_intern(lexer->records, first + 1, (size_t)(at - first - 1));
  if (!name->meanings || !name->meanings->op) {
    Spelling spelling = {.word = name->text};
    for (Operator op = 0; op < OPERATOR_COUNT; op++)
      if (has_operator(lexer->options->release, op))
        spelling_offer(&spelling, operator_spellings[op]);
    lexer_fatal(lexer, first, "LLVM %u has no operator '!%s'%s", lexer->options->release->major,
                name->text, spelling_hint(lexer->arena, &spelling));
  }
  lexer->token.number = name->meanings->op;
  return at;
}

static inline const char *lex_name(Lexer *lexer, const char *first) {
  const char *at = lexer_skip_name(first + 1);
  Symbol *name = lexer->token.symbol = symbol_intern(lexer->records, first, (size_t)(at - first));
  lexer->token.kind =
      name->meanings && name->meanings->keyword ? name->meanings->keyword : TOKEN_NAME;
  return at;
}

// Characters that editors and web pages put in place of plain ones, in UTF-8. The byte 0xa0 is the
// non-breaking space of Latin-1.
static const struct {
  const char *bytes, *name, *plain;
} lookalikes[] = {
    {"\xc2\xa0", "non-breaking space", "an ordinary space"},
    {"\xe2\x80\xaf", "non-breaking space", "an ordinary space"},
    {"\xa0", "non-breaking space", "an ordinary space"},
    {"\xe2\x80\x8b", "zero-width space", "nothing"},
    {"\xef\xbb\xbf", "byte-order mark", "nothing"},
    {"\xe2\x80\x98", "curly quote", "a straight \""},
    {"\xe2\x80\x99", "curly quote", "a straight \""},
    {"\xe2\x80\x9c", "curly quote", "a straight \""},
    {"\xe2\x80\x9d", "curly quote", "a straight \""},
    {"\xe2\x80\x93", "long dash", "a plain -"},
    {"\xe2\x80\x94", "long dash", "a plain -"},
    {"\xe2\x88\x92", "typographic minus sign", "a plain -"},
};

static _Noreturn void reject_character(Lexer *lexer, const char *at) {
  unsigned char c = (unsigned char)*at;
  if (c > ' ' && c <= '~')
    lexer_fatal(lexer, at, "'%c' cannot begin a token", c);
  for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
    if (text_starts_with(at, lookalikes[i].bytes))
      lexer_fatal(lexer, at, "this is a %s; write %s in its place", lookalikes[i].name,
                  lookalikes[i].plain);
  lexer_fatal(lexer, at, "the byte 0x%02x cannot appear outside a comment or a string", c);
}

// Whether only blanks and comments lie between the start of a line and `at`, given that nothing
// else follows `from`.
static bool begins_line(Lexer *lexer, const char *from, const char *at) {
  bool is_first = from == lexer->text;
  while (from < at) {
    is_first |= *from == '\n' || *from == '\r';
    from = from[0] != '/'   ? from + 1
           : from[1] == '/' ? lexer_skip_line_comment(lexer, from)
                            : lexer_skip_block_comment(lexer, from);
  }
  return is_first;
}

// Reads a token of the rarer kinds. Returns its end, or NULL after moving `lexer->at` past
// something that is no token.
static NO_INLINE const char *lex_other(Lexer *lexer, const char *at) {
  Token *token = &lexer->token;
  switch (*at) {
  case '#':
    return begins_line(lexer, lexer->at, at) && lexer_run_directive(lexer, at) ? NULL : at + 1;
  case '.':
    if (at[1] == '.' && at[2] != '.')
      lexer_fatal(lexer, at, "a range is written with three dots, not two");
    token->kind = at[1] == '.' ? TOKEN_ELLIPSIS : '.';
    return at + (at[1] == '.' ? 3 : 1);
  case '!':
    token->kind = TOKEN_OPERATOR;
    return lex_operator(lexer, at);
  case '$':
    if (!starts_name(at[1]))
      lexer_fatal(lexer, at, "a name must follow '$'");
    at = lex_name(lexer, at + 1);
    token->kind = TOKEN_DOLLAR_NAME;
    return at;
  case '-':
  case '+':
    return is_digit(at[1]) ? lex_number(lexer, at) : at + 1;
  default:
    if (is_digit(*at))
      return is_name_with_digits(at) ? lex_name(lexer, at) : lex_number(lexer, at);
    if (at != lexer->end)
      reject_character(lexer, at);
    token->kind = TOKEN_END;
    return lexer_leave_file(lexer) ? NULL : at;
  }
}

static NO_INLINE void lex_include(Lexer *lexer) {
  lexer->in_include = true;
  lexer_next(lexer);
  lexer->in_include = false;
  lexer_enter_include(lexer);
}

// The characters that are always a token by themselves.
static const bool is_single[256] = {
    [':'] = true, [';'] = true, [','] = true, ['<'] = true, ['>'] = true, ['='] = true,
    ['?'] = true, ['('] = true, [')'] = true, ['{'] = true, ['}'] = true, [']'] = true,
};

static NO_INLINE void lex_any(Lexer *lexer) {
  Token *token = &lexer->token;
  for (const char *at = lexer->at, *end;;) {
    SKIP_UNTIL(at, (c != ' ') & (c != '\n') & (c != '\t') & (c != '\r'));
    token->kind = (unsigned char)*at;
    token->loc = lexer_loc(lexer, at);
    if (is_single[token->kind] || (*at == '[' && at[1] != '{')) {
      end = at + 1;
    } else if (starts_name(*at)) {
      lexer->at = lex_name(lexer, at);
      if (LIKELY(token->kind != KEYWORD_INCLUDE) || lexer->in_include)
        return;
      lex_include(lexer);
      end = NULL;
    } else if (*at == '/' && (at[1] == '/' || at[1] == '*')) {
      at = at[1] == '/' ? lexer_skip_line_comment(lexer, at) : lexer_skip_block_comment(lexer, at);
      continue;
    } else if (*at == '"' || *at == '[') {
      token->kind = *at == '"' ? TOKEN_STRING : TOKEN_CODE;
      end = *at == '"' ? lex_string(lexer, at) : lex_code(lexer, at);
    } else {
      end = lex_other(lexer, at);
    }
    if (end) {
      lexer->at = end;
      return;
    }
    at = lexer->at;
  }
}

static NO_INLINE void lex_word(Lexer *lexer, const char *at) {
  const char *end = lex_name(lexer, at);
  if (UNLIKELY(lexer->token.kind == KEYWORD_INCLUDE))
    lex_any(lexer);
  else
    lexer->at = end;
}

// Nearly every token is punctuation or a word, after one space or none.
void lexer_next(Lexer *lexer) {
  const char *at = lexer->at + (*lexer->at == ' ');
  unsigned char c = (unsigned char)*at;
  lexer->token.loc = lexer_loc(lexer, at);
  if (is_single[c]) {
    lexer->token.kind = c;
    lexer->at = at + 1;
  } else if (starts_name((char)c)) {
    lex_word(lexer, at);
  } else {
    lex_any(lexer);
  }
}
