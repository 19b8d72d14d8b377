// Whether some stages can all have a unit at once, worked out without building the automaton.
#pragma once

#include "ctblgen/target/packets.h"

typedef enum FitVerdict {
  FIT_YES,
  FIT_NO,
  FIT_UNKNOWN, // Combo units left more choices to try than an automaton may have states.
} FitVerdict;

typedef struct PacketFit {
  FitVerdict verdict;
  uint8_t bits[MAX_UNITS]; // If they fit: the unit of each stage.
  // If they do not: units that are fewer than the stages that can use only them. Empty if there are
  // enough units, and it is the parts of combo units that run out.
  uint64_t scarce;
} PacketFit;

PacketFit packet_fit(Arena *scratch, const Packetizer *packetizer, const uint64_t *stages,
                     uint32_t count);

// Says why stages do not fit: "3 stages need one of the 2 units A, B".
void packet_emit_shortage(Out *out, const Packetizer *packetizer, const SchedModel *model,
                          const PacketFit *fit, const uint64_t *stages, uint32_t count);
// Writes the names of a set of units. `model` may be NULL, as for `packetizer_unit`.
void packet_emit_units(Out *out, const Packetizer *packetizer, const SchedModel *model,
                       uint64_t units, const char *separator);
