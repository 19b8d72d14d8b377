// What each scheduling class costs on each model, packed into the three tables that models share.
#pragma once

#include "ctblgen/target/machine_models.h"

// A row of one of the tables. Rows are equal when their keys are.
typedef union CostRow {
  struct {
    uint16_t resource, release, acquire, unused;
  } use;
  struct {
    int32_t cycles;
    uint32_t write; // 0 unless a ReadAdvance names the write.
  } latency;
  struct {
    uint16_t operand, write;
    int32_t cycles;
  } advance;
  uint64_t key;
} CostRow;

typedef Vec(CostRow) CostRows;

typedef enum CostTable { COST_USES, COST_LATENCIES, COST_ADVANCES, COST_TABLE_COUNT } CostTable;

// The counts of micro-operations that mark a class with no data, and one that has variants.
enum { INVALID_MICRO_OPS = (1 << 13) - 1, VARIANT_MICRO_OPS = INVALID_MICRO_OPS - 1 };

typedef struct ClassCost {
  uint16_t micro_ops;
  bool begins_group, ends_group, retires_out_of_order;
  uint16_t first[COST_TABLE_COUNT], count[COST_TABLE_COUNT]; // Its rows in each table.
} ClassCost;

typedef struct SchedCosts {
  CostRows tables[COST_TABLE_COUNT]; // Each starts with a row of zeros.
  Vec(IndexVec) writers; // By latency row: the writes that share it, in order of arrival.
  // By model, then by class. NULL for a model that has no costs.
  const ClassCost *const *by_model;
} SchedCosts;

const SchedCosts *target_sched_costs(Target *target);
