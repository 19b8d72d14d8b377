// Reads the rows of a table into cells, once, and sorts them: first by all columns, and then stably
// by the primary key. A SearchIndex keeps that order and sorts the rows' positions instead. For
//
//   def : Row<"b", 7>;  def : Row<"a", 8>;    with Fields ["Name", "Code"] and PrimaryKey ["Code"]
//
// the table is {"b", 7}, {"a", 8}, and an index by Name is {"A", 1}, {"B", 0}. The primary keys are
// consecutive, so that lookup is dense: it subtracts 7 rather than searching.
#include "tables.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"
#include "ctblgen/target/instructions.h"
#include "ctblgen/target/intrinsics.h"

typedef struct Filler {
  Arena *arena;
  const Job *job;
  const DataTable *table;
  RecordList defs; // By row.
  Cell *cells;     // By row and then column.
} Filler;

static Cell *cell_at(const Filler *filler, uint32_t row, uint32_t column) {
  return &filler->cells[(size_t)row * filler->table->columns.count + column];
}

static bool is_complete(const Value *value) {
  if (value->kind != VALUE_BITS)
    return !value_is_unset(value);
  uint64_t known;
  bits_word(value, 0, &known);
  return !(~known & low_mask(bits_width(value)));
}

static void read_values(const Filler *filler) {
  const DataTable *table = filler->table;
  const char **names = arena_array(filler->arena, const char *, table->columns.count);
  for (uint32_t column = 0; column < table->columns.count; column++)
    names[column] = table->columns.items[column].name;
  FieldReader reader =
      field_reader_create(filler->arena, filler->job->records, names, table->columns.count);
  for (uint32_t row = 0; row < filler->defs.count; row++) {
    const Record *def = filler->defs.items[row];
    field_reader_seek(&reader, def);
    for (uint32_t column = 0; column < table->columns.count; column++) {
      const Value *value = field_find(&reader, column);
      if (!value || !is_complete(value)) {
        record_error(def, "'%s' has no %s '%s', which the table '%s' needs", def->name,
                     value ? "value for" : "field", names[column], table->name);
        record_note(table->origin, "the table is defined here");
        diag_stop();
      }
      *cell_at(filler, row, column) = (Cell){value};
    }
  }
}

static _Noreturn void reject_value(const Filler *filler, uint32_t row, uint32_t column,
                                   const char *problem) {
  const Record *def = filler->defs.items[row];
  const char *name = filler->table->columns.items[column].name;
  record_error(filler->table->origin, "in the table '%s', the field '%s' of '%s' is %s, %s",
               filler->table->name, name, def->name,
               value_to_text(filler->arena, cell_at(filler, row, column)->value), problem);
  record_note(def, "'%s' is defined here", def->name);
  searchable_note_field(def, name);
  diag_stop();
}

// Whether every def that a column holds, or could hold by its enumeration, is of a class.
static bool holds_only(const Filler *filler, uint32_t column, const char *class_name) {
  const Record *base = records_class(filler->job->records, class_name);
  const Enumeration *enumeration = filler->table->columns.items[column].enumeration;
  if (enumeration && enumeration->filter_class != base &&
      !record_derives(enumeration->filter_class, base))
    return false;
  for (uint32_t row = 0; row < filler->defs.count; row++)
    if (!record_derives(value_record(cell_at(filler, row, column)->value), base))
      return false;
  return true;
}

// `bit` and `bits<1>` mix, and then the last row decides.
static void choose_kind(const Filler *filler, uint32_t index) {
  Column *column = &filler->table->columns.items[index];
  uint32_t row = filler->defs.count - 1;
  const Value *value = cell_at(filler, row, index)->value;
  if (holds_only(filler, index, "Intrinsic"))
    column->kind = COLUMN_INTRINSIC;
  else if (holds_only(filler, index, "Instruction"))
    column->kind = COLUMN_INSTRUCTION;
  else if (column->enumeration)
    column->kind = COLUMN_ENUM;
  else if (value_text(value))
    column->kind = COLUMN_STRING;
  else if (value->kind == VALUE_BIT)
    column->kind = COLUMN_BIT;
  else if (value->kind == VALUE_BITS && bits_width(value) <= 64)
    column->kind = COLUMN_BITS;
  else if (value_record(value))
    reject_value(filler, row, index,
                 text_format(filler->arena,
                             "but a column of defs other than instructions and intrinsics needs "
                             "TypeOf_%s to name a GenericEnum",
                             column->name));
  else
    reject_value(filler, row, index,
                 "but a table can hold only bit, bits of up to 64, string, code and defs");
  column->width = column->kind == COLUMN_BITS ? bits_width(value) : 1;
}

// Strings are ordered as they are written, but in upper case. Intrinsics are ordered as numbered.
static const char *make_key(const Filler *filler, const Column *column, const Value *value) {
  Arena *arena = filler->arena;
  if (column->kind == COLUMN_INTRINSIC) {
    const Intrinsic *intrinsic = intrinsic_identify(arena, value_record(value));
    return text_format(arena, "%s\1%s", intrinsic->prefix, intrinsic->name);
  }
  bool is_bare = column->is_code || value->kind == VALUE_CODE;
  return text_upper(arena,
                    is_bare ? value_text(value) : text_format(arena, "\"%s\"", value_text(value)));
}

