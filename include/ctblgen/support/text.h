// Helpers for zero-terminated text. Case is ASCII case, whatever the locale.
#pragma once

#include "ctblgen/support/vec.h"

static inline bool text_equal(const char *a, const char *b) {
  return strcmp(a, b) == 0;
}

static inline bool text_starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix);

// Whether `word` stands in `text` as a whole name.
bool text_has_word(const char *text, const char *word);

static inline bool is_digit(int c) {
  return c >= '0' && c <= '9';
}

static inline bool is_letter(int c) {
  return (c | 32) >= 'a' && (c | 32) <= 'z';
}

static inline bool starts_name(int c) {
  return is_letter(c) || c == '_';
}

static inline bool is_name_char(int c) {
  return starts_name(c) || is_digit(c);
}

static inline bool is_space(int c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

const char *text_copy(Arena *arena, const char *bytes, size_t length);
const char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *text_upper(Arena *arena, const char *text);
const char *text_lower(Arena *arena, const char *text);
// Drops white space from both ends.
const char *text_trim(Arena *arena, const char *text);
// Splits at each `separator`; empty pieces are kept.
TextVec text_split(Arena *arena, const char *text, char separator);
// Puts `separator` between each text and the next.
const char *text_join(Arena *arena, TextVec texts, const char *separator);
// The part of a path after its last slash.
const char *path_basename(const char *path);

// Compares bytewise, except that of two runs of digits at the same place the longer is greater.
// This is the order in which generators see records.
int text_compare_numeric(const char *a, const char *b);

// Finds the candidate nearest to a misspelt word, for "did you mean". Start with
// `Spelling spelling = {.word = word}` and offer each candidate.
typedef struct Spelling {
  const char *word;
  const char *best;  // The nearest candidate so far, or NULL if none is near enough.
  unsigned distance; // Its edit distance.
} Spelling;

void spelling_offer(Spelling *spelling, const char *candidate);
// Returns "; did you mean 'X'?", or "" if nothing was near.
const char *spelling_hint(Arena *arena, const Spelling *spelling);
