// Writing short rows of numbers without a format, for tables that have hundreds of thousands. Each
// `put` takes the place to write at, and returns the place after what it wrote.
#pragma once

#include "ctblgen/support/out.h"

// The room that a row has.
enum { ROW_SIZE = 128 };

static inline char *row_begin(Out *out) {
  return out_extend(out, ROW_SIZE);
}

static inline void row_end(Out *out, const char *at) {
  out->length = (size_t)(at - out->data);
}

#define PUT_LITERAL(at, text) ((char *)memcpy(at, "" text, sizeof(text) - 1) + sizeof(text) - 1)

static inline char *put_number(char *at, uint64_t number) {
  char *end = at + 1;
  for (uint64_t power = 10; number >= power && end < at + 20; power *= 10)
    end++;
  for (char *digit = end; digit > at; number /= 10)
    *--digit = (char)('0' + number % 10);
  return end;
}

// A number that is written often, ready to be copied whole.
typedef struct Digits {
  char text[23];
  uint8_t length;
} Digits;

static inline Digits digits_of(uint64_t number) {
  Digits digits = {0};
  digits.length = (uint8_t)(put_number(digits.text, number) - digits.text);
  return digits;
}

static inline char *put_digits(char *at, const Digits *digits) {
  memcpy(at, digits, sizeof *digits);
  return at + digits->length;
}
