// Writes nested switches that run a piece of code when a StringRef equals one of a set of keys.
#pragma once

#include "ctblgen/record/record.h"

typedef struct StringCase {
  const char *key;
  const char *code;     // One or more lines, which must not fall through.
  const Record *origin; // Where to report a repeated key. If NULL in all, the first one wins.
  uint32_t length;      // Of the key; set by the matcher.
} StringCase;

typedef Vec(StringCase) StringCases;

// `variable` names the StringRef, and `indent` is the column of the outer switch. Sorts `cases`.
// Returns false if it reported a repeated key.
bool emit_string_matcher(Out *out, Arena *scratch, const char *variable, StringCases cases,
                         unsigned indent);
