// Names for --stable. The number in `anonymous_N` counts every anonymous record of the description,
// so it moves with unrelated edits. Here it counts only those that one output has mentioned.
#pragma once

#include "ctblgen/support/map.h"
#include "ctblgen/support/out.h"

// Start with `StableNames names = {.arena = job->arena, .enabled = job->stable}`.
typedef struct StableNames {
  Arena *arena;
  bool enabled;  // If not, names stay as they are.
  Table numbers; // The numbers seen so far, as text, in order.
} StableNames;

// The name with each `anonymous_N` in it renumbered. Distinct names stay distinct.
const char *stable_name(StableNames *names, const char *name);

// For an output with too many names to ask about each: an Out that renumbers all that is written
// to it and passes it on to `destination`, or `destination` itself if this is not `enabled`.
Out *stable_filter_begin(Arena *arena, Out *destination, bool enabled);
void stable_filter_end(Out *filter, const Out *destination);
