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

// The index of the model in a record's SchedModel field. Stops if the field is unset or if no
// processor uses the model.
uint32_t sched_model_of(const Processors *processors, const Record *record);

#define NO_SCHED_MODEL UINT32_MAX

// The same, but gives NO_SCHED_MODEL if the field is unset.
uint32_t sched_model_if_set(const Processors *processors, const Record *record);

// Sorts features or processors by their Name fields, and reports each name that is used twice.
void sort_by_unique_name(Arena *scratch, RecordVec *records, const char *what);

// The opcodes of the instructions that need scheduling data on a model but are in one of the
// classes flagged in `lacking`.
IndexVec sched_uncovered(Arena *arena, Target *target, const SchedModel *model,
                         const bool *lacking);
// Reports each model that claims to be complete and is not, and stops if there is one.
void sched_check_complete(Target *target);

// These give a number that must fit a field of a generated table, and stop at `record` if it is not
// from `low` to `high`. The second reads it from the record.
int64_t sched_checked(const Record *record, const char *what, int64_t value, int64_t low,
                      int64_t high);
int64_t sched_number(const Record *record, const char *field, int64_t low, int64_t high);
