// The hash of LLVM's StringMap, and the order that it gives, for the few generated files in which
// either shows. Nothing else should depend on them.
#pragma once

#include "ctblgen/support/map.h"

// The 64-bit XXH3 hash, with no seed.
uint64_t xxh3_64(const void *bytes, size_t length);

// The positions of a table's entries, in the order in which a StringMap yields the same keys after
// they were inserted in the table's order.
IndexVec string_map_order(Arena *arena, const Table *table);
