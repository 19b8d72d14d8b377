#include "ctblgen/target/field_reader.h"

FieldReader field_reader_create(Arena *arena, const Records *records, const char *const *names,
                                uint32_t count) {
  FieldReader reader = {.names = names,
                        .count = count,
                        .slots = arena_array(arena, uint32_t, count),
                        .keys = arena_array(arena, const char *, count)};
  for (uint32_t i = 0; i < count; i++)
    reader.keys[i] = records_text(records, names[i]);
  return reader;
}

static uint32_t find_slot(const Record *record, const char *key) {
  if (!key || !record_field(record, key))
    return UINT32_MAX;
  uint32_t slot = 0;
  while (record_field_at(record, slot)->name != key)
    slot++;
  return slot;
}

void field_reader_seek(FieldReader *reader, const Record *record) {
  reader->record = record;
  if (record->layout == reader->layout)
    return;
  reader->layout = record->layout;
  uint32_t field_count = record_field_count(record);
  for (uint32_t i = 0; i < reader->count; i++) {
    uint32_t slot = reader->slots[i];
    if (slot >= field_count || record_field_at(record, slot)->name != reader->keys[i])
      reader->slots[i] = find_slot(record, reader->keys[i]);
  }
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
