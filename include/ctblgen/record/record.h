// Records: what either reader makes of a description. They are frozen once read, and everything
// here may be called from any thread.
#pragma once

#include "ctblgen/record/value.h"
#include "ctblgen/support/diag.h"

typedef struct Records Records;
typedef struct Layout Layout;

// A record's place, then the places of the defms that instantiated it, from the inside out.
typedef struct LocChain {
  Loc loc;
  const struct LocChain *next;
} LocChain;

// A def or a class.
struct Record {
  Value value;
  const char *name;
  // Unique and below `records_id_limit`, so it can index a side table. It grows in the order of
  // creation if the records have RECORDS_ORDER.
  uint32_t id;
  bool is_anonymous;
  bool is_class;
  const LocChain *locs;
  const Layout *layout;
  const Value **fields; // In the layout's order.
};

typedef Vec(const Record *) RecordVec;

// A view of records that somebody else owns.
typedef struct RecordList {
  const Record *const *items;
  uint32_t count;
} RecordList;

// What a set of records knows beyond names, classes and values. The native reader gives all of it.
typedef enum RecordFacts {
  // The order of creation: from a dump, only within each of Instruction, Pattern, Predicate,
  // InstAlias, Register and ProcessorItineraries, between instructions and patterns, and `imm` as
  // the first SDNode.
  RECORDS_ORDER = 1,
  RECORDS_FIELD_ORDER = 2, // The order in which fields were declared.
  RECORDS_TYPES = 4,       // The types of fields and values, and the fields of classes.
  RECORDS_OVERRIDES = 8,   // See `records_overrides`; kept only on request.
} RecordFacts;

bool records_know(const Records *records, RecordFacts facts);
const Sources *records_sources(const Records *records);
uint32_t records_id_limit(const Records *records);

// These give NULL if there is no such def or class.
const Record *records_def(const Records *records, const char *name);
const Record *records_class(const Records *records, const char *name);
// The unique copy of a text, or NULL if no value or name has it.
const char *records_text(const Records *records, const char *text);

// The defs that derive from a class, sorted by `text_compare_numeric`; none if the class does not
// exist. The list is made once.
RecordList records_derived(const Records *records, const char *class_name);
// The same defs in no useful order, which saves sorting a large class.
RecordList records_derived_unsorted(const Records *records, const char *class_name);
// All defs, and all classes, sorted bytewise by name. Sorting them all is slow: prefer the above.
RecordList records_all_defs(const Records *records);
RecordList records_all_classes(const Records *records);

// An outer `let` that replaced a list of records which the def's classes, or the multiclass that
// holds the def, had filled; or a `let` of a range of bits, in a def or a class, that replaced
// some bits of a variable.
typedef struct Override {
  const Record *record;
  const char *field;
  const Value *discarded;
  Loc let_loc;
  const Value *replacement; // For bits: the whole field afterwards. NULL for a list.
} Override;

typedef Vec(Override) OverrideVec;
OverrideVec records_overrides(const Records *records);

const Records *record_owner(const Record *record);

// Whether `record` derives from a class. Both may be NULL, which gives false. In a hot loop, look
// the class up once and use `record_derives`.
bool record_derives(const Record *record, const Record *base);
bool record_is(const Record *record, const char *class_name);
// Every class that the record derives from, each after its own bases.
RecordList record_classes(const Record *record);
// The classes that the record names itself. Needs RECORDS_TYPES.
RecordList record_direct_classes(const Record *record);

typedef struct Field {
  const char *name;
  const Type *type; // NULL without RECORDS_TYPES.
  Loc loc;          // Where it was declared, if known.
  bool may_be_open; // Declared with the `field` keyword.
} Field;

// Field `index` has the value `record->fields[index]`. A record's fields are one array, so the
// difference of two of their pointers is that of their indices.
uint32_t record_field_count(const Record *record);
const Field *record_field_at(const Record *record, uint32_t index);

// Looking a field up by its name costs one small hash. These give NULL if there is no such field.
const Field *record_field(const Record *record, const char *name);
const Value *record_find(const Record *record, const char *name);

// These stop with a located error if the field is missing, unset or of another type.
const Value *record_value(const Record *record, const char *name); // May be unset.
bool record_bool(const Record *record, const char *name);
int64_t record_int(const Record *record, const char *name);
const char *record_text(const Record *record, const char *name);
const Record *record_def(const Record *record, const char *name);
const Dag *record_dag(const Record *record, const char *name);
const Value *record_bits(const Record *record, const char *name);
const List *record_list(const Record *record, const char *name);
RecordList record_defs(const Record *record, const char *name);
IntVec record_ints(Arena *arena, const Record *record, const char *name);
TextVec record_texts(Arena *arena, const Record *record, const char *name);

// These allow an unset field, and give NULL or -1 for it.
const Record *record_optional_def(const Record *record, const char *name);
const char *record_optional_text(const Record *record, const char *name); // May also be missing.
int record_optional_bool(const Record *record, const char *name);

static inline Loc record_loc(const Record *record) {
  return record && record->locs ? record->locs->loc : NO_LOC;
}

// The place of the statement at the top level that made a def: its outermost defm, if it has one.
static inline Loc record_outermost_loc(const Record *record) {
  const LocChain *link = record->locs;
  while (link && link->next)
    link = link->next;
  return link ? link->loc : NO_LOC;
}

// Diagnostics at a record, with a note at each defm that instantiated it.
void record_error(const Record *record, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void record_fatal(const Record *record, const char *format, ...) PRINTF_LIKE(2, 3);
void record_warning(const char *name, const Record *record, const char *format, ...)
    PRINTF_LIKE(3, 4);
void record_note(const Record *record, const char *format, ...) PRINTF_LIKE(2, 3);

// Orders for sorting arrays of `const Record *`.
bool record_less_by_name(const void *a, const void *b, void *unused); // `text_compare_numeric`.
bool record_less_by_id(const void *a, const void *b, void *unused);
// Bytewise, by the text of the field whose name is the sort's context.
static inline bool record_less_by_text(const void *a, const void *b, void *field) {
  return strcmp(record_text(*(const Record *const *)a, field),
                record_text(*(const Record *const *)b, field)) < 0;
}

// Sorts by name, as `record_less_by_name` does or else bytewise, but several times as fast.
void record_sort_by_name(const Record **records, uint32_t count, bool numeric);

// A copy of a list that the caller may sort or extend.
RecordVec record_list_copy(Arena *arena, RecordList list);
// The position of a record in a list, or -1.
int record_list_find(RecordList list, const Record *record);

#define record_list_of(vec) ((RecordList){(vec).items, (vec).count})
