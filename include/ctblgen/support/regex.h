// Regular expressions in the dialect of LLVM's `Regex` class: POSIX extended syntax over bytes,
// with back references, and [[:<:]] and [[:>:]] for the ends of a word. It differs from the C
// library's:
// `\w` is just "w", and no alternative may be empty. A Regex belongs to one thread at a time.
#pragma once

#include "ctblgen/support/arena.h"

typedef struct Regex Regex;

// Returns NULL, with `*problem` saying why, if the pattern is not valid.
Regex *regex_compile(Arena *arena, const char *pattern, size_t length, const char **problem);

typedef enum RegexResult {
  REGEX_NO_MATCH,
  REGEX_MATCH,
  REGEX_TOO_HARD, // Back references needed more than REGEX_MOST_TRIES.
} RegexResult;

enum { REGEX_MOST_TRIES = 1000000 };

// Whether some part of the text matches. Without back references the time is linear in the text.
RegexResult regex_search(Regex *regex, const char *text, size_t length);

// Matching a byte at a time, so that texts with a common prefix can share the work. A state stands
// for the bytes read so far, and is valid until the next `regex_search`.
typedef uint32_t RegexState;

enum {
  REGEX_UNKNOWN, // Only `regex_search` can tell.
  REGEX_FAILED,  // No text that begins this way matches.
  REGEX_MATCHED, // Every text that begins this way matches.
  REGEX_FIRST_OPEN_STATE
};

RegexState regex_start(Regex *regex);
// These two take a state that is still open.
RegexState regex_advance(Regex *regex, RegexState state, unsigned char byte);
bool regex_matches_at_end(Regex *regex, RegexState state);
