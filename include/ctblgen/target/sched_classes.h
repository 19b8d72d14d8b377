// The scheduling class of each instruction. Instructions share a class when every processor treats
// them alike. This is the cheap first layer of the schedule model; see schedule.h for the rest.
#pragma once

#include "ctblgen/target/target.h"

typedef struct SchedClass {
  const char *name;
  const Record *itinerary;   // Its InstrItinClass.
  RecordList operands;       // The SchedWrites and SchedReads that its instructions list.
  RecordVec overrides;       // The InstRWs that replace those operands, each on one model.
  RecordVec override_models; // The SchedMachineModel of each of those.
  uint32_t size;             // How many instructions it has; InstRWs may have taken them all away.
} SchedClass;

typedef struct SchedClasses {
  Vec(SchedClass) all;       // Class 0 is for instructions with no scheduling data.
  const uint32_t *of_opcode; // The class of each instruction.
} SchedClasses;

const SchedClasses *target_sched_classes(Target *target);

// The SchedMachineModel in a record's SchedModel field. Stops if that is unset.
const Record *sched_owner(const Record *record);
