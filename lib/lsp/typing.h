// What is being typed at the cursor. It is judged from the document's own text alone, which at that
// moment is rarely a valid description.
#pragma once

#include "analysis.h"
#include "outline.h"

// A bracket that is open at the cursor.
typedef struct Bracket {
  int kind;
  Lexeme before;   // The token before it.
  uint32_t commas; // How many it has had so far.
  Lexeme key;      // The name before an '=' since the last of those, if there is one.
} Bracket;

typedef struct Typing {
  const char *prefix;    // The part of a name or !operator that is before the cursor.
  bool is_in_text;       // The cursor is in a comment, a string or code.
  Outline outline;       // Of the text before the prefix.
  Vec(Lexeme) tokens;    // Those of the unfinished statement or member, up to the prefix.
  Vec(Bracket) brackets; // From the outside in.
} Typing;

Typing typing_at_cursor(const Question *question);

// The token that is `back` before the prefix, from 1; of kind LEXEME_END if there is none.
static inline Lexeme typing_token(const Typing *typing, uint32_t back) {
  return back <= typing->tokens.count ? typing->tokens.items[typing->tokens.count - back]
                                      : (Lexeme){LEXEME_END};
}

const char *excerpt_text(Arena *arena, const char *start, const char *end);
