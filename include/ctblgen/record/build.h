// Making values and records. Only readers use this, from one thread, before the records are frozen.
#pragma once

#include "ctblgen/record/record.h"

// The records live in `arena`, and their places in `sources`.
Records *records_create(Arena *arena, Sources *sources);
// Ends the building, and says what the records know.
void records_freeze(Records *records, RecordFacts facts);

// Returns the unique copy of a text.
const char *make_text(Records *records, const char *bytes, size_t length);

const Value *make_unset(Records *records);
const Value *make_bit(Records *records, bool bit);
const Value *make_int(Records *records, int64_t number);
const Value *make_string(Records *records, const char *bytes, size_t length);
// `element` may be NULL if the type is not known.
const Value *make_list(Records *records, const Type *element, const Value *const *items,
                       uint32_t count);
// `name` and the names of the arguments are unique texts or NULL.
const Value *make_dag(Records *records, const Value *op, const char *name, const DagArg *arguments,
                      uint32_t count);
// `name` is a unique text, and `type` may be NULL.
const Value *make_variable(Records *records, const char *name, const Type *type);
const Value *make_bit_of(Records *records, const Value *source, uint32_t index);
// An unevaluated expression of which only the printed form, a unique text, is known.
const Value *make_opaque(Records *records, const char *printed);

// Finds or adds the def or class with a name, which is a unique text. A new one has the next id, no
// layout and no place, so a def can be referred to before it is filled in. Ids may be permuted
// until the records are frozen.
Record *make_def(Records *records, const char *name);
Record *make_class(Records *records, const char *name);

// The shared layout of records with these classes and fields. Only the fields' names, which are
// unique texts, and `may_be_open` are used.
const Layout *make_plain_layout(Records *records, RecordList classes, const Field *fields,
                                uint32_t count);
