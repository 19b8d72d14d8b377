// The patterns as written, typed and checked. This much is all that instruction flags need.
#pragma once

#include "context.h"

// One alternative of a def's source.
typedef struct Alternative {
  PatternNode *tree;
  uint64_t modes;           // Those that its types and its result's list, as a mask.
  uint64_t viable_modes;    // Those of them in which every node has a type.
  InstructionFlags effects; // What it says of MAY_LOAD, MAY_STORE, HAS_SIDE_EFFECTS and BITCAST.
  uint32_t properties;      // Those of all its SDNodes; COMMUTATIVE for such an intrinsic too.
  int size;                 // Its complexity without AddedComplexity.
  bool has_intrinsic;
} Alternative;

// Each use of a fragment with PredicateCodeUsesOperands has a scope: the 7 of `$pred:7:x` in a
// selector's comments. llvm-tblgen counts them through the whole description, and meets each def
// twice: once to find its inputs and once to inline it.
enum { PASS_INPUTS, PASS_INLINE, PASS_COUNT };

// An Instruction that has a pattern, or a Pattern.
typedef struct CompiledDef {
  PatternOrigin origin;
  Vec(Alternative) alternatives;
  Vec(DroppedPattern) dropped;
  const Instruction *only_instruction; // If the result has exactly one.
  bool emits_instruction;              // It has at least one.
  uint32_t scopes_before[PASS_COUNT];
  uint32_t scope_count[PASS_COUNT];
} CompiledDef;

typedef struct Compiled {
  PatternContext *context;
  // The instructions in the order of creation, then the Pats by name.
  Vec(CompiledDef) defs;
  const InferredFlags *flags;
} Compiled;

const Compiled *target_compiled_patterns(Target *target);

// Whether a commutative node has a constant before an operand that is not one. The DAG never does.
bool node_has_constant_first(const PatternNode *node);

static inline bool is_commutative(const PatternSymbol *symbol) {
  return symbol->intrinsic ? symbol->intrinsic->is_commutative
                           : (symbol->properties & SDNP_COMMUTATIVE) != 0;
}

// Checks the flags that instructions state against their patterns, and infers the others.
// `is_complete` is false if some pattern had an error.
const InferredFlags *infer_flags(Arena *arena, const Compiled *compiled, bool is_complete);
