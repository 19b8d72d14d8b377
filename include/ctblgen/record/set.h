// Set expressions: dags such as (sub (sequence "R%u", 0, 31), SP) that stand for ordered sets of
// records. The operators add, sub, and, shl, trunc, rotl, rotr, decimate, interleave and sequence
// are built in. A `Sets` belongs to one thread at a time.
#pragma once

#include "ctblgen/record/record.h"

typedef struct Sets Sets;

// A hook appends records to `result` with `sets_arena(sets)`; repeats are dropped afterwards.
// Errors are reported at `owner`, the record that holds the expression.
typedef void SetOperator(Sets *sets, const Dag *expression, const Record *owner, RecordVec *result,
                         void *context);
typedef void SetExpander(Sets *sets, const Record *def, RecordVec *result, void *context);

Sets *sets_create(Arena *arena, const Records *records);
// Makes an evaluator with the hooks of `base` and the sets that it has expanded. `base` is only
// read, so each thread can have its own evaluator over a finished one.
Sets *sets_extend(Arena *arena, const Sets *base);
Arena *sets_arena(const Sets *sets);

void sets_add_operator(Sets *sets, const char *name, SetOperator *apply, void *context);
// The `add` operator, for use under another name.
SetOperator sets_union;

// Makes each def of a class stand for a set: that of one of its fields, or what a hook gives.
void sets_expand_field(Sets *sets, const char *class_name, const char *field);
void sets_expand_class(Sets *sets, const char *class_name, SetExpander *expand, void *context);

// The members of a dag, a list or a def, without repeats. Stops at a malformed expression.
RecordList sets_evaluate(Sets *sets, const Value *expression, const Record *owner);
// The set that a def stands for, worked out once; just the def if its class has no expander. Within
// its own definition a set is empty.
RecordList sets_expand(Sets *sets, const Record *def);
