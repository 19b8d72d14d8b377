// A factored matcher as a table of bytes. callees.c numbers the C++ that its steps call. steps.c
// lists the entries of each kind of step and table.c those of a branch, to a StepWriter, which
// first measures and then prints them. notes.c has the comments, and functions.c the C++.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/gen/step_writer.h"
#include "ctblgen/target/register_classes.h"
#include "matcher.h"

// Fragments whose predicates have the same code, and so share a case.
typedef struct PredicateCase {
  const char *code;
  Vec(const Fragment *) fragments; // Sorted by name.
} PredicateCase;

typedef Vec(PredicateCase) PredicateCases;

typedef struct MatcherTable {
  const Job *job;
  const Release *release;
  const ValueTypes *types;
  const DeclaredClasses *classes;
  StepStyle style;
  uint32_t margin_width; // The columns before a line's indentation, if the table has comments.
  bool has_coverage;
  Matcher root;
  // These map what steps refer to onto numbers, and list it in the order of the numbers.
  Map conditions; // Keys are texts.
  Map complexes;  // Keys are ComplexPatterns.
  Map transforms; // Keys are PatternSymbols.
  Map predicates; // From a Fragment to its position in one of `cases`; in no particular order.
  PredicateCases cases[2];   // Those that do not use operands, and those that do.
  Table covered;             // From the text of a pattern to its def, by coverage index.
  Map coverage_indices;      // From a Pattern to its position in `covered`.
  Vec(const Step *) endings; // The COMPLETE and MORPH steps, in the order of the table.
  uint32_t histogram[STEP_KIND_COUNT];
} MatcherTable;

static inline const void *entry_pointer(const MapEntry *entry) {
  return (const void *)(uintptr_t)entry->key; // NOLINT(performance-no-int-to-ptr)
}

static inline uint32_t number_in(const Map *map, const void *key) {
  return (uint32_t)map_find(map, map_key(key))->value.number;
}

// Whether a register's enum value takes two bytes.
static inline bool is_wide_register(const Register *reg) {
  return reg && reg->index >= UINT8_MAX;
}

// The C++ class of the node that an SDNodeXForm receives.
static inline const char *transform_class(const PatternSymbol *transform) {
  return record_text(record_def(transform->record, "Opcode"), "SDClass");
}

// callees.c

// Fills in the numbers and the histogram of a table that has its root. Stops if one does not fit.
void matcher_number_callees(MatcherTable *table);

// steps.c

// Such as "OPC_CheckType".
const char *matcher_opcode_name(StepKind kind);
// These list entries to the writer. None of them ends the line.
void matcher_describe_step(StepWriter *writer, const MatcherTable *table, const Step *step);
void matcher_describe_vbr(StepWriter *writer, const MatcherTable *table, uint64_t value);
void matcher_describe_type(StepWriter *writer, const MatcherTable *table, Mvt type);
// Starts a further line of a step, whose offset is left blank.
void matcher_continue_line(StepWriter *writer, const MatcherTable *table, uint32_t extra_indent);
// The C++ name of the register class or subregister index that EMIT_ENUMERATOR emits.
void matcher_emit_enumerator(Out *out, const MatcherTable *table, const Step *step);

// notes.c

// The comment that follows a step's entries.
void matcher_emit_note(StepWriter *writer, const MatcherTable *table, const Step *step);
// A name within a comment, which --stable strips of the numbers of anonymous records.
void matcher_emit_noted_name(Out *out, const MatcherTable *table, const char *name);

// table.c

// Sets the size of every matcher.
void matcher_measure(MatcherTable *table);
// Writes the lines of the table's initializer.
void matcher_emit(Out *out, const MatcherTable *table);

// predicates.c

// The body of the case that tests a fragment's predicate. Stops if its fields contradict each
// other.
const char *matcher_predicate_code(Arena *arena, const Release *release, const Fragment *fragment);

// functions.c

// Writes the start of a member function of the selector, up to its body, and the end.
void matcher_function_begin(Out *out, const char *type, const char *declarator, bool overrides);
void matcher_function_end(Out *out);
// Writes the functions that test predicates, run transforms and tell about coverage.
void matcher_emit_functions(Out *out, const MatcherTable *table);
