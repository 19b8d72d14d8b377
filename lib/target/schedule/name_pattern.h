// The patterns of `instregex`, matched against all of a set of names at once. The names are
// kept in a prefix tree, so a pattern costs about as much as the names that it matches.
#pragma once

#include "ctblgen/support/vec.h"

typedef struct NameIndex NameIndex;

// Names are numbered by position. Building is quickest when they come in a few sorted runs.
NameIndex *name_index_create(Arena *arena, TextVec names);

// Finds, in rising order, the names that begin with a match of the pattern. If the pattern starts
// with ^, it is not anchored further, so "^A|B" finds a B anywhere. `found` is valid until the next
// call. Returns NULL, or what is wrong with the pattern.
const char *name_index_match(NameIndex *index, const char *pattern, IndexVec *found);
