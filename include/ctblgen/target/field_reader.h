// Reads the same few fields from many records, looking their names up once for each layout.
#pragma once

#include "ctblgen/record/record.h"
#include "ctblgen/support/map.h"

typedef struct FieldReader {
  Arena *arena;
  const char *const *names;
  uint32_t count;
  const char **keys;     // For each name, its unique copy, or NULL if no record has such a field.
  Map layouts;           // From a layout to its `slots`.
  const Record *record;  // The record being read.
  const uint32_t *slots; // For each name, its slot in `record`, or UINT32_MAX.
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

// A large description does not fit in the cache, so a loop over its records mostly waits for
// memory. Such a loop can ask for the record that is this many steps ahead, as `far`, and for the
// name and the fields of the one that is half as many ahead, as `near`.
enum { RECORD_LOOK_AHEAD = 8 };
void record_prefetch(const Record *far, const Record *near);

// These fail as `record_text`, `record_int` and their like do.
bool field_bool(const FieldReader *reader, uint32_t field);
const List *field_list(const FieldReader *reader, uint32_t field);
const char *field_text(const FieldReader *reader, uint32_t field);
int64_t field_int(const FieldReader *reader, uint32_t field);
const Dag *field_dag(const FieldReader *reader, uint32_t field);
RecordList field_defs(const FieldReader *reader, uint32_t field);
