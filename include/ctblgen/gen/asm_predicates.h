// Predicates as generated code: their conditions, the bits that number the assembler's predicates,
// and the distinct lists of them that instructions require.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/map.h"
#include "ctblgen/target/asm_conditions.h"

// Writes "FB[Target::A] && (FB[Target::B] || !FB[Target::C])" from those predicates that apply to
// the assembler, or "false" if there are none.
void emit_asm_predicate_check(Out *out, const char *target_name, RecordList predicates);

// Writes "Bits[Target::A] && ..." from every predicate that has an AssemblerCondDag, whether it is
// for the assembler or not. Returns false if none has.
bool emit_condition_dags(Out *out, const char *target_name, RecordList predicates);

// An assembler predicate that is not always true.
typedef struct AsmPredicate {
  const Record *record;
  const char *name; // The record's, unless it is anonymous and the output must be stable.
  uint32_t bit;     // Its position in `AsmPredicates.by_name`.
} AsmPredicate;

// The assembler predicates among a def's Predicates, in their order there.
typedef struct Requirement {
  Vec(const AsmPredicate *) predicates;
  const char *name; // Their names joined by underscores, or "None".
} Requirement;

// One job's view of the assembler predicates.
typedef struct AsmPredicates {
  Job *job;
  Vec(AsmPredicate) by_name;
  Vec(const AsmPredicate *) by_creation; // Exact if the records have RECORDS_ORDER.
  Map of_record;                         // From a record to its AsmPredicate.
  Map of_list;                           // From the value of a Predicates field to its Requirement.
  Table of_members;                      // From an array of predicates to their Requirement.
  Vec(const Requirement *) requirements; // Each distinct one so far, the empty one too if it was.
} AsmPredicates;

AsmPredicates *asm_predicates_create(Job *job);
// Returns NULL for a predicate that has no bit.
const AsmPredicate *asm_predicates_find(const AsmPredicates *all, const Record *predicate);
// The requirement of a def with a Predicates field, which joins `requirements` if it is new.
const Requirement *asm_predicates_require(AsmPredicates *all, const Record *def);

// "enum SubtargetFeatureBits", with the comment before it and a blank line after.
void emit_predicate_bits(Out *out, const AsmPredicates *all);
// "static const char *SubtargetFeatureNames[]" and a blank line.
void emit_predicate_names(Out *out, const AsmPredicates *all);
// A function from feature bits to predicate bits, and a blank line. `signature` is its text up to
// the brace: "FeatureBitset computeAvailableFeatures(const FeatureBitset &FB)".
void emit_predicate_function(Out *out, const AsmPredicates *all, const char *signature);
// An enum of `type` with PREFIX_None and PREFIX_name for each requirement so far, a blank line, and
// the array FeatureBitsets that it indexes, all indented by `indent`.
void emit_requirements(Out *out, const AsmPredicates *all, const char *type, const char *prefix,
                       unsigned indent);