// Returns what is wrong with the cell's value, or NULL.
static const char *read_cell(const Filler *filler, const Column *column, Map *keys, Cell *cell) {
  static const char mismatch[] = "which is not of the type that other rows have";
  const Value *value = cell->value;
  if (column->kind == COLUMN_INSTRUCTION) {
    cell->number = !record_bool(value_record(value), "isPseudo");
    cell->key = value_record(value)->name;
  } else if (column->kind == COLUMN_ENUM) {
    const MapEntry *entry = map_find(&column->enumeration->by_def, map_key(value));
    if (!entry)
      return text_format(filler->arena, "which is not in the enumeration '%s'",
                         column->enumeration->name);
    cell->number = ((const Enumerator *)entry->value.constant)->value;
  } else if (column->kind == COLUMN_BIT || column->kind == COLUMN_BITS) {
    if ((value->kind == VALUE_BITS ? bits_width(value) : value->kind == VALUE_BIT) !=
            column->width ||
        !value_int(value, &cell->number))
      return mismatch;
  } else {
    if (column->kind == COLUMN_STRING && !value_text(value))
      return mismatch;
    MapEntry *entry = map_insert(filler->arena, keys, map_key(value), NULL);
    if (!entry->value.constant)
      entry->value.constant = make_key(filler, column, value);
    cell->key = entry->value.constant;
  }
  return NULL;
}

static void read_column(const Filler *filler, uint32_t column) {
  choose_kind(filler, column);
  Map keys = {0};
  const Cell *previous = NULL;
  for (uint32_t row = 0; row < filler->defs.count; row++) {
    Cell *cell = cell_at(filler, row, column);
    const char *problem = NULL;
    if (previous && previous->value == cell->value)
      *cell = *previous;
    else
      problem = read_cell(filler, &filler->table->columns.items[column], &keys, cell);
    if (problem)
      reject_value(filler, row, column, problem);
    previous = cell;
  }
}

static bool row_precedes(const Cell *a, const Cell *b, const IndexVec *columns) {
  vec_each (const uint32_t, column, *columns) {
    const Cell *x = &a[*column], *y = &b[*column];
    if (x->number != y->number)
      return x->number < y->number;
    int order = x->key == y->key ? 0 : strcmp(x->key, y->key);
    if (order)
      return order < 0;
  }
  return false;
}

static bool row_less(const void *a, const void *b, void *columns) {
  return row_precedes(*(const Cell *const *)a, *(const Cell *const *)b, columns);
}

void searchable_fill(Arena *arena, const Job *job, DataTable *table, RecordList defs) {
  if (!defs.count)
    record_fatal(table->origin, "the table '%s' has no rows", table->name);
  Filler filler = {arena, job, table, defs,
                   arena_raw(arena, (size_t)defs.count * table->columns.count * sizeof(Cell))};
  read_values(&filler);
  IndexVec all = {0};
  for (uint32_t column = 0; column < table->columns.count; column++) {
    read_column(&filler, column);
    vec_push(arena, &all, column);
  }
  vec_reserve(arena, &table->rows, defs.count);
  for (uint32_t row = 0; row < defs.count; row++)
    vec_push(arena, &table->rows, cell_at(&filler, row, 0));
  vec_sort(&table->rows, row_less, &all);
}

typedef struct Ordering {
  const DataTable *table;
  const IndexVec *columns;
} Ordering;

static bool position_less(const void *a, const void *b, void *context) {
  const Ordering *ordering = context;
  const Cell *const *rows = ordering->table->rows.items;
  return row_precedes(rows[*(const uint32_t *)a], rows[*(const uint32_t *)b], ordering->columns);
}

// The number that a key stands for in generated code.
static uint64_t key_number(const Job *job, const DataTable *table, const Lookup *lookup,
                           uint32_t at) {
  const Column *column = &table->columns.items[lookup->columns.items[0]];
  const Cell *cell = &table->rows.items[lookup->order.items[at]][lookup->columns.items[0]];
  if (column->kind != COLUMN_INSTRUCTION)
    return (uint64_t)cell->number;
  return instruction_of(target_instructions(job->target), value_record(cell->value), table->origin)
      ->index;
}

static bool is_dense(const Job *job, const DataTable *table, const Lookup *lookup) {
  if (lookup->columns.count != 1)
    return false;
  ColumnKind kind = table->columns.items[lookup->columns.items[0]].kind;
  if (kind != COLUMN_BITS && kind != COLUMN_ENUM && kind != COLUMN_INSTRUCTION)
    return false;
  if (!job->release->searchable_dense_keys_start_anywhere &&
      (kind == COLUMN_INSTRUCTION || key_number(job, table, lookup, 0) != 0))
    return false;
  for (uint32_t at = 1; at < lookup->order.count; at++)
    if (key_number(job, table, lookup, at) != key_number(job, table, lookup, at - 1) + 1)
      return false;
  return true;
}

void searchable_sort_for(Arena *arena, const Job *job, DataTable *table, Lookup *lookup) {
  vec_reserve(arena, &lookup->order, table->rows.count);
  for (uint32_t row = 0; row < table->rows.count; row++)
    vec_push(arena, &lookup->order, row);
  if (lookup->is_primary)
    vec_sort_stable(arena, &table->rows, row_less, &lookup->columns);
  else
    vec_sort_stable(arena, &lookup->order, position_less, &((Ordering){table, &lookup->columns}));
  lookup->is_dense = is_dense(job, table, lookup);
}
