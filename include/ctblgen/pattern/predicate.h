// The C++ that tests a fragment's predicate.
#pragma once

#include "ctblgen/pattern/tree.h"

// The body of the function that tests a node, for a fragment that `has_predicate`. Stops with an
// error if the fragment's fields contradict each other.
const char *predicate_code(Arena *arena, const Release *release, const Fragment *fragment);

// For a fragment that `is_immediate`: the C++ type of `Imm`, such as "int64_t".
const char *predicate_immediate_type(const Fragment *fragment);
