// Works out an InstrMapping. Its instructions form a grid: those that agree in the RowFields share
// a row, and the ColFields choose the column. With RowFields = ["BaseOpcode"], ColFields =
// ["Sense"], KeyCol = ["none"] and ValueCols = [["true"], ["false"]], the row of "ADD" might be
//
//   none: ADD    true: ADD_pt    false: ADD_pf
//
// and the generated function takes ADD to either of the other two.
#include "relations.h"
#include "ctblgen/support/map.h"
#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/field_reader.h"

typedef struct Cell {
  const Record *def;
  const Record *rival; // A second def in the same cell, which matters only if the row has a key.
} Cell;

typedef struct Key {
  const Record *def;
  const Cell *row;
} Key;

typedef struct Grid {
  const Records *records;
  Arena *scratch;
  Relation *relation;
  RecordList defs; // Those of the filter class, unsorted.
  TextVec key_column;
  uint32_t row_field_count;
  FieldReader reader;       // Of the row fields and then the column fields.
  const Value **row_values; // Those of the current def.
  const char **texts;       // The column fields of the current def; NULL for one that it lacks.
  Map spellings;            // From a value that is not a string to its text.
  Table rows;               // From the values of the row fields to the row's cells.
  Vec(Key) keys;
} Grid;

// A field need not be a string: it is compared as it is spelt. The result is a unique pointer if
// the description has such a string at all, and otherwise cannot equal the text of a column.
static const char *column_text(Grid *grid, const Value *value) {
  const char *text = value_text(value);
  if (text || !value)
    return text;
  MapEntry *entry = map_insert(grid->scratch, &grid->spellings, map_key(value), NULL);
  if (!entry->value.constant) {
    text = value_to_text(grid->scratch, value);
    const char *unique = records_text(grid->records, text);
    entry->value.constant = unique ? unique : text;
  }
  return entry->value.constant;
}

// How many of the column fields of the current def agree with a column, counting from the first.
static uint32_t agreeing_fields(const Grid *grid, const TextVec *column) {
  uint32_t count = 0;
  while (count < grid->relation->fields.count && grid->texts[count] == column->items[count])
    count++;
  return count;
}

_Noreturn static void fail_missing_field(const Grid *grid, uint32_t field) {
  Spelling spelling = {.word = grid->reader.names[field]};
  const Record *def = grid->reader.record;
  // Of all the defs that lack the field, the first by name is reported.
  vec_each (const Record *const, other, grid->defs)
    if (!record_field(*other, spelling.word) && record_less_by_name(other, &def, NULL))
      def = *other;
  for (uint32_t i = 0; i < record_field_count(def); i++)
    spelling_offer(&spelling, record_field_at(def, i)->name);
  record_error(def, "'%s' has no field '%s', which mapping '%s' needs%s", def->name, spelling.word,
               grid->relation->record->name, spelling_hint(grid->scratch, &spelling));
  record_note(grid->relation->record, "the mapping is defined here");
  diag_stop();
}

static Cell *current_row(Grid *grid) {
  TableEntry *entry = table_insert(grid->scratch, &grid->rows, (const void *)grid->row_values,
                                   grid->row_field_count * sizeof(const Value *), NULL);
  if (!entry->value.pointer)
    entry->value.pointer = arena_array(grid->scratch, Cell, grid->relation->columns.count);
  return entry->value.pointer;
}

static void place(Grid *grid, const Record *def) {
  const Relation *relation = grid->relation;
  uint32_t field_count = relation->fields.count;
  field_reader_seek(&grid->reader, def);
  for (uint32_t i = 0; i < grid->row_field_count; i++) {
    grid->row_values[i] = field_find(&grid->reader, i);
    if (!grid->row_values[i])
      fail_missing_field(grid, i);
  }
  for (uint32_t i = 0; i < field_count; i++)
    grid->texts[i] = column_text(grid, field_find(&grid->reader, grid->row_field_count + i));

  Cell *row = NULL;
  uint32_t agreeing = agreeing_fields(grid, &grid->key_column);
  if (agreeing == field_count) {
    row = current_row(grid);
    vec_push(grid->scratch, &grid->keys, (Key){def, row});
  } else if (!grid->texts[agreeing]) {
    fail_missing_field(grid, grid->row_field_count + agreeing);
  }
  for (uint32_t i = 0; i < relation->columns.count; i++) {
    if (agreeing_fields(grid, &relation->columns.items[i]) != field_count)
      continue;
    row = row ? row : current_row(grid);
    if (!row[i].def)
      row[i].def = def;
    else if (!row[i].rival)
      row[i].rival = def;
  }
}

