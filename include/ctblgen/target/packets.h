// The itineraries as a packetizer sees them. It ignores time: an instruction needs one unit from
// each of its stages, all at once, and a packet is a set of instructions that can all have theirs.
#pragma once

#include "ctblgen/target/processors.h"

// A set of functional units is one word.
enum { MAX_UNITS = 64 };

// The record at which to report an InstrItinData: itself, or its itinerary class in a release that
// would place it inside LLVM's own includes.
const Record *itinerary_entry_place(const Target *target, const Record *data);

// What an instruction needs. Each distinct demand is an action of the automata, numbered from 1.
typedef struct Demand {
  const uint64_t *stages; // For each stage, the units that can serve it.
  uint32_t count;
  const Record *data; // The first InstrItinData that has this demand.
} Demand;

// The place of a unit in one ProcessorItineraries.
typedef struct UnitPlace {
  const Record *unit;
  const Record *itineraries;
  uint32_t position;
} UnitPlace;

// The models whose itineraries have one PacketizerNamespace. They share an automaton.
typedef struct Packetizer {
  const char *name;
  Vec(const SchedModel *) models;
  // Every listing of a unit, in the order of definition. The last listing gives a unit its bit.
  Vec(UnitPlace) places;
  // By bit: all that taking a combo unit takes, itself included; 0 for a plain unit.
  uint64_t combos[MAX_UNITS];
  // Units from bit 32 on all take the parts of one combo unit, as in llvm-tblgen. These are that
  // unit, and the others that it happens to.
  const Record *shared_combo;
  uint64_t misread_units;
  // Its automaton has the actions of the packetizers before it too, up to this one.
  uint32_t last_action;
} Packetizer;

typedef struct Packets {
  Vec(Packetizer) packetizers; // In the order in which their first itineraries were defined.
  Vec(Demand) demands;         // By action, after an unused first item.
  // By model, then by scheduling class: its action, or 0 if it has no itinerary there. NULL for a
  // model without itineraries.
  const uint32_t *const *actions;
  // Two itineraries whose order matters here but does not show in a saved dump, or else NULLs.
  const Record *unordered[2];
} Packets;

const Packets *target_packets(Target *target);

// The packetizer of a model, or NULL if the model has no itineraries.
const Packetizer *packetizer_of(const Packets *packets, const SchedModel *model);
// The unit that a bit stands for on a model, or on any of the packetizer's if `model` is NULL.
// Gives NULL if there is none.
const Record *packetizer_unit(const Packetizer *packetizer, const SchedModel *model, unsigned bit);

// The units in use after taking the one at `bit`, or `used` itself if that one cannot be taken.
static inline uint64_t packetizer_take(const Packetizer *packetizer, uint64_t used, unsigned bit) {
  uint64_t combo = packetizer->combos[bit];
  return used & combo ? used : used | combo | UINT64_C(1) << bit;
}

// Whether each stage still has a unit that is not in use, which a demand needs before it is tried.
static inline bool demand_may_fit(const Demand *demand, uint64_t used) {
  for (uint32_t i = 0; i < demand->count; i++)
    if (!(demand->stages[i] & ~used))
      return false;
  return true;
}
