// What the generators that need no Target share.
#pragma once

#include "ctblgen/gen/generator.h"

// The defs of a class, sorted by name. Stops if there is no such class, which means that the input
// is not meant for the action.
RecordList tree_defs(const Job *job, const char *class_name);
// Sorts defs into the order of their definition. Stops if the records do not know it.
void tree_sort_by_definition(const Job *job, RecordVec *defs);
