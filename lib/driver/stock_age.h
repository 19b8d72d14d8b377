// Tells which release a set of stock includes is from, by the landmarks in release/landmarks.def.
#pragma once

#include "ctblgen/record/record.h"

typedef struct StockAge {
  unsigned complete; // The newest release whose landmarks are all there, or 0.
  unsigned newest;   // The newest release that has any there, or 0.
  unsigned nearest;  // The newest release that has at least half there, or 0.
} StockAge;

StockAge stock_age_of_records(const Records *records);
// Looks at the text of the includes in `include_dir`/llvm/Target, since their release decides how
// they must be read.
StockAge stock_age_of_folder(Arena *arena, const char *include_dir);
