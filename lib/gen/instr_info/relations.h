// What an InstrMapping relates. The defs of its filter class form a grid: those that agree in the
// row fields share a row, and the column fields say which column each is in. The relation leads
// from each instruction in the key column to the value columns of its row.
#pragma once

#include "ctblgen/target/instructions.h"

typedef struct RelatedRow {
  uint32_t key;           // An opcode.
  const uint32_t *values; // For each value column, an opcode plus one, or 0. Not all are 0.
} RelatedRow;

typedef struct Relation {
  const Record *record;
  TextVec fields;       // The names of the column fields.
  Vec(TextVec) columns; // For each value column, what those fields hold.
  Vec(RelatedRow) rows; // In rising order of the key's opcode.
} Relation;

// The result is in `arena`, and all else in `scratch`.
Relation relation_build(Target *target, Arena *arena, Arena *scratch, const Record *mapping);