static void read_columns(Arena *arena, Relation *relation) {
  const Record *mapping = relation->record;
  relation->fields = record_texts(arena, mapping, "ColFields");
  const List *columns = record_list(mapping, "ValueCols");
  if (!columns->count)
    record_fatal(mapping, "the ValueCols of mapping '%s' are empty", mapping->name);
  for (uint32_t i = 0; i < columns->count; i++) {
    const List *values = value_list(columns->items[i]);
    TextVec column = {0};
    for (uint32_t j = 0; values && j < values->count && value_text(values->items[j]); j++)
      vec_push(arena, &column, value_text(values->items[j]));
    if (!values || values->count != column.count || column.count != relation->fields.count)
      record_fatal(mapping,
                   "entry %u in the ValueCols of mapping '%s' must have one string for each of its "
                   "%u ColFields",
                   i + 1, mapping->name, relation->fields.count);
    vec_push(arena, &relation->columns, column);
  }
}

static RecordList filtered_defs(const Grid *grid) {
  const Record *mapping = grid->relation->record;
  const char *filter = record_text(mapping, "FilterClass");
  if (!records_class(grid->records, filter)) {
    Spelling spelling = {.word = filter};
    RecordList classes = records_all_classes(grid->records);
    vec_each (const Record *const, candidate, classes)
      spelling_offer(&spelling, (*candidate)->name);
    record_fatal(mapping, "the FilterClass '%s' of mapping '%s' is not a class%s", filter,
                 mapping->name, spelling_hint(grid->scratch, &spelling));
  }
  return records_derived_unsorted(grid->records, filter);
}

_Noreturn static void fail_ambiguous(const Grid *grid, const Key *key, const Cell *cell) {
  const Record *mapping = grid->relation->record;
  record_error(mapping, "mapping '%s' leads from '%s' to both '%s' and '%s' in one column",
               mapping->name, key->def->name, cell->def->name, cell->rival->name);
  record_note(cell->def, "'%s' is defined here", cell->def->name);
  record_note(cell->rival, "'%s' has the same RowFields and ColFields", cell->rival->name);
  diag_stop();
}

static bool key_less(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const RelatedRow *)a)->key < ((const RelatedRow *)b)->key;
}

// Gives 0 for a def that has no opcode.
static uint32_t opcode_plus_one(const Instructions *instructions, const Record *def) {
  uint32_t entry = instructions->by_id[def->id];
  return entry <= instructions->count ? entry : 0;
}

static void collect_rows(const Grid *grid, Arena *arena, const Instructions *instructions) {
  Relation *relation = grid->relation;
  uint32_t width = relation->columns.count;
  vec_each (const Key, key, grid->keys) {
    uint32_t key_number = opcode_plus_one(instructions, key->def);
    uint32_t *values = NULL;
    for (uint32_t i = 0; i < width; i++) {
      const Cell *cell = &key->row[i];
      if (cell->rival)
        fail_ambiguous(grid, key, cell);
      if (!cell->def || !key_number)
        continue;
      values = values ? values : arena_array(arena, uint32_t, width);
      values[i] = opcode_plus_one(instructions, cell->def);
      if (!values[i])
        record_fatal(relation->record, "mapping '%s' leads from '%s' to '%s', which has no opcode",
                     relation->record->name, key->def->name, cell->def->name);
    }
    if (values)
      vec_push(arena, &relation->rows, (RelatedRow){key_number - 1, values});
  }
  vec_sort_stable(grid->scratch, &relation->rows, key_less, NULL);
}

Relation relation_build(Target *target, Arena *arena, Arena *scratch, const Record *mapping) {
  Relation relation = {.record = mapping};
  read_columns(arena, &relation);
  TextVec names = record_texts(scratch, mapping, "RowFields");
  Grid grid = {.records = target->records,
               .scratch = scratch,
               .relation = &relation,
               .key_column = record_texts(scratch, mapping, "KeyCol"),
               .row_field_count = names.count,
               .row_values = arena_array(scratch, const Value *, names.count),
               .texts = arena_array(scratch, const char *, relation.fields.count)};
  grid.defs = filtered_defs(&grid);
  if (grid.defs.count && grid.key_column.count < relation.fields.count)
    record_fatal(mapping,
                 "the KeyCol of mapping '%s' must have a string for each of its %u ColFields",
                 mapping->name, relation.fields.count);
  vec_append(scratch, &names, relation.fields.items, relation.fields.count);
  grid.reader = field_reader_create(scratch, target->records, names.items, names.count);
  vec_each (const Record *const, def, grid.defs)
    place(&grid, *def);
  collect_rows(&grid, arena, target_instructions(target));
  return relation;
}
