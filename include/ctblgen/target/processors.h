// Processors, and the scheduling models that they use.
#pragma once

#include "ctblgen/support/map.h"
#include "ctblgen/target/instructions.h"

// A SchedMachineModel, or itineraries that a processor uses without one.
typedef struct SchedModel {
  uint32_t index;            // The processor ID in generated code.
  const char *name;          // Its name in generated code.
  const Record *record;      // The SchedMachineModel, which is NoSchedModel if there is none.
  const Record *itineraries; // The ProcessorItineraries.
  // By scheduling class: its InstrItinData, or NULL. NULL altogether if the itineraries are empty.
  const Record *const *itinerary_data;
} SchedModel;

typedef struct Processor {
  const Record *record;
  const char *name; // As written after -mcpu.
  uint32_t model;   // Its position in `models`.
} Processor;

typedef struct Processors {
  Vec(Processor) all;     // Sorted bytewise by name.
  Vec(SchedModel) models; // NoSchedModel, then the others in the order of their first processors.
  bool has_itineraries;   // Some model has them.
  Map by_record;          // From what defines a model to its index.
} Processors;

const Processors *target_processors(Target *target);

// What stands for the index of a model where none is named, and of one that no processor uses.
#define NO_SCHED_MODEL UINT32_MAX
#define UNUSED_SCHED_MODEL (UINT32_MAX - 1)

// The index of the model in a record's SchedModel field. If that is unset, the first stops and the
// second gives NO_SCHED_MODEL.
uint32_t sched_model_of(const Processors *processors, const Record *record);
uint32_t sched_model_if_set(const Processors *processors, const Record *record);

// Sorts records by a field that names them, and reports each name that is used twice.
RecordVec sched_sort_by_unique(Arena *arena, RecordList list, const char *field, const char *what);

// These give a number that must fit a field of a generated table, and stop at `record` if it is not
// from `low` to `high`. The second reads it from the record.
int64_t sched_checked(const Record *record, const char *what, int64_t value, int64_t low,
                      int64_t high);
int64_t sched_number(const Record *record, const char *field, int64_t low, int64_t high);
