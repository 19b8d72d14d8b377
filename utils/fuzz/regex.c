// Fuzzes regular expressions. The input is a pattern, a newline and a text.
#include "harness.h"

#include "ctblgen/support/regex.h"
#include <stdlib.h>

// Matching a byte at a time must agree with a whole search.
static void check_stepwise(Regex *regex, const char *text, size_t length) {
  RegexResult result = regex_search(regex, text, length);
  RegexState state = regex_start(regex);
  for (size_t i = 0; i < length && state >= REGEX_FIRST_OPEN_STATE; i++)
    state = regex_advance(regex, state, (unsigned char)text[i]);
  if (state >= REGEX_FIRST_OPEN_STATE)
    state = regex_matches_at_end(regex, state) ? REGEX_MATCHED : REGEX_FAILED;
  if (state != REGEX_UNKNOWN && (state == REGEX_MATCHED) != (result == REGEX_MATCH))
    abort();
}

const Records *fuzz_read(Arena *arena, Sources *sources, const char *bytes, size_t size) {
  (void)sources;
  const char *newline = memchr(bytes, '\n', size), *problem;
  size_t length = newline ? (size_t)(newline - bytes) : size;
  Regex *regex = regex_compile(arena, bytes, length, &problem);
  if (!regex == !problem)
    abort();
  if (regex && newline)
    check_stepwise(regex, newline + 1, size - length - 1);
  return NULL;
}
