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

// Ordered so that "and" is the least of two truths, and "or" the greatest.
typedef enum Truth { TRUTH_NO, TRUTH_UNSURE, TRUTH_YES } Truth;

// The features, such as X86's Is64Bit, that no processor has, so that C++ must set them.
const uint64_t *logic_mode_features(const PredicateLogic *logic);
// Whether a predicate holds on a subtarget that has one set of features and lacks another. Its
// AssemblerCondDag decides for the assembler, and wherever its CondString is not understood.
Truth logic_decide(PredicateLogic *logic, const uint64_t *has, const uint64_t *lacks,
                   const Record *predicate, bool for_assembler);
