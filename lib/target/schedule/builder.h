// What the steps that build a Schedule share.
#pragma once

#include "ctblgen/target/sched_classes.h"
#include "ctblgen/target/schedule.h"

typedef struct ScheduleBuilder {
  Target *target;
  Arena *arena;
  const Processors *processors;
  const SchedClasses *classes;
  Schedule *schedule;
} ScheduleBuilder;

// Fills in the accesses, and the classes of the instructions without their transitions.
void schedule_collect_accesses(ScheduleBuilder *builder);
// Adds the transitions, and the classes and sequences that they lead to.
void schedule_resolve_variants(ScheduleBuilder *builder);
