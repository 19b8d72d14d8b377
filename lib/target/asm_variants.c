// Picks one variant from an assembly string.
#include "ctblgen/target/instructions.h"

// The next brace that opens variants rather than `${operand}` or an escaped one, or NULL.
static const char *find_variants(const char *text) {
  const char *brace = strchr(text, '{');
  while (brace && brace > text && (brace[-1] == '$' || brace[-1] == '\\'))
    brace = strchr(brace + 1, '{');
  return brace;
}

// The brace that closes the one at `open`, or the end of the text.
static const char *find_close(const char *open) {
  const char *at = open;
  for (size_t depth = 0; *at; at++) {
    depth += *at == '{';
    if (*at == '}' && at[-1] != '\\' && --depth == 0)
      break;
  }
  return at;
}

const char *asm_string_variant(Arena *arena, const char *text, uint32_t variant,
                               const Record *user) {
  const char *open = find_variants(text);
  if (!open)
    return text;
  char *result = arena_raw(arena, strlen(text) + 1);
  char *end = result;
  for (const char *rest = text;; open = find_variants(rest)) {
    size_t plain = open ? (size_t)(open - rest) : strlen(rest) + 1;
    memcpy(end, rest, plain);
    end += plain;
    if (!open)
      return result;
    const char *close = find_close(open);
    if (!*close)
      record_warning("unclosed-variants", user,
                     "a '{' in the assembly string of '%s' is never closed, and is dropped; write "
                     "'\\\\{' for a brace",
                     user->name);
    uint32_t current = 0;
    for (const char *at = open + 1; at < close; at++) {
      if (*at == '|')
        current++;
      else if (current == variant)
        *end++ = *at;
    }
    rest = *close ? close + 1 : close;
  }
}
