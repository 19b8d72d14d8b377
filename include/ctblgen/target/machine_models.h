// The per-operand side of each scheduling model: its resources, and the defs that say what writes
// and reads cost on it.
#pragma once

#include "ctblgen/target/schedule.h"

// A ProcResourceUnits or a ProcResGroup. Resources are numbered from 1 within their model.
typedef struct Resource {
  const Record *record;
  bool is_group;
  uint32_t units;   // For a group, those of all its members.
  uint32_t super;   // The resource that it is a part of, or 0.
  IndexVec members; // Of a group.
  IndexVec implied; // What else using it uses: the groups that cover it, and its supers.
} Resource;

typedef struct MachineModel {
  const SchedModel *model;
  bool has_costs;              // It has a WriteRes, a SchedWriteRes or an ItinRW.
  Vec(Resource) resources;     // Sorted by name, after an unused first item.
  Map resource_numbers;        // From a record to its position in `resources`.
  const Record **cost_records; // By access: its WriteRes or ReadAdvance, or NULL.
  uint64_t *unsupported;       // The set of accesses whose cost record is marked Unsupported.
  uint64_t *forwarded;         // The set of writes that one of its ReadAdvances names.
  Map repeated_costs; // From an access with two cost records to the one that does not count.
  RecordVec register_files;
  const Record *retire_unit, *load_queue, *store_queue; // Each may be NULL.
} MachineModel;

// An array that parallels `Processors.models`.
const MachineModel *target_machine_models(Target *target);
// Stops if costs or groups are misdeclared. It is the cheaper half of the above.
void machine_models_check(Target *target);

// The number of a resource. Stops with an error at `user` if the model does not have it.
uint32_t machine_resource_number(const MachineModel *machine, const Record *resource,
                                 const Record *user);

// Reports that two WriteRes or two ReadAdvance defs give the cost of one access.
void machine_report_repeated_cost(const MachineModel *machine, const Record *access,
                                  const Record *first, const Record *second);
