// Reads GenericEnum, GenericTable and SearchIndex defs, and the older form in which a class derived
// from SearchableTable is a table.
#include "tables.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

typedef struct Reader {
  const Job *job;
  SearchableTables result;
  Map enumerations; // From a GenericEnum def to its Enumeration.
  Map indices;      // From a GenericTable def to a RecordVec of its SearchIndex defs.
} Reader;

static _Noreturn void reject_field(const Record *record, const char *field, const char *problem) {
  record_error(record, "%s", problem);
  searchable_note_field(record, field);
  diag_stop();
}

static const Record *filter_class(Arena *arena, const Record *def) {
  const char *name = record_text(def, "FilterClass");
  const Record *found = records_class(record_owner(def), name);
  if (found)
    return found;
  Spelling spelling = {.word = name};
  RecordList classes = records_all_classes(record_owner(def));
  for (uint32_t i = 0; i < classes.count; i++)
    spelling_offer(&spelling, classes.items[i]->name);
  reject_field(def, "FilterClass",
               text_format(arena, "the FilterClass of '%s' is '%s', but there is no such class%s",
                           def->name, name, spelling_hint(arena, &spelling)));
}

static bool has_earlier_name(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(((const Enumerator *)a)->name, ((const Enumerator *)b)->name) < 0;
}

// Without a field for their values, enumerators are numbered in the order of their names.
static void fill_enumeration(Arena *arena, Enumeration *enumeration, const char *name_field,
                             const char *value_field) {
  const Record *base = enumeration->filter_class;
  RecordList defs = records_derived(record_owner(base), base->name);
  bool has_values = value_field && *value_field;
  for (uint32_t i = 0; i < defs.count; i++) {
    const Record *def = defs.items[i];
    Enumerator item = {def, name_field && *name_field ? record_text(def, name_field) : def->name};
    if (has_values && !value_int(record_value(def, value_field), &item.value))
      record_fatal(def, "the field '%s' of '%s' must be a number, for the enumeration '%s'",
                   value_field, def->name, enumeration->name);
    vec_push(arena, &enumeration->items, item);
  }
  if (!has_values)
    vec_sort_stable(arena, &enumeration->items, has_earlier_name, NULL);
  vec_each (Enumerator, item, enumeration->items) {
    if (!has_values)
      item->value = item - enumeration->items.items;
    map_insert(arena, &enumeration->by_def, map_key(item->def), NULL)->value.constant = item;
  }
}

static void read_enumeration(void *context, uint32_t index, Worker *worker) {
  const Reader *reader = context;
  const Record *def = records_derived(reader->job->records, "GenericEnum").items[index];
  Enumeration *enumeration = reader->result.enumerations.items[index];
  enumeration->name = enumeration->guard = def->name;
  enumeration->filter_class = filter_class(worker->arena, def);
  fill_enumeration(worker->arena, enumeration, record_optional_text(def, "NameField"),
                   record_optional_text(def, "ValueField"));
}

static Column read_column(Arena *arena, const Reader *reader, const Record *def, const char *name) {
  Column column = {name};
  const char *field = text_format(arena, "TypeOf_%s", name);
  const Value *type = record_find(def, field);
  if (!type)
    return column;
  const char *text = value_text(type);
  column.is_code = text && text_equal(text, "code");
  if (column.is_code)
    return column;
  const MapEntry *entry =
      text ? map_find(&reader->enumerations, map_key(records_def(reader->job->records, text)))
           : NULL;
  if (!entry)
    reject_field(def, field,
                 text_format(arena, "%s of '%s' is %s, but must be \"code\" or name a GenericEnum",
                             field, def->name, value_to_text(arena, type)));
  column.enumeration = entry->value.constant;
  return column;
}

