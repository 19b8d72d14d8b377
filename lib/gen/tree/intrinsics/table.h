// Every intrinsic, in the order of their IDs, for -gen-intrinsic-enums and -gen-intrinsic-impl.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/template.h"
#include "ctblgen/target/intrinsics.h"

// A run of intrinsics that have one TargetPrefix.
typedef struct IntrinsicSet {
  const char *prefix;
  uint32_t first, count;
} IntrinsicSet;

typedef struct IntrinsicTable {
  // Only their names, `is_overloaded` and `traits` are read. Those with the same properties share
  // their traits.
  Vec(Intrinsic *) all;
  Vec(IntrinsicSet) sets; // The first has the target-independent ones, and may be empty.
} IntrinsicTable;

const IntrinsicTable *intrinsic_table(Target *target);

// The enumerator of Intrinsic::ID.
static inline const char *intrinsic_enumerator(const Intrinsic *intrinsic) {
  return intrinsic->record->name + strlen("int_");
}

// Writes the banner, and returns a template with the keys that the parts of both files use.
Template emit_intrinsic_banner(const Job *job);
// The section GET_INTRINSIC_ATTRIBUTES.
void emit_intrinsic_attributes(const Job *job, const IntrinsicTable *table);
// The function that finds an intrinsic by its builtin. `compiler` is "Clang" or "MS".
void emit_intrinsic_builtins(const Job *job, const IntrinsicTable *table, const char *compiler);
