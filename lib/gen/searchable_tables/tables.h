// The enumerations and tables that -gen-searchable-tables writes, checked and in their final order.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/map.h"

typedef struct Enumerator {
  const Record *def;
  const char *name;
  int64_t value;
} Enumerator;

typedef struct Enumeration {
  const char *name;
  const char *guard;          // X, in the macro GET_X_DECL.
  const Record *filter_class; // Its defs are the enumerators.
  Vec(Enumerator) items;
  Map by_def; // From a def to its Enumerator.
} Enumeration;

// How a column's values are ordered and written.
typedef enum ColumnKind {
  COLUMN_BIT,
  COLUMN_BITS,
  COLUMN_STRING,
  COLUMN_INTRINSIC,
  COLUMN_INSTRUCTION,
  COLUMN_ENUM,
} ColumnKind;

typedef struct Column {
  const char *name;
  ColumnKind kind;
  uint32_t width;                 // Of bits.
  bool is_code;                   // Its strings are written without quotes.
  const Enumeration *enumeration; // What TypeOf_NAME names, or NULL.
} Column;

// Cells are ordered by their numbers, and then by their keys.
typedef struct Cell {
  const Value *value;
  int64_t number;
  const char *key; // NULL where the number says it all.
} Cell;

// A function that looks rows up.
typedef struct Lookup {
  const char *name;
  IndexVec columns;   // Its key.
  bool is_primary;    // The table itself is sorted by the key. Otherwise it has an index.
  bool exits_early;   // It first checks the range of the first column.
  bool returns_range; // It gives all matching rows.
  bool is_dense;      // The keys are consecutive numbers, so it need not search.
  IndexVec order;     // The positions of the rows, in the order of the key.
} Lookup;

typedef struct DataTable {
  const Record *origin; // Its def or class.
  const char *name;
  const char *guard; // X, in the macros GET_X_DECL and GET_X_IMPL.
  const char *type;  // Of a row, in C++.
  Vec(Column) columns;
  Vec(const Cell *) rows; // Each has a cell for each column.
  Vec(Lookup) lookups;    // A primary one comes first.
} DataTable;

typedef struct SearchableTables {
  Vec(Enumeration *) enumerations;
  Vec(DataTable *) tables;
} SearchableTables;

// Stops if anything is wrong with them.
SearchableTables searchable_tables_read(const Job *job);

// Fills a table whose columns are named with a row for each def, and settles the columns' kinds.
void searchable_fill(Arena *arena, const Job *job, DataTable *table, RecordList defs);
// Works out `order` and `is_dense`. For a primary lookup, sorts the table.
void searchable_sort_for(Arena *arena, const Job *job, DataTable *table, Lookup *lookup);
// Adds a note at the place where a record declares or sets a field.
void searchable_note_field(const Record *record, const char *name);
