// The automaton of a packetizer. A usage is a set of units that some packet takes. A state is the
// set of usages that the instructions so far could have, since their units are not yet decided.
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

const Automaton *packetizer_automaton(Target *target, const Packetizer *packetizer);
