// The automaton of a packetizer, or of a GenericAutomaton. A usage is a set of units that some
// packet takes: a state of the NFA. A state of the DFA is the set of usages that the instructions
// so far could have, since their units are not yet decided.
#pragma once

#include "ctblgen/target/packets.h"

// An automaton with more usages or states than this is refused, and so is one whose transitions
// have more steps in all.
enum { MAX_AUTOMATON_STATES = 200000, MAX_AUTOMATON_STEPS = 20000000 };

// A way from one usage to another, by their positions.
typedef struct UsageStep {
  uint32_t from, to;
} UsageStep;

typedef struct AutomatonTransition {
  uint32_t from, action, to;
  uint32_t step_count;
  const uint32_t *steps; // The ways in which it can happen, as rising positions in `steps`.
} AutomatonTransition;

typedef struct AutomatonState {
  const uint32_t *usages; // In rising order.
  uint32_t count;
} AutomatonState;

typedef struct Automaton {
  Vec(uint64_t) usages;                 // In rising order, so the empty one is first.
  Vec(UsageStep) steps;                 // Sorted by `from`, then by `to`.
  uint32_t assignment_count;            // Of ways to give an action units, over all usages.
  Vec(AutomatonState) states;           // State 0 is the empty packet.
  Vec(AutomatonTransition) transitions; // Sorted by `from`, then by action.
} Automaton;

typedef struct AutomatonBuilder AutomatonBuilder;

// What defines an automaton. Its actions are numbered from 1, and it starts with the usage 0.
typedef struct AutomatonRules {
  uint32_t last_action;
  // Calls `automaton_reach` for each step from a usage, in rising order of action.
  void (*leave)(void *context, AutomatonBuilder *builder, uint64_t usage);
  // Reports that there are too many states, or else too many steps. `blame` has, by action, how
  // many states it led to.
  void (*refuse)(void *context, bool has_many_states, uint32_t *blame);
  void *context;
} AutomatonRules;

const Automaton *automaton_build(Arena *arena, const AutomatonRules *rules);
// Adds a step to `usage` that an action can take in `ways` ways.
void automaton_reach(AutomatonBuilder *builder, uint32_t action, uint64_t usage, uint64_t ways);
// Counts work that `leave` does on its own towards the limits.
void automaton_check_size(AutomatonBuilder *builder, uint32_t action, size_t states,
                          uint32_t new_steps);

const Automaton *packetizer_automaton(Target *target, const Packetizer *packetizer);
