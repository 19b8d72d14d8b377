#include "check.h"

#include "ctblgen/support/out.h"
#include "ctblgen/support/sort.h"

static bool less_by_remainder(const void *a, const void *b, void *divisor) {
  return *(const uint32_t *)a % *(uint32_t *)divisor < *(const uint32_t *)b % *(uint32_t *)divisor;
}

static IndexVec count_to(Arena *arena, uint32_t count) {
  IndexVec numbers = {0};
  for (uint32_t i = 0; i < count; i++)
    vec_push(arena, &numbers, i);
  return numbers;
}

static void check_is_permutation(IndexVec numbers) {
  sort_indices(numbers.items, numbers.count);
  for (uint32_t i = 0; i < numbers.count; i++)
    CHECK(numbers.items[i] == i);
}

// The expected order is what std::sort of libstdc++ 12 gives.
static void leaves_ties_as_libstdcxx_does(Arena *arena) {
  IndexVec numbers = count_to(arena, 40);
  vec_sort(&numbers, less_by_remainder, &(uint32_t){3});
  Out out = {.arena = arena};
  vec_each (uint32_t, number, numbers)
    out_printf(&out, "%u ", *number);
  CHECK_TEXT(out_string(&out), "0 21 18 24 15 27 12 30 9 33 6 36 3 39 31 34 28 37 25 22 "
                               "1 19 16 4 13 7 10 2 20 38 5 35 8 32 11 29 14 26 17 23 ");
}

static void stable_sort_keeps_ties(Arena *arena) {
  for (uint32_t count = 0; count < 3000; count = count * 3 / 2 + 1) {
    IndexVec numbers = count_to(arena, count);
    vec_sort_stable(arena, &numbers, less_by_remainder, &(uint32_t){13});
    for (uint32_t i = 1; i < count; i++) {
      uint32_t a = numbers.items[i - 1], b = numbers.items[i];
      CHECK(a % 13 < b % 13 || (a % 13 == b % 13 && a < b));
    }
    check_is_permutation(numbers);
  }
}

static bool less_at_random(const void *a, const void *b, void *seed) {
  (void)a, (void)b;
  return next_random(seed) % 8 != 0;
}

static void survives_a_false_order(Arena *arena) {
  IndexVec numbers = count_to(arena, 2000);
  vec_sort(&numbers, less_at_random, &(uint64_t){1});
  check_is_permutation(numbers);
}

const Test sort_tests[] = {
    {"leaves ties as libstdc++ does", leaves_ties_as_libstdcxx_does},
    {"the stable sort keeps ties", stable_sort_keeps_ties},
    {"survives a false order", survives_a_false_order},
    {0},
};