static RecordList select_rows(Arena *arena, const Record *table) {
  RecordList defs = records_derived(record_owner(table), filter_class(arena, table)->name);
  const char *field = record_optional_text(table, "FilterClassField");
  if (!field)
    return defs;
  RecordVec kept = {0};
  for (uint32_t i = 0; i < defs.count; i++) {
    const Value *value = record_value(defs.items[i], field);
    int64_t is_kept;
    if (value->kind != VALUE_BIT || !value_int(value, &is_kept))
      reject_field(defs.items[i], field,
                   text_format(arena, "the field '%s' of '%s' must be a bit, to filter '%s'", field,
                               defs.items[i]->name, table->name));
    if (is_kept)
      vec_push(arena, &kept, defs.items[i]);
  }
  return record_list_of(kept);
}

// Adds a lookup by the named columns. The field `field` of `origin` asks for it.
static void add_lookup(Arena *arena, const Job *job, DataTable *table, Lookup lookup, TextVec key,
                       const Record *origin, const char *field) {
  vec_each (const char *const, name, key) {
    Spelling spelling = {.word = *name};
    uint32_t at = 0;
    for (; at < table->columns.count && !text_equal(table->columns.items[at].name, *name); at++)
      spelling_offer(&spelling, table->columns.items[at].name);
    if (at == table->columns.count)
      reject_field(origin, field,
                   text_format(arena, "the key of '%s' has '%s', which is not a field of '%s'%s",
                               lookup.name, *name, table->name, spelling_hint(arena, &spelling)));
    if (lookup.is_primary && table->columns.items[at].kind == COLUMN_STRING)
      reject_field(origin, field,
                   text_format(arena,
                               "the primary key of '%s' has the string '%s'; strings are compared "
                               "without regard to case, which needs a SearchIndex",
                               table->name, *name));
    vec_push(arena, &lookup.columns, at);
  }
  if (lookup.exits_early &&
      (!key.count || table->columns.items[lookup.columns.items[0]].kind == COLUMN_STRING))
    reject_field(origin, field,
                 text_format(arena,
                             "'%s' cannot exit early, since its key does not start with a number",
                             lookup.name));
  searchable_sort_for(arena, job, table, &lookup);
  vec_push(arena, &table->lookups, lookup);
}

static void read_generic_table(Arena *arena, const Reader *reader, DataTable *table) {
  const Record *def = table->origin;
  table->name = table->guard = def->name;
  table->type = record_text(def, "CppTypeName");
  TextVec names = record_texts(arena, def, "Fields");
  vec_each (const char *const, name, names) {
    vec_push(arena, &table->columns, read_column(arena, reader, def, *name));
  }
  searchable_fill(arena, reader->job, table, select_rows(arena, def));

  if (!value_is_unset(record_value(def, "PrimaryKey"))) {
    Lookup lookup = {.name = record_text(def, "PrimaryKeyName"),
                     .is_primary = true,
                     .exits_early = record_bool(def, "PrimaryKeyEarlyOut"),
                     .returns_range = reader->job->release->searchable_returns_ranges &&
                                      record_bool(def, "PrimaryKeyReturnRange")};
    add_lookup(arena, reader->job, table, lookup, record_texts(arena, def, "PrimaryKey"), def,
               "PrimaryKey");
  }
  const RecordVec *indices = map_find(&reader->indices, map_key(def))->value.constant;
  vec_each (const Record *const, index, *indices) {
    Lookup lookup = {.name = (*index)->name, .exits_early = record_bool(*index, "EarlyOut")};
    add_lookup(arena, reader->job, table, lookup, record_texts(arena, *index, "Key"), *index,
               "Key");
  }
}

static void read_class_table(Arena *arena, const Job *job, DataTable *table) {
  const Record *base = table->origin;
  table->name = text_format(arena, "%ssList", base->name);
  table->guard = text_upper(arena, base->name);
  table->type = base->name;
  for (uint32_t i = 0; i < record_field_count(base); i++) {
    const char *name = record_field_at(base, i)->name;
    if (!strchr(name, ':') && !text_equal(name, "SearchableFields") &&
        !text_equal(name, "EnumNameField") && !text_equal(name, "EnumValueField"))
      vec_push(arena, &table->columns, (Column){name});
  }
  searchable_fill(arena, job, table, records_derived(job->records, base->name));
  TextVec keys = record_texts(arena, base, "SearchableFields");
  vec_each (const char *, key, keys) {
    Lookup lookup = {.name = text_format(arena, "lookup%sBy%s", base->name, *key)};
    add_lookup(arena, job, table, lookup, (TextVec){key, 1}, base, *key);
  }
}

