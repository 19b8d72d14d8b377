// The mistakes in scheduling data that fail every output which numbers scheduling classes, even one
// that does not print the faulty part.
#pragma once

#include "ctblgen/target/target.h"

// Reports them, once in a run, and stops if there are any.
void sched_check(Target *target);

// Likewise for a unit or a bypass that an InstrItinData uses and its itineraries do not list. That
// fails only the outputs that read the itineraries.
void itineraries_check(Target *target);
