// What the two halves of translating a pattern share: match.c tests the source and records its
// nodes in slots, and result.c builds the result from the slots.
#pragma once

#include "matcher.h"

// A name of the source, and the slot that holds its node.
typedef struct Binding {
  const char *name;
  uint32_t scope; // 0, or that of a predicate which knows the node by this name.
  uint32_t slot;
} Binding;

typedef Vec(Binding) Bindings;

// A node that was recorded for a later step.
typedef struct Recorded {
  const PatternNode *node;
  uint32_t slot;
} Recorded;

typedef struct Builder {
  Target *target;
  const Patterns *patterns;
  const ValueTypes *types;
  const Pattern *pattern;
  Arena *arena, *scratch;
  TypeProbe *probe;
  Vec(Step) steps;
  Bindings names;                // Of the nodes that have been recorded.
  Bindings selected;             // Of the operands that ComplexPatterns have produced.
  Vec(Recorded) complex_inputs;  // To be tested once the rest of the source has matched.
  Vec(Recorded) register_inputs; // Physical registers, which the result must copy into.
  IndexVec chains;               // The slots of the nodes that have chains.
  uint32_t next_slot;
} Builder;

static ALWAYS_INLINE void add_step(Builder *builder, Step step) {
  vec_push(builder->scratch, &builder->steps, step);
}

// Returns NULL if the name is not bound.
static inline Binding *find_binding(const Bindings *bindings, const char *name, uint32_t scope) {
  for (uint32_t i = bindings->count; i--;)
    if (bindings->items[i].name == name && bindings->items[i].scope == scope)
      return &bindings->items[i];
  return NULL;
}

// Stops with an error at the pattern, whose message quotes a node between two texts.
_Noreturn void builder_fail(const Builder *builder, const char *before, const PatternNode *node,
                            const char *after);
// Stops with an error unless a number of `what` fits in one byte of the table.
uint8_t builder_byte(const Builder *builder, uint32_t number, const char *what);
// Takes `count` slots and returns the first.
uint16_t builder_take_slots(Builder *builder, uint32_t count);
// The slot of a name that the source must have bound.
uint32_t builder_slot_of(const Builder *builder, const char *name, uint32_t scope);
// Makes a list of some slots, followed by some types.
StepList *builder_make_list(const Builder *builder, const uint32_t *slots, uint32_t slot_count,
                            const uint32_t *types, uint32_t type_count);

void builder_add_source(Builder *builder);
void builder_add_result(Builder *builder);
