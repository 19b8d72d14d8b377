#include "added_fields.h"

#include "ctblgen/support/text.h"
#include "report.h"

// Fields that one of LLVM's classes declares itself. A class has a row for each set of releases.
typedef struct StockRow {
  const char *class_name;
  ReleaseSet releases;
  const char *fields; // Separated by spaces.
} StockRow;

static const StockRow stock_rows[] = {
#define STOCK_FILE(path)
#define STOCK_CLASS(name, releases, fields) {name, releases, fields},
#include "ctblgen/release/stock_classes.def"
#undef STOCK_CLASS
#undef STOCK_FILE
};

static const char *const stock_paths[] = {
#define STOCK_FILE(path) path,
#define STOCK_CLASS(name, releases, fields)
#include "ctblgen/release/stock_classes.def"
#undef STOCK_CLASS
#undef STOCK_FILE
};

// A dump has no classes, so there a stock def shows which fields its classes have.
static const struct {
  const char *class_name, *def_name;
} witnesses[] = {
    {"Instruction", "PHI"}, {"Operand", "i32imm"},     {"SDNode", "add"},
    {"PatFrags", "load"},   {"Intrinsic", "int_trap"}, {"ValueType", "i32"},
};

typedef struct Stock {
  const Records *records;
  const Release *release;
  Map classes; // From each of LLVM's classes to the first of its rows.
} Stock;

static SourceFileVec stock_files(Arena *arena, const Records *records) {
  SourceFileVec all = sources_files(records_sources(records)), stock = {0};
  vec_each (const SourceFile *, file, all)
    for (size_t i = 0; i < COUNT_OF(stock_paths); i++)
      if (text_ends_with((*file)->path, stock_paths[i]))
        vec_push(arena, &stock, *file);
  return stock;
}

// A description that does not include LLVM's file may use the name of a class for one of its own.
static bool is_declared_in(SourceFileVec files, const Record *class_record) {
  vec_each (const SourceFile *, file, files)
    if (record_loc(class_record) - (*file)->start < (*file)->size)
      return true;
  return false;
}

static bool declares(const Stock *stock, const Record *class_record, const char *field) {
  const MapEntry *entry = map_find(&stock->classes, map_key(class_record));
  const StockRow *end = stock_rows + COUNT_OF(stock_rows);
  for (const StockRow *row = entry ? entry->value.constant : end;
       row < end && text_equal(row->class_name, class_record->name); row++)
    if (release_set_has(row->releases, stock->release->major) && text_has_word(row->fields, field))
      return true;
  return false;
}

static bool is_blank(const Value *value) {
  int64_t number;
  return value_is_unset(value) || (value_int(value, &number) && !number) ||
         (value_text(value) && !*value_text(value)) ||
         (value_list(value) && !value_list(value)->count);
}

// Reports the first def whose value is neither `preset` nor, if the class's arguments decide the
// value, blank.
static void report_use(const Stock *stock, const char *class_name, const Field *field,
                       const Value *preset) {
  RecordList defs = records_derived(stock->records, class_name);
  bool is_fixed =
      preset->kind != VALUE_VARIABLE && preset->kind != VALUE_OPERATION && !preset->open;
  vec_each (const Record *const, def, defs) {
    const Value *value = record_find(*def, field->name);
    if (!value || (is_fixed ? value == preset : is_blank(value)))
      continue;
    record_warning(ADDED_FIELD, *def,
                   "'%s' sets '%s', a field that LLVM %u's class '%s' does not have, so ctblgen "
                   "would leave out whatever your llvm-tblgen writes for it",
                   (*def)->name, field->name, stock->release->major, class_name);
    if (field->loc != NO_LOC)
      diag_note(field->loc, "the field was added here");
    diag_note(NO_LOC, "pass -Wno-" ADDED_FIELD " to accept the stock output, or hand the actions "
                      "that need the field to your llvm-tblgen with --forward=ACTION,... or "
                      "--forward=all; --cross-check shows which those are");
    return;
  }
}

// Each stock class answers for the fields that it does not inherit from another stock class.
static void check_class(const Stock *stock, const Record *class_record) {
  RecordList bases = record_direct_classes(class_record);
  for (uint32_t i = 0; i < record_field_count(class_record); i++) {
    const Field *field = record_field_at(class_record, i);
    bool is_known = false;
    vec_each (const Record *const, base, bases)
      is_known |= record_find(*base, field->name) && map_find(&stock->classes, map_key(*base));
    if (!is_known && !declares(stock, class_record, field->name))
      report_use(stock, class_record->name, field, class_record->fields[i]);
  }
}

static void check_witness(const Stock *stock, const char *class_name, const Record *witness) {
  RecordList classes = record_classes(witness);
  for (uint32_t i = 0; i < record_field_count(witness); i++) {
    const Field *field = record_field_at(witness, i);
    bool is_known = false;
    vec_each (const Record *const, class_record, classes)
      is_known |= declares(stock, *class_record, field->name);
    if (!is_known)
      report_use(stock, class_name, field, witness->fields[i]);
  }
}

void added_fields_report(Arena *arena, const Records *records, const Release *release) {
  Stock stock = {records, release};
  bool has_classes = records_know(records, RECORDS_TYPES);
  SourceFileVec files = stock_files(arena, records);
  const StockRow *first = stock_rows;
  for (const StockRow *row = stock_rows; row < stock_rows + COUNT_OF(stock_rows); row++) {
    if (!text_equal(row->class_name, first->class_name))
      first = row;
    const Record *class_record = records_class(records, row->class_name);
    if (class_record && release_set_has(row->releases, release->major) &&
        (!has_classes || is_declared_in(files, class_record)))
      map_insert(arena, &stock.classes, map_key(class_record), NULL)->value.constant = first;
  }

  if (has_classes) {
    vec_each (const MapEntry, entry, stock.classes.entries)
      check_class(&stock,
                  records_class(records, ((const StockRow *)entry->value.constant)->class_name));
  } else if (records_def(records, "KILL")) {
    for (size_t i = 0; i < COUNT_OF(witnesses); i++) {
      const Record *witness = records_def(records, witnesses[i].def_name);
      if (record_is(witness, witnesses[i].class_name))
        check_witness(&stock, witnesses[i].class_name, witness);
    }
  }
}
