// The order in which an instruction selector tries the patterns.
#pragma once

#include "ctblgen/pattern/patterns.h"

// A pattern with what decides its place, from the most significant field to the least. The
// pattern's `order` breaks the remaining ties.
typedef struct RankedPattern {
  uint32_t type_group; // By its result: integers, floats, integer vectors, then float vectors.
  int complexity;      // The pattern's; larger is tried first.
  uint32_t cost;       // 1 for each instruction that it emits, and 11 for a custom-inserted one.
  uint32_t code_size;  // The sum of their CodeSize.
  const Pattern *pattern;
} RankedPattern;

typedef Vec(RankedPattern) RankedPatterns;

// Every pattern, the first to be tried first.
const RankedPatterns *target_ranked_patterns(Target *target);

// Whether nothing but the order of their defs decides between two patterns.
static inline bool ranks_tie(const RankedPattern *a, const RankedPattern *b) {
  return a->type_group == b->type_group && a->complexity == b->complexity && a->cost == b->cost &&
         a->code_size == b->code_size;
}

// A pattern for people: its source, "->" and its result.
const char *pattern_text(Arena *arena, const Pattern *pattern);
