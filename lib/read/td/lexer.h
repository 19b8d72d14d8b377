// Tokens. The lexer also follows includes and runs the preprocessor, so the parser sees one stream.
#pragma once

#include "ctblgen/read/td.h"
#include "ctblgen/record/store.h"

// A punctuation token of one character is that character.
typedef enum TokenKind {
  TOKEN_END = 128,
  TOKEN_NAME,
  TOKEN_NUMBER,
  TOKEN_BINARY, // 0b101, which has a width.
  TOKEN_STRING,
  TOKEN_CODE,
  TOKEN_DOLLAR_NAME,
  TOKEN_OPERATOR,
  TOKEN_ELLIPSIS,
  KEYWORD_BIT,
  KEYWORD_BITS,
  KEYWORD_CODE,
  KEYWORD_DAG,
  KEYWORD_ELSE,
  KEYWORD_FALSE,
  KEYWORD_FIELD,
  KEYWORD_IN,
  KEYWORD_INCLUDE,
  KEYWORD_INT,
  KEYWORD_LIST,
  KEYWORD_STRING,
  KEYWORD_THEN,
  KEYWORD_TRUE,
  // Those from here on begin a statement.
  KEYWORD_ASSERT,
  KEYWORD_CLASS,
  KEYWORD_DEF,
  KEYWORD_DEFM,
  KEYWORD_DEFSET,
  KEYWORD_DEFTYPE,
  KEYWORD_DEFVAR,
  KEYWORD_DUMP,
  KEYWORD_FOREACH,
  KEYWORD_IF,
  KEYWORD_LET,
  KEYWORD_MULTICLASS,
} TokenKind;

static inline bool token_begins_statement(int kind) {
  return kind >= KEYWORD_ASSERT;
}

typedef struct Token {
  int kind; // A TokenKind or a character.
  Loc loc;
  Symbol *symbol; // The text of a name, a keyword, a string or code.
  int64_t number; // The value of a number, or the Operator.
  uint32_t width; // Of a binary number.
} Token;

// An #ifdef or #ifndef that has not ended.
typedef struct Conditional {
  Loc loc;
  bool is_taken; // Whether the current branch is read.
  bool in_else;
} Conditional;

// A file that is being read, or that waits for its include to end.
typedef struct Input {
  const SourceFile *file;
  const char *resume;
  uint32_t conditionals; // How many were open when it began.
} Input;

typedef struct Lexer {
  Token token;
  const char *at;   // The first byte after the token.
  const char *text; // The current file's first byte,
  const char *end;  // and the zero after its last.
  Loc start;        // The place of `text`.
  Records *records;
  const TdOptions *options;
  Arena *arena;
  Vec(Input) inputs;
  Vec(Conditional) conditionals;
  Out unescaped;
  bool in_include; // The next token names a file.
  bool is_lost;    // It stopped at an error, and cannot go on.
} Lexer;

// lexer.c.

void lexer_init(Lexer *lexer, Records *records, const TdOptions *options, Arena *arena);
// Moves to the next token.
void lexer_next(Lexer *lexer);
// How a message names the current token.
const char *lexer_describe(Lexer *lexer);
_Noreturn void lexer_fatal(Lexer *lexer, const char *at, const char *format, ...) PRINTF_LIKE(3, 4);
// These take the first character of a comment or name, and return what follows it.
const char *lexer_skip_line_comment(const Lexer *lexer, const char *at);
const char *lexer_skip_block_comment(Lexer *lexer, const char *at);
const char *lexer_skip_name(const char *at);

static inline Loc lexer_loc(const Lexer *lexer, const char *at) {
  return lexer->start + (Loc)(at - lexer->text);
}

// preprocessor.c.

void lexer_enter_file(Lexer *lexer, const SourceFile *file);
// Enters the file that the current string token names.
void lexer_enter_include(Lexer *lexer);
// Returns false at the end of the main file.
bool lexer_leave_file(Lexer *lexer);
void lexer_define_macros(Lexer *lexer, TextVec names);
// Runs the directive whose # is at `at`, and moves past any text that it leaves out. Returns false
// if there is no directive.
bool lexer_run_directive(Lexer *lexer, const char *at);
