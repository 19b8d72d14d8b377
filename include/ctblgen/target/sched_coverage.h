// Which instructions a scheduling model says nothing about.
#pragma once

#include "ctblgen/target/processors.h"

// Reports each model that claims to be complete and is not.
void sched_check_complete(Arena *arena, Target *target);

// Whether the model has itineraries or per-operand costs at all.
bool sched_model_has_data(Target *target, const SchedModel *model);

// The opcodes of the target's own instructions for which the model has neither an itinerary nor
// writes. Pseudos, and instructions that are isCodeGenOnly or marked as needing no data, are left
// out.
IndexVec sched_model_gaps(Arena *arena, Target *target, const SchedModel *model);
