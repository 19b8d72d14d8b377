// The most that the reader accepts, so that a runaway description is refused rather than left to
// exhaust the machine. docs/limits.md lists these beside what the largest real target needs.
#pragma once

enum {
  MOST_INCLUDE_DEPTH = 200,
  MOST_INCLUDE_REPEATS = 8, // Of one file inside itself.
  MOST_INCLUDES = 20000,
  MOST_SYNTAX_DEPTH = 4000,
  MOST_VALUE_DEPTH = 20000,
  MOST_INSTANCE_DEPTH = 10000,
  MOST_CLASSES = 10000, // That one record derives from.
  MOST_LIST_ITEMS = 1 << 21,
  MOST_TEXT_BYTES = 1 << 24,
  MOST_RECORDS = 4000000, // Those inside multiclasses and loops count too.
  MOST_STEPS = 100000000, // One for each substitution and each turn of a loop.
  MOST_MEGABYTES = 2048,  // For unfinished values, and again for records, texts and values.
};
