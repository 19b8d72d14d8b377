// The lint checks of features, itineraries and scheduling models. Each reports warnings under the
// name in its comment, and stops if the part of the model that it needs has an error.
#pragma once

#include "ctblgen/target/target.h"

// unpacketizable: an instruction whose itinerary does not fit even an empty packet.
void lint_unpacketizable(Target *target, Arena *arena);
// unit-clash: a functional unit with two positions in one packet automaton.
void lint_unit_clash(Target *target, Arena *arena);
// feature-cycle: features that imply each other.
void lint_feature_cycle(Target *target, Arena *arena);
// unscheduled: instructions that a scheduling model has no data for.
void lint_unscheduled(Target *target, Arena *arena);
