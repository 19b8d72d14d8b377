// The C++ around a GlobalISel match table: the members of a class that derives from
// GIMatchTableExecutor. Call these once all rules have been added. Each `section` is the macro that
// an #ifdef tests.
#pragma once

#include "ctblgen/gen/match_table.h"

void emit_gi_predicate_bitset(Out *out, const GiTable *table, const char *section);
// `more` is further declarations, or "".
void emit_gi_temporaries_decl(Out *out, const GiTable *table, const char *section,
                              const char *more);
void emit_gi_temporaries_init(Out *out, const GiTable *table, const char *section);
void emit_gi_predicates_decl(Out *out, const GiTable *table, const char *section);
void emit_gi_predicates_init(Out *out, const char *section);

// The section of definitions is, in order:
//   emit_gi_impl_begin, emit_gi_predicates, the caller's testSimplePredicate, emit_gi_renderers,
//   the caller's entry point and runCustomAction, and emit_gi_impl_end.

// The types, the features and the defs of class GIComplexOperandMatcher. A table that `needs_type`
// lists s1 if it has no other.
void emit_gi_impl_begin(Out *out, const GiTable *table, const char *section,
                        RecordList complex_matchers, bool needs_type);

// What a C++ predicate is given.
typedef enum GiSubject {
  GI_SUBJECT_INSN,    // GICXXPred_MI_Predicate_NAME
  GI_SUBJECT_OPERAND, // GICXXPred_MO_Predicate_NAME; left out in releases that lack it.
  GI_SUBJECT_I64,
  GI_SUBJECT_APFLOAT,
  GI_SUBJECT_APINT,
  GI_SUBJECT_COUNT
} GiSubject;

// The part of an enumerator that names its subject, such as "MI".
const char *gi_subject_tag(GiSubject subject);

typedef struct GiPredicate {
  const char *name, *code;
} GiPredicate;

typedef Vec(GiPredicate) GiPredicateVec;

// A zeroed one has no predicates and no comment.
typedef struct GiPredicates {
  struct {
    GiPredicateVec all;
    const char *declarations; // Lines that open the function, without the last line end; or NULL.
  } of[GI_SUBJECT_COUNT];
  const char *comment; // What to write above each function, or NULL.
} GiPredicates;

void emit_gi_predicates(Out *out, const GiTable *table, const GiPredicates *predicates);
// Writes C++ with four more spaces after each line end.
void emit_gi_indented_code(Out *out, const char *code);
void emit_gi_renderers(Out *out, const GiTable *table, TextVec functions);
// Arranges the rules if need be, and writes getMatchTable().
void emit_gi_impl_end(Out *out, GiTable *table, const char *section);
