#include "ctblgen/target/field_reader.h"

FieldReader field_reader_create(Arena *arena, const Records *records, const char *const *names,
                                uint32_t count) {
  FieldReader reader = {.arena = arena,
                        .names = names,
                        .count = count,
                        .slots = arena_array(arena, uint32_t, count),
                        .keys = arena_array(arena, const char *, count)};
  for (uint32_t i = 0; i < count; i++)
    reader.keys[i] = records_text(records, names[i]);
  return reader;
}

static uint32_t find_slot(const Record *record, const char *key) {
  const Field *field = key ? record_field(record, key) : NULL;
  if (!field)
    return UINT32_MAX;
  return (uint32_t)(field - record_field_at(record, 0));
}

// Records of one class nearly always keep a field in the same slot, so the last slots are a guess.
static const uint32_t *find_slots(const FieldReader *reader, const Record *record) {
  uint32_t *slots = arena_copy(reader->arena, reader->slots, reader->count * sizeof *slots);
  uint32_t field_count = record_field_count(record);
  for (uint32_t i = 0; i < reader->count; i++)
    if (slots[i] >= field_count || record_field_at(record, slots[i])->name != reader->keys[i])
      slots[i] = find_slot(record, reader->keys[i]);
  return slots;
}

void field_reader_seek(FieldReader *reader, const Record *record) {
  if (!reader->record || reader->record->layout != record->layout) {
    MapEntry *entry = map_insert(reader->arena, &reader->layouts, map_key(record->layout), NULL);
    if (!entry->value.constant)
      entry->value.constant = find_slots(reader, record);
    reader->slots = entry->value.constant;
  }
  reader->record = record;
}

const char *field_text(const FieldReader *reader, uint32_t field) {
  const char *text = value_text(field_find(reader, field));
  return text ? text : record_text(reader->record, reader->names[field]);
}

int64_t field_int(const FieldReader *reader, uint32_t field) {
  int64_t number;
  if (value_int(field_find(reader, field), &number))
    return number;
  return record_int(reader->record, reader->names[field]);
}

bool field_bool(const FieldReader *reader, uint32_t field) {
  int64_t number;
  if (value_int(field_find(reader, field), &number) && (number == 0 || number == 1))
    return number;
  return record_bool(reader->record, reader->names[field]);
}

const List *field_list(const FieldReader *reader, uint32_t field) {
  const List *list = value_list(field_find(reader, field));
  return list ? list : record_list(reader->record, reader->names[field]);
}

const Dag *field_dag(const FieldReader *reader, uint32_t field) {
  const Dag *dag = value_dag(field_find(reader, field));
  return dag ? dag : record_dag(reader->record, reader->names[field]);
}

RecordList field_defs(const FieldReader *reader, uint32_t field) {
  const List *list = value_list(field_find(reader, field));
  if (list && !list->count)
    return (RecordList){0};
  return record_defs(reader->record, reader->names[field]);
}

void record_prefetch(const Record *far, const Record *near) {
  enum { FIELDS_PER_LINE = 8 };
  __builtin_prefetch(far);
  __builtin_prefetch(&far->fields);
  __builtin_prefetch(near->name);
  for (uint32_t i = 0, count = record_field_count(near); i < count; i += FIELDS_PER_LINE)
    __builtin_prefetch((const void *)(near->fields + i));
}
