// What a query is about: the subtarget that --cpu and --mattr describe, and the types of --type.
#pragma once

#include "cpu_option.h"

#include "ctblgen/explain/answer.h"
#include "ctblgen/pattern/patterns.h"
#include "ctblgen/target/predicate_logic.h"

#define SUBJECT_OPTIONS                                                                            \
  CPU_OPTION, {"mattr", OPTION_TEXT, "", "Features to add or take away, as in +a,-b"}
#define TYPE_OPTION {"type", OPTION_TEXT, "", "The value types that are meant, as in i32,f64"}

typedef struct Subject {
  const Job *job;
  const Processor *processor; // NULL without --cpu.
  bool is_chosen;             // There is --cpu or --mattr. If not, any predicate may hold.
  uint64_t modes;             // The hardware modes that it may be in, as a mask.
  const uint64_t *types;      // The set of Mvts that --type names, or NULL for all.
  // The rest is private.
  PredicateLogic *logic;
  uint64_t *has, *lacks; // Sets of features.
  Map truths[2];         // From a predicate to its Truth, for the selector and for the assembler.
} Subject;

// The generator must have SUBJECT_OPTIONS.
Subject *subject_create(const Job *job);
// Reads --type, which the generator must have.
void subject_choose_types(Subject *subject);
bool subject_wants_type(const Subject *subject, Mvt type);

// Whether all of some predicates hold. The assembler and the disassembler ignore those that are
// only for the selector.
Truth subject_allows(Subject *subject, RecordList predicates, bool for_assembler);
// The modes of `Subject.modes` in which a pattern applies.
uint64_t subject_pattern_modes(const Subject *subject, const Pattern *pattern);
// Whether its predicates hold; TRUTH_NO also if it is for another mode.
Truth subject_allows_pattern(Subject *subject, const Pattern *pattern);

// " on CPU with FEATURES", for a heading.
void explain_subject(Answer *answer, const Subject *subject);
// A line for each predicate, with its code, which says so if it does not hold. `wording` is that of
// its name.
void explain_predicates(Answer *answer, Subject *subject, RecordList predicates,
                        const char *wording);

// The instruction with a name. If there is none, reports an error and gives NULL.
const Instruction *instruction_named(const Job *job, const char *name);
// Whether the result of a pattern has an instruction anywhere in it.
bool result_emits(const PatternNode *result, const Record *instruction);
