// The protocol's positions, which are a line and a count of code units, and offsets in UTF-8 text.
#pragma once

#include "ctblgen/support/json.h"

// What a position's `character` counts.
typedef enum PositionEncoding {
  ENCODING_UTF16,
  ENCODING_UTF8,
  ENCODING_UTF32,
  ENCODING_COUNT
} PositionEncoding;

extern const char *const encoding_names[ENCODING_COUNT];

// A text and its lines, which end with LF, CR LF or CR.
typedef struct Lines {
  const char *text; // A zero byte follows it.
  uint32_t length;
  PositionEncoding encoding;
  IndexVec starts;
} Lines;

Lines lines_of(Arena *arena, const char *text, size_t length, PositionEncoding encoding);
// A position past the end of its line, or of the text, means that end. Gives -1 for no position.
int64_t lines_offset(const Lines *lines, const Json *position);
void lines_put_range(const Lines *lines, JsonWriter *json, const char *key, uint32_t start,
                     uint32_t end);

// Where the byte at an offset of one text is in an edited form of it, or -1 if it is gone. Between
// the first change and the last, a place is found if its line is unchanged.
int64_t lines_follow(const Lines *from, const Lines *to, uint32_t offset);
