// The output buffer, which also builds strings: `Out out = {.arena = arena};`.
#pragma once

#include "ctblgen/support/arena.h"
#include <stdarg.h>

typedef struct Out {
  Arena *arena;
  char *data;
  size_t length;   // Bytes in `data`.
  size_t capacity; // Room in `data`.
  // If set, a full buffer passes its finished lines here instead of growing, so only the current
  // line of such an Out can be read back.
  void (*drain)(void *context, const char *bytes, size_t length);
  void *drain_context;
  bool is_one_line; // Drain whatever is buffered, since no line will be finished.
} Out;

void out_make_room(Out *out, size_t length);
// Passes everything that is still buffered to `drain`.
void out_flush(Out *out);

// Adds `length` bytes for the caller to fill.
static inline char *out_extend(Out *out, size_t length) {
  if (UNLIKELY(length >= out->capacity - out->length))
    out_make_room(out, length);
  char *place = out->data + out->length;
  out->length += length;
  return place;
}

static inline void out_bytes(Out *out, const void *bytes, size_t length) {
  if (length)
    memcpy(out_extend(out, length), bytes, length);
}

static inline void out_text(Out *out, const char *text) {
  out_bytes(out, text, strlen(text));
}

static inline void out_char(Out *out, char c) {
  *out_extend(out, 1) = c;
}

static inline void out_repeat(Out *out, char c, size_t count) {
  memset(out_extend(out, count), c, count);
}

static inline void out_indent(Out *out, size_t count) {
  out_repeat(out, ' ', count);
}

// A text that is written very often. It is padded, so that one copy of a fixed size writes it.
typedef struct ShortText {
  char bytes[39];
  uint8_t length; // 0 if the text was too long to be held.
} ShortText;

static inline ShortText short_text(const char *text) {
  ShortText held = {0};
  size_t length = strlen(text);
  if (length <= sizeof held.bytes) {
    memcpy(held.bytes, text, length);
    held.length = (uint8_t)length;
  }
  return held;
}

static inline void out_short(Out *out, const ShortText *text) {
  char *place = out_extend(out, sizeof *text);
  size_t length = (size_t)(place - out->data) + text->length;
  memcpy(place, text, sizeof *text);
  out->length = length;
}

// Writes `separator` unless `*first`, which it clears.
static inline void out_separator(Out *out, bool *first, const char *separator) {
  if (!*first)
    out_text(out, separator);
  *first = false;
}

void out_unsigned(Out *out, uint64_t value);
void out_signed(Out *out, int64_t value);
// Writes at least `digits` hexadecimal digits, with no prefix.
void out_hex(Out *out, uint64_t value, unsigned digits, bool upper_case);

// Formats %s %c %d %u %x %X %o and %%, with the flags - and 0, a width, a precision for %s, * for
// either, and the sizes l, ll and z. It is several times as fast as snprintf.
void out_printf(Out *out, const char *format, ...) PRINTF_LIKE(2, 3);
void out_vprintf(Out *out, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Writes bytes as the inside of a C string: \\ \t \n \" and three octal digits for unprintables.
void out_escaped(Out *out, const char *bytes, size_t length);

// The column of the next byte, from 0, with tab stops every 8.
size_t out_column(const Out *out);
// Pads with spaces up to `column`, and with one space if the line is already there.
void out_pad_to_column(Out *out, size_t column);

// The contents as zero-terminated text, valid until the next write.
const char *out_string(Out *out);
