// The order in which Instruction and Pattern defs were created, which breaks ties between patterns.
// Records from a saved dump do not have it, so they get the likeliest order.
#pragma once

#include "ctblgen/target/target.h"

typedef struct DefOrder DefOrder;

const DefOrder *target_def_order(Target *target);

// Lower for the def that came first, wherever `def_order_is_known`. Below `records_id_limit`.
uint32_t def_order_rank(const DefOrder *order, const Record *def);
// Whether the records prove which of two defs came first.
bool def_order_is_known(const DefOrder *order, const Record *a, const Record *b);
