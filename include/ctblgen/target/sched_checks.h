// The mistakes in scheduling data that fail every output which numbers scheduling classes, even one
// that does not print the faulty part.
#pragma once

#include "ctblgen/target/target.h"

// Reports them, once in a run, and stops if there are any.
void sched_check(Target *target);
