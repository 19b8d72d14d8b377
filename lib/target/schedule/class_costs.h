// The costs of the classes on one model, before their rows are given places in the shared tables.
#pragma once

#include "ctblgen/target/sched_costs.h"

// Classes with the same accesses share one of these.
typedef struct LooseCost {
  ClassCost cost;
  CostRows rows[COST_TABLE_COUNT];
  IndexVec writers; // The write behind each latency row.
  bool is_settled;  // Its rows have been found in the tables, so its places are final.
} LooseCost;

// An array by class.
LooseCost **class_costs_on_model(Worker *worker, const Target *target, const Schedule *schedule,
                                 const MachineModel *machine);
