// What Predicate defs say about each other. A CondString is read as &&, || and ! over tests, where
// a getter such as `Subtarget->hasMul()` stands for the feature that sets it, and features imply
// others. Any other C++ is opaque. Each question is answered "yes" only when that is certain.
#pragma once

#include "ctblgen/target/target.h"

// Remembers what it has read. It belongs to one thread.
typedef struct PredicateLogic PredicateLogic;

PredicateLogic *logic_create(Target *target, Arena *arena);

// Whether all of `wanted` hold wherever all of `given` do.
bool logic_implies(PredicateLogic *logic, RecordList given, RecordList wanted);
// Whether the two lists never hold together.
bool logic_excludes(PredicateLogic *logic, RecordList a, RecordList b);
// Whether `given` can hold on a subtarget that lacks something which `needed` asks it to have.
// What `needed` asks it not to have is taken as a preference between instructions, and a feature
// that all of several processors have along with those given is taken for granted.
bool logic_may_lack(PredicateLogic *logic, RecordList given, const Record *needed);
