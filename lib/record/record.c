// One record: its classes, its fields, and diagnostics about it.
#include "ctblgen/record/store.h"

const Records *record_owner(const Record *record) {
  return record->layout->owner;
}

bool record_derives(const Record *record, const Record *base) {
  return record && base && type_derives(record->layout->type, base);
}

bool record_is(const Record *record, const char *class_name) {
  return record && record_derives(record, records_class(record->layout->owner, class_name));
}

RecordList record_classes(const Record *record) {
  return record->layout->classes;
}

RecordList record_direct_classes(const Record *record) {
  return record->layout->direct_classes;
}

uint32_t record_field_count(const Record *record) {
  return record->layout->count;
}

const Field *record_field_at(const Record *record, uint32_t index) {
  return layout_field(record->layout, index);
}

static uint32_t find_slot(const Record *record, const char *name) {
  const Layout *layout = record->layout;
  size_t length = strlen(name);
  uint32_t hash = (uint32_t)hash_bytes(name, length);
  for (uint32_t at = hash;; at++) {
    uint32_t slot = layout->slots[at & layout->mask] - 1;
    if (slot >= layout->count)
      return NO_SLOT;
    const Symbol *symbol = symbol_of_text(layout->fields[slot].name);
    if (symbol->hash == hash && symbol->length == length && same_bytes(symbol->text, name, length))
      return slot;
  }
}

const Field *record_field(const Record *record, const char *name) {
  uint32_t slot = find_slot(record, name);
  return slot == NO_SLOT ? NULL : layout_field(record->layout, slot);
}

const Value *record_find(const Record *record, const char *name) {
  uint32_t slot = find_slot(record, name);
  return slot == NO_SLOT ? NULL : record->fields[slot];
}

const Value *record_value(const Record *record, const char *name) {
  const Value *value = record_find(record, name);
  if (UNLIKELY(!value))
    record_fatal(record, "'%s' has no field '%s'", record->name, name);
  return value;
}

static _Noreturn void reject(const Record *record, const char *name, const char *wanted) {
  const Value *value = record_value(record, name);
  if (value_is_unset(value))
    record_fatal(record, "field '%s' of '%s' is not set; it needs %s", name, record->name, wanted);
  Arena *arena = arena_create(NULL);
  record_error(record, "field '%s' of '%s' must be %s, but is %.200s", name, record->name, wanted,
               value_to_text(arena, value));
  arena_destroy(arena);
  diag_stop();
}

int record_optional_bool(const Record *record, const char *name) {
  const Value *value = record_value(record, name);
  int64_t number;
  if (value_is_unset(value))
    return -1;
  if (!value_int(value, &number))
    reject(record, name, "a bit");
  return number != 0;
}

bool record_bool(const Record *record, const char *name) {
  int bit = record_optional_bool(record, name);
  if (bit < 0)
    reject(record, name, "a bit");
  return bit;
}

int64_t record_int(const Record *record, const char *name) {
  int64_t number;
  if (!value_int(record_value(record, name), &number))
    reject(record, name, "an integer");
  return number;
}

const char *record_text(const Record *record, const char *name) {
  const char *text = value_text(record_value(record, name));
  if (!text)
    reject(record, name, "a string");
  return text;
}

const char *record_optional_text(const Record *record, const char *name) {
  const Value *value = record_find(record, name);
  const char *text = value_text(value);
  if (!text && value && !value_is_unset(value))
    reject(record, name, "a string");
  return text;
}

const Record *record_optional_def(const Record *record, const char *name) {
  const Value *value = record_value(record, name);
  if (!value_record(value) && !value_is_unset(value))
    reject(record, name, "a record");
  return value_record(value);
}

const Record *record_def(const Record *record, const char *name) {
  const Record *def = value_record(record_value(record, name));
  if (!def)
    reject(record, name, "a record");
  return def;
}

const Dag *record_dag(const Record *record, const char *name) {
  const Dag *dag = value_dag(record_value(record, name));
  if (!dag)
    reject(record, name, "a dag");
  return dag;
}

const Value *record_bits(const Record *record, const char *name) {
  const Value *value = record_value(record, name);
  if (!value_is_bits(value))
    reject(record, name, "bits");
  return value;
}

const List *record_list(const Record *record, const char *name) {
  const List *list = value_list(record_value(record, name));
  if (!list)
    reject(record, name, "a list");
  return list;
}

RecordList record_defs(const Record *record, const char *name) {
  const List *list = record_list(record, name);
  for (uint32_t i = 0; i < list->count; i++)
    if (!value_record(list->items[i]))
      reject(record, name, "a list of records");
  return (RecordList){(const Record *const *)list->items, list->count};
}

IntVec record_ints(Arena *arena, const Record *record, const char *name) {
  const List *list = record_list(record, name);
  IntVec numbers = {0};
  vec_reserve(arena, &numbers, list->count);
  for (; numbers.count < list->count; numbers.count++)
    if (!value_int(list->items[numbers.count], &numbers.items[numbers.count]))
      reject(record, name, "a list of integers");
  return numbers;
}

TextVec record_texts(Arena *arena, const Record *record, const char *name) {
  const List *list = record_list(record, name);
  TextVec texts = {0};
  vec_reserve(arena, &texts, list->count);
  for (; texts.count < list->count; texts.count++) {
    texts.items[texts.count] = value_text(list->items[texts.count]);
    if (!texts.items[texts.count])
      reject(record, name, "a list of strings");
  }
  return texts;
}

static void note_instantiations(const Record *record) {
  for (const LocChain *link = record && record->locs ? record->locs->next : NULL; link;
       link = link->next)
    diag_note(link->loc, "instantiated by this defm");
}

#define REPORT(severity, name)                                                                     \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  diag_vreport(severity, name, record_loc(record), format, arguments);                             \
  va_end(arguments);                                                                               \
  note_instantiations(record)

void record_error(const Record *record, const char *format, ...) {
  REPORT(SEVERITY_ERROR, NULL);
}

void record_fatal(const Record *record, const char *format, ...) {
  REPORT(SEVERITY_ERROR, NULL);
  diag_stop();
}

void record_warning(const char *name, const Record *record, const char *format, ...) {
  REPORT(SEVERITY_WARNING, name);
}

void record_note(const Record *record, const char *format, ...) {
  REPORT(SEVERITY_NOTE, NULL);
}
