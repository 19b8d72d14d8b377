// The process's supply of memory for arenas. It is carved from huge pages, because on a small
// description ordinary page faults would cost more than all the work.
#pragma once

#include "ctblgen/support/base.h"

enum { PAGES_UNIT = 32 << 10 };

// `size` is a multiple of 4096 and at least PAGES_UNIT.
void *pages_take(size_t size);
void pages_give_back(void *memory, size_t size);
// A process that lives for hours sets this before it allocates anything. Each block is then mapped
// by itself and goes back to the system, where spare blocks of ever new sizes would pile up. Only a
// child that it has forked may clear it again.
void pages_map_singly(bool singly);
// Ends the process if an allocation failed.
void *pages_check(void *memory);
