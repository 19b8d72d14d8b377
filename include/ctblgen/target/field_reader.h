// Reads the same few fields from many records without looking their names up each time. Records
// of one class nearly always keep a field in the same slot, so the reader remembers where it was.
#pragma once

#include "ctblgen/record/record.h"

typedef struct FieldReader {
  const char *const *names;
  uint32_t count;
  uint32_t *slots;      // For each name, its slot in `layout`, or UINT32_MAX.
  const char **keys;    // For each name, its unique copy, or NULL if no record has such a field.
  const Layout *layout; // That of `record`.
  const Record *record; // The record being read.
} FieldReader;

// `names` must outlive the reader. A reader belongs to one thread.
FieldReader field_reader_create(Arena *arena, const Records *records, const char *const *names,
                                uint32_t count);
void field_reader_seek(FieldReader *reader, const Record *record);

// The current record's value for `names[field]`, or NULL if it has no such field.
static inline const Value *field_find(const FieldReader *reader, uint32_t field) {
  uint32_t slot = reader->slots[field];
  return slot == UINT32_MAX ? NULL : reader->record->fields[slot];
}

// These fail as `record_text`, `record_int`, `record_dag` and `record_defs` do.
const char *field_text(const FieldReader *reader, uint32_t field);
int64_t field_int(const FieldReader *reader, uint32_t field);
const Dag *field_dag(const FieldReader *reader, uint32_t field);
RecordList field_defs(const FieldReader *reader, uint32_t field);
