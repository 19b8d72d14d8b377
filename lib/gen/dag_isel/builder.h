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

// A slot that a later step reads because of what it holds, rather than by a name.
typedef struct Held {
  const PatternNode *node;
  uint32_t slot;
  RecordReason reason; // CHAIN, REGISTER or COMPLEX.
} Held;

typedef struct Builder {
  Target *target;
  const Patterns *patterns;
  const ValueTypes *types;
  const Pattern *pattern;
  Arena *arena, *scratch;
  TypeProbe *probe;
  Vec(Step) steps;
  Bindings names;    // Of the nodes that have been recorded.
  Bindings selected; // Of the operands that ComplexPatterns have produced.
  Vec(Held) held;
  uint32_t next_slot;
  uint32_t source_properties; // The NodeProperty masks of the whole source.
} Builder;

// Stops with an error at the pattern, whose message quotes a node between two texts.
_Noreturn void builder_fail(const Builder *builder, const char *before, const PatternNode *node,
                            const char *after);
_Noreturn void builder_fail_too_many(const Builder *builder, const char *what, uint32_t limit);

// Stops with an error unless a number of `what` fits in one byte of the table.
static inline uint8_t builder_byte(const Builder *builder, uint32_t number, const char *what) {
  if (UNLIKELY(number > UINT8_MAX))
    builder_fail_too_many(builder, what, UINT8_MAX);
  return (uint8_t)number;
}

// Takes `count` slots and returns the first.
static inline uint16_t take_slots(Builder *builder, uint32_t count) {
  uint32_t first = builder->next_slot;
  if (UNLIKELY(count > UINT16_MAX - first))
    builder_fail_too_many(builder, "values", UINT16_MAX);
  builder->next_slot += count;
  return (uint16_t)first;
}

// Adds a step and takes the slots that its kind always fills. Returns the step's first slot.
static ALWAYS_INLINE uint16_t add_step(Builder *builder, Step step) {
  static const uint8_t slots_filled[] = {
#define STEP(kind, name, role, slots) slots,
#include "steps.def"
  };
  step.slot = take_slots(builder, slots_filled[step.kind]);
  vec_push(builder->scratch, &builder->steps, step);
  return step.slot;
}

// Returns NULL if the name is not bound.
static inline const Binding *find_binding(const Bindings *bindings, const char *name,
                                          uint32_t scope) {
  for (uint32_t i = bindings->count; i--;)
    if (bindings->items[i].name == name && bindings->items[i].scope == scope)
      return &bindings->items[i];
  return NULL;
}

// The slot of a name that the source must have bound.
uint32_t builder_slot_of(const Builder *builder, const char *name, uint32_t scope);
// Makes a list of some slots, with room for some types after them.
StepList *builder_make_list(const Builder *builder, const uint32_t *slots, uint32_t slot_count,
                            uint32_t type_count);

void builder_add_source(Builder *builder);
void builder_add_result(Builder *builder);
