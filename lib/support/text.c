#include "ctblgen/support/text.h"

#include "ctblgen/support/out.h"

bool text_ends_with(const char *text, const char *suffix) {
  size_t length = strlen(text), wanted = strlen(suffix);
  return length >= wanted && memcmp(text + length - wanted, suffix, wanted) == 0;
}

bool text_has_word(const char *text, const char *word) {
  size_t length = strlen(word);
  for (const char *at = text; length && (at = strstr(at, word)); at++)
    if ((at == text || !is_name_char(at[-1])) && !is_name_char(at[length]))
      return true;
  return false;
}

const char *text_copy(Arena *arena, const char *bytes, size_t length) {
  char *copy = arena_raw(arena, length + 1);
  if (length)
    memcpy(copy, bytes, length);
  copy[length] = 0;
  return copy;
}

const char *text_format(Arena *arena, const char *format, ...) {
  Out out = {.arena = arena};
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&out, format, arguments);
  va_end(arguments);
  return out_string(&out);
}

// Copies the text, flipping the case of the letters from `a` to `a` + 25.
static const char *flip_case(Arena *arena, const char *text, char a) {
  char *copy = arena_copy(arena, text, strlen(text) + 1);
  for (char *c = copy; *c; c++)
    if (*c >= a && *c <= a + 25)
      *c ^= 32;
  return copy;
}

const char *text_upper(Arena *arena, const char *text) {
  return flip_case(arena, text, 'a');
}

const char *text_lower(Arena *arena, const char *text) {
  return flip_case(arena, text, 'A');
}

const char *text_trim(Arena *arena, const char *text) {
  while (is_space(*text))
    text++;
  size_t length = strlen(text);
  while (length && is_space(text[length - 1]))
    length--;
  return text[length] ? text_copy(arena, text, length) : text;
}

TextVec text_split(Arena *arena, const char *text, char separator) {
  TextVec pieces = {0};
  for (const char *end; (end = strchr(text, separator)); text = end + 1)
    vec_push(arena, &pieces, text_copy(arena, text, (size_t)(end - text)));
  vec_push(arena, &pieces, text);
  return pieces;
}

const char *text_join(Arena *arena, TextVec texts, const char *separator) {
  Out out = {.arena = arena};
  bool first = true;
  vec_each (const char *, text, texts) {
    out_separator(&out, &first, separator);
    out_text(&out, *text);
  }
  return out_string(&out);
}

const char *path_basename(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

int text_compare_numeric(const char *a, const char *b) {
  size_t at = 0;
  while (a[at] && a[at] == b[at])
    at++;
  if ((at && is_digit(a[at - 1])) || (is_digit(a[at]) && is_digit(b[at]))) {
    size_t end = at;
    while (is_digit(a[end]) && is_digit(b[end]))
      end++;
    if (is_digit(a[end]) != is_digit(b[end]))
      return is_digit(a[end]) ? 1 : -1;
  }
  return COMPARE((unsigned char)a[at], (unsigned char)b[at]);
}

enum { LONGEST_SPELLING = 96 };

// The edits that turn one word into the other. Case is free, and swapping neighbours is one edit.
static unsigned edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  unsigned rows[3][LONGEST_SPELLING + 1];
  for (size_t i = 0; i <= a_length; i++) {
    unsigned *row = rows[i % 3], *above = rows[(i + 2) % 3], *before = rows[(i + 1) % 3];
    for (size_t j = 0; j <= b_length; j++) {
      if (!i || !j) {
        row[j] = (unsigned)(i + j);
        continue;
      }
      bool same = a[i - 1] == b[j - 1] || (is_letter(a[i - 1]) && (a[i - 1] ^ 32) == b[j - 1]);
      row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + !same);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = MIN(row[j], before[j - 2] + 1);
    }
  }
  return rows[a_length % 3][b_length];
}

void spelling_offer(Spelling *spelling, const char *candidate) {
  size_t length = strlen(spelling->word), other = strlen(candidate);
  size_t allowed = spelling->best ? spelling->distance : MIN((length + 1) / 3, 4);
  if (MAX(length, other) > LONGEST_SPELLING || MAX(length, other) - MIN(length, other) > allowed ||
      text_equal(spelling->word, candidate))
    return;
  unsigned distance = edit_distance(spelling->word, length, candidate, other);
  // Ties go to the first in byte order, so that the hint does not depend on the order of offers.
  if (distance > allowed ||
      (spelling->best && distance == allowed && strcmp(candidate, spelling->best) > 0))
    return;
  spelling->best = candidate;
  spelling->distance = distance;
}

const char *spelling_hint(Arena *arena, const Spelling *spelling) {
  return spelling->best ? text_format(arena, "; did you mean '%s'?", spelling->best) : "";
}
