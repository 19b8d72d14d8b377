// Forgiving tokens, for showing source text and for looking at text that is still being typed.
// Unlike the reader's lexer, this accepts anything, follows no include and obeys no directive.
// Every text ends with a zero byte.
#pragma once

#include "ctblgen/support/base.h"

// A token of one character, such as '<', is that character.
typedef enum LexemeKind {
  LEXEME_END = 256,
  LEXEME_WORD,     // A name, a keyword or a number.
  LEXEME_STRING,   // With its quotes. If it is not closed, it ends with its line.
  LEXEME_CODE,     // [{ ... }]
  LEXEME_OPERATOR, // !add
  LEXEME_DAG_NAME, // $rd
  LEXEME_COMMENT,  // A comment, or the line of a preprocessor directive.
} LexemeKind;

typedef struct Lexeme {
  int kind; // A LexemeKind or a character.
  const char *start, *end;
} Lexeme;

// The first token at or after `at`, which may be a comment.
Lexeme scan_any(const char *at);
// The first token at or after `at` that is no comment.
Lexeme scan_next(const char *at);

// Whether a token is this word.
static inline bool lexeme_is(Lexeme token, const char *word) {
  size_t length = (size_t)(token.end - token.start);
  return token.kind == LEXEME_WORD && !strncmp(token.start, word, length) && !word[length];
}

// A stretch of source text.
typedef struct Excerpt {
  const char *start, *end;
} Excerpt;

// The expression that begins at `at`. It ends before a comma, a semicolon, `in`, `then` or a
// closing bracket that is outside its own brackets, or before any character of `stops` that is.
Excerpt scan_expression(const char *at, const char *stops);
