// A table that packs many sequences into one array, where a sequence that is the tail of another
// takes no room. Add the sequences, lay the table out, then ask for offsets and print it:
//
//   SequenceTable names = sequences_of_text(arena);
//   uint32_t handle = sequences_add_text(&names, "R0");
//   sequences_lay_out(&names);
//   sequences_offset(&names, handle);
#pragma once

#include "ctblgen/gen/generator.h"

typedef struct Sequence {
  const unsigned char *bytes; // The elements.
  uint32_t size;              // In bytes.
  uint32_t offset;            // In elements, once the table is laid out.
} Sequence;

// Fill in the first four fields and leave the others zeroed.
typedef struct SequenceTable {
  Arena *arena;
  // Elements are integers of 1, 2, 4 or 8 bytes, or arrays of uint64_t that are ordered by their
  // last word first.
  uint32_t element_size;
  bool is_signed;          // Whether elements are ordered as signed integers.
  const void *terminator;  // The element that follows each sequence, or NULL for none.
  Vec(Sequence) sequences; // By handle.
  IndexVec rows;           // The handles of the sequences that take room, in the table's order.
  uint32_t size;           // The number of elements in the table, terminators included.
} SequenceTable;

static inline SequenceTable sequences_of_text(Arena *arena) {
  return (SequenceTable){.arena = arena, .element_size = 1, .is_signed = true, .terminator = ""};
}

// These return a handle: 0 for the first call, then 1, and so on, even for a repeated sequence.
// Elements are copied; a text is not, and must outlive the table.
uint32_t sequences_add(SequenceTable *table, const void *elements, size_t count);
uint32_t sequences_add_text(SequenceTable *table, const char *text);

void sequences_lay_out(SequenceTable *table);

static inline uint32_t sequences_offset(const SequenceTable *table, uint32_t handle) {
  return table->sequences.items[handle].offset;
}

typedef void ElementPrinter(Out *out, const void *element, const void *context);

// Writes the inside of the array's initializer, a row to a line. Where the release pads an empty
// table, `print` gets a zeroed element.
void sequences_emit(Out *out, const Job *job, const SequenceTable *table, ElementPrinter *print,
                    const void *context);
// Writes the whole definition of a table of text, as string literals or as characters according to
// --long-string-literals. `declaration` is what precedes " = {".
void sequences_emit_text(Out *out, const Job *job, const SequenceTable *table,
                         const char *declaration);
