// The operators, by family. fold.c has the table that leads to them.
#pragma once

#include "draft.h"

// fold_number.c.
Fold fold_arithmetic, fold_shift, fold_not, fold_logtwo, fold_compare;
// Compares two numbers, two strings or two records; for records only equality means anything.
bool values_compare(const Value *a, const Value *b, int *order);

// fold_text.c.
Fold fold_strconcat, fold_interleave, fold_subst, fold_substr, fold_find, fold_match, fold_case,
    fold_repr, fold_instances;

// fold_list.c.
Fold fold_size, fold_head, fold_element, fold_slice, fold_listconcat, fold_listsplat,
    fold_listremove, fold_listflatten, fold_range, fold_foreach, fold_filter, fold_sort, fold_foldl;

// fold_dag.c.
Fold fold_dag, fold_con, fold_getdagop, fold_setdagop, fold_dag_argument;
