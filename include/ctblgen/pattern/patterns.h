// The patterns that an instruction selector must match: those of instructions and of Pat defs, one
// for each alternative of their fragments, each order of their operands and each hardware mode.
#pragma once

#include "ctblgen/pattern/def_order.h"
#include "ctblgen/pattern/flags.h"
#include "ctblgen/pattern/tree.h"

// What all the patterns that come from one def share.
typedef struct PatternOrigin {
  const Record *record;        // The Instruction or Pattern.
  const PatternNode *result;   // What to emit.
  RecordList implicit_results; // The physical registers that an instruction's pattern sets.
  // Result i of the pattern is result `result_order[i]` of the instruction, for i below
  // `result_order_count`; the others keep their places. Not for a pattern that `is_by_mode`.
  const uint32_t *result_order;
  uint32_t result_order_count;
  int added_complexity;
  uint32_t cost, code_size;   // Of the result; see RankedPattern.
  const List *predicate_list; // Its `Predicates` as written.
  bool is_instruction;
} PatternOrigin;

typedef struct Pattern {
  const PatternOrigin *origin;
  const PatternNode *source; // What to match. Read the types of both trees in `mode`.
  RecordList predicates;     // Sorted by name, each once.
  // The C++ condition of its predicates and its mode, or "". Equal texts are equal pointers.
  const char *condition;
  const char *mode_condition; // The part of that which tests the mode, likewise.
  int complexity;             // The size of the source plus AddedComplexity; larger is tried first.
  // Of patterns that are otherwise equal, the lower is tried first. The alternatives of one def
  // may have the same, and then keep the order of the list. See `patterns_know_order`.
  uint32_t order;
  uint8_t mode;    // DEFAULT_MODE unless it `is_by_mode`.
  bool is_by_mode; // It is one mode's copy of a pattern whose types depend on the mode.
  bool is_variant; // It commutes or reassociates what was written.
} Pattern;

// Patterns that are visited in another order than they were made in are far apart in memory, and
// each is a chain of pointers. A loop over them calls this for the pattern `distance` ahead, for
// each distance from 1 to PATTERN_LOOK_AHEAD, to have one more link fetched each time.
enum { PATTERN_LOOK_AHEAD = 5 };

static ALWAYS_INLINE void pattern_look_ahead(const Pattern *pattern, uint32_t distance) {
  if (distance == 5) {
    __builtin_prefetch(pattern);
  } else if (distance == 4) {
    __builtin_prefetch(pattern->origin);
    tree_prefetch(pattern->source);
  } else if (distance == 3) {
    tree_prefetch(pattern->origin->result);
  } else if (distance == 2) {
    __builtin_prefetch(pattern->origin->result->symbol);
    __builtin_prefetch(&pattern->origin->result->symbol->text.length);
  } else if (pattern->origin->result->symbol->kind == SYMBOL_INSTRUCTION) {
    __builtin_prefetch(pattern->origin->result->symbol->form);
  }
}

typedef enum DropReason {
  DROP_IMPOSSIBLE_TYPE, // Some node can have no type, or no mode gives every node one.
  DROP_CONSTANT_FIRST,  // A commutative operator has its constant on the left.
} DropReason;

// An alternative of a def that yields no pattern.
typedef struct DroppedPattern {
  const Record *record;
  const PatternNode *source; // For `tree_describe` only: its types may be missing.
  DropReason reason;
  bool is_whole; // No other alternative of the def yields a pattern either.
} DroppedPattern;

typedef struct PatternContext PatternContext;

typedef struct Patterns {
  Vec(Pattern) all; // In llvm-tblgen's order, before any ranking.
  Vec(DroppedPattern) dropped;
  const InferredFlags *flags;
  const DefOrder *def_order;
  const PatternSymbol *imm, *build_vector,
      *splat_vector;       // SDNodes that matchers test for; may be NULL.
  PatternContext *context; // Private.
} Patterns;

const Patterns *target_patterns(Target *target);

// What a def stands for in a pattern. Stops if it is malformed. `arena` must last as long as
// `patterns` is used, since other callers share the answer.
const PatternSymbol *patterns_symbol(const Patterns *patterns, Arena *arena, const Record *def);

// Whether comparing the `order` of two patterns gives what llvm-tblgen would. It may not if the
// records lack RECORDS_ORDER.
bool patterns_know_order(const Patterns *patterns, const Pattern *a, const Pattern *b);

// Tells which types a matcher must test, and which follow from what it has tested already. It keeps
// a twin of the pattern's source that knows only the latter. Any thread may use one.
typedef struct TypeProbe TypeProbe;

TypeProbe *type_probe_start(Arena *scratch, const Patterns *patterns, const Pattern *pattern);
// The root of the twin. Walk its `children` alongside the source's.
PatternNode *type_probe_root(const TypeProbe *probe);
// Whether a result of `node` needs a test. If so, `twin` learns its type and all that follows.
bool type_probe_learn(TypeProbe *probe, PatternNode *twin, const PatternNode *node,
                      uint32_t result);
