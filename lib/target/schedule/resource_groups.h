// How the ProcResGroups of one model relate to each other and to its other resources.
#pragma once

#include "ctblgen/target/machine_models.h"

// Adds to `implied` of each resource the groups that hold all of it, in rising order. Reports an
// error for two groups that overlap although no group holds both.
void resource_groups_relate(Arena *arena, MachineModel *machine);
