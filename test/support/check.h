// The unit tests of the support library. Each file has a list of tests, which main.c runs.
#pragma once

#include "ctblgen/support/text.h"

typedef struct Test {
  const char *name;
  void (*run)(Arena *arena);
} Test;

// Each list ends with a zeroed test.
extern const Test container_tests[], text_tests[], sort_tests[], thread_tests[];

_Noreturn void check_failed(const char *file, int line, const char *what, const char *found);

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition, ""))

#define CHECK_TEXT(actual, expected)                                                               \
  do {                                                                                             \
    const char *actual_ = (actual);                                                                \
    if (!text_equal(actual_, expected))                                                            \
      check_failed(__FILE__, __LINE__, #actual " is " #expected, actual_);                         \
  } while (0)

// The same numbers on every machine.
static inline uint32_t next_random(uint64_t *state) {
  *state = *state * UINT64_C(6364136223846793005) + 1;
  return (uint32_t)(*state >> 33);
}