static void read_table(void *context, uint32_t index, Worker *worker) {
  const Reader *reader = context;
  DataTable *table = reader->result.tables.items[index];
  if (table->origin->is_class)
    read_class_table(worker->arena, reader->job, table);
  else
    read_generic_table(worker->arena, reader, table);
}

static void add_table(Reader *reader, const Record *origin) {
  DataTable *table = arena_new(reader->job->arena, DataTable);
  table->origin = origin;
  vec_push(reader->job->arena, &reader->result.tables, table);
}

static void list_generic_tables(Reader *reader) {
  Arena *arena = reader->job->arena;
  RecordList defs = records_derived(reader->job->records, "GenericTable");
  for (uint32_t i = 0; i < defs.count; i++) {
    add_table(reader, defs.items[i]);
    map_insert(arena, &reader->indices, map_key(defs.items[i]), NULL)->value.pointer =
        arena_new(arena, RecordVec);
  }
  RecordList indices = records_derived(reader->job->records, "SearchIndex");
  for (uint32_t i = 0; i < indices.count; i++) {
    const Record *index = indices.items[i], *table = record_def(index, "Table");
    const MapEntry *entry = map_find(&reader->indices, map_key(table));
    if (!entry)
      record_fatal(index, "the Table of '%s' is '%s', which is not a GenericTable", index->name,
                   table->name);
    vec_push(arena, (RecordVec *)entry->value.pointer, index);
  }
}

static void list_class_tables(Reader *reader) {
  Arena *arena = reader->job->arena;
  const Record *marker = records_class(reader->job->records, "SearchableTable");
  RecordList classes = marker ? records_all_classes(reader->job->records) : (RecordList){0};
  for (uint32_t i = 0; i < classes.count; i++) {
    const Record *base = classes.items[i];
    bool may_be_indirect = reader->job->release->searchable_class_may_be_indirect;
    if (!record_derives(base, marker) ||
        (may_be_indirect ? record_direct_classes(base) : record_classes(base)).count != 1)
      continue;
    add_table(reader, base);
    const char *name_field = record_optional_text(base, "EnumNameField");
    if (!name_field)
      continue;
    Enumeration *enumeration = arena_new(arena, Enumeration);
    *enumeration = (Enumeration){text_format(arena, "%sValues", base->name),
                                 text_upper(arena, base->name), base};
    fill_enumeration(arena, enumeration, name_field, record_optional_text(base, "EnumValueField"));
    vec_push(arena, &reader->result.enumerations, enumeration);
  }
}

SearchableTables searchable_tables_read(const Job *job) {
  if (!records_class(job->records, "GenericEnum"))
    diag_fatal(NO_LOC,
               "there is no class GenericEnum; include \"llvm/TableGen/SearchableTable.td\"");
  // Instructions and intrinsics are numbered by their target, so there must be one.
  if ((job->release->searchable_instructions_need_target &&
       records_derived_unsorted(job->records, "Instruction").count) ||
      (job->release->searchable_intrinsics_need_target &&
       records_derived_unsorted(job->records, "Intrinsic").count))
    target_record(job->target);
  Reader reader = {job};
  RecordList defs = records_derived(job->records, "GenericEnum");
  for (uint32_t i = 0; i < defs.count; i++) {
    Enumeration *enumeration = arena_new(job->arena, Enumeration);
    vec_push(job->arena, &reader.result.enumerations, enumeration);
    map_insert(job->arena, &reader.enumerations, map_key(defs.items[i]), NULL)->value.constant =
        enumeration;
  }
  if (!pool_for(job->target->pool, defs.count, read_enumeration, &reader))
    diag_stop();
  list_generic_tables(&reader);
  list_class_tables(&reader);
  if (!pool_for(job->target->pool, reader.result.tables.count, read_table, &reader))
    diag_stop();
  return reader.result;
}
