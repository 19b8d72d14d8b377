// Response files, in the GNU form that llvm-tblgen takes: white space separates words, quotes of
// either kind join them, and a backslash makes the next byte plain.
#include "command.h"

#include "ctblgen/support/file.h"
#include "ctblgen/support/text.h"

enum { MAX_DEPTH = 8 };

static const char *take_word(Arena *arena, const char **cursor) {
  Out word = {.arena = arena};
  char quote = 0;
  const char *at = *cursor;
  for (; *at && (quote || !is_space(*at)); at++) {
    if (*at == '\\' && at[1])
      out_char(&word, *++at);
    else if (quote ? *at == quote : *at == '"' || *at == '\'')
      quote ^= *at;
    else
      out_char(&word, *at);
  }
  *cursor = at;
  return out_string(&word);
}

// A word that names no readable file stands for itself.
static void expand(Arena *arena, TextVec *words, TextVec *paths, const char *word, unsigned depth) {
  Out contents = {.arena = arena};
  if (word[0] != '@' || !file_read(&contents, word + 1)) {
    vec_push(arena, words, word);
    return;
  }
  if (depth == MAX_DEPTH)
    diag_fatal(NO_LOC, "response files nest more than %d deep at '%s'", MAX_DEPTH, word);
  vec_push(arena, paths, word + 1);
  const char *at = out_string(&contents);
  if (text_starts_with(at, "\xef\xbb\xbf"))
    at += 3;
  while (*at) {
    if (is_space(*at))
      at++;
    else
      expand(arena, words, paths, take_word(arena, &at), depth + 1);
  }
}

TextVec response_files_expand(Arena *arena, int argc, char **argv, TextVec *paths) {
  TextVec words = {0};
  for (int i = 1; i < argc; i++)
    expand(arena, &words, paths, argv[i], 0);
  return words;
}
