// A table of texts laid end to end, each stored once, that generated code refers to by offset.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/map.h"

typedef struct StringTable {
  Out bytes;          // The texts so far. Its arena is the table's.
  Table offsets;      // From a text to its offset.
  bool is_terminated; // Each text is followed by a zero byte.
} StringTable;

// Makes a table that holds the empty text at offset 0.
StringTable string_table_create(Arena *arena, bool is_terminated);
// The offset of a text, which is added if it is new.
uint32_t string_table_add(StringTable *table, const char *bytes, size_t length);

static inline uint32_t string_table_add_text(StringTable *table, const char *text) {
  return string_table_add(table, text, strlen(text));
}

// Writes the definitions of `NAMEStorage` and of the llvm::StringTable `NAME` for a terminated
// table. With --long-string-literals=0, one over 64 KiB is written as an array of characters.
void string_table_emit(const Job *job, Out *out, const StringTable *table, const char *name);
// The same for a static member of a class. Each scope is empty or ends with "::".
void string_table_emit_member(const Job *job, Out *out, const StringTable *table, const char *name,
                              const char *scope, const char *storage_scope);
// Writes the bytes as one string literal, split over indented lines, with no final newline.
void string_table_emit_literal(Out *out, const StringTable *table);
