// Packs the costs of all models into shared tables. A class's run of rows goes at its first
// occurrence in its table, or at the end if there is none: once a class with the latencies 4, 1 and
// 1 is placed, one with 1 and 1 points at the second of those rows.
#include "class_costs.h"

// Finds runs in one table.
typedef struct RowIndex {
  Map ids;              // From the key of a row to its position in `places`.
  Vec(IndexVec) places; // Where each distinct row occurs, in rising order.
} RowIndex;

typedef struct Packer {
  Arena *arena;
  const Target *target;
  const Schedule *schedule;
  const MachineModel *machines;
  LooseCost ***loose; // By model, then by class.
  SchedCosts *costs;
  RowIndex indices[COST_TABLE_COUNT];
  Map credited; // The pairs of a latency row and a write that are in `writers`.
} Packer;

static void append_row(Packer *packer, CostTable table, CostRow row) {
  RowIndex *index = &packer->indices[table];
  CostRows *rows = &packer->costs->tables[table];
  bool added;
  MapValue *id = &map_insert(packer->arena, &index->ids, row.key, &added)->value;
  if (added) {
    id->number = index->places.count;
    vec_push(packer->arena, &index->places, (IndexVec){0});
  }
  vec_push(packer->arena, &index->places.items[id->number], rows->count);
  vec_push(packer->arena, rows, row);
  if (table == COST_LATENCIES)
    vec_push(packer->arena, &packer->costs->writers, (IndexVec){0});
}

// Tries only the places of the run's rarest row.
static bool find_run(const Packer *packer, CostTable table, CostRows run, uint32_t *first) {
  const RowIndex *index = &packer->indices[table];
  const IndexVec *rarest = NULL;
  uint32_t offset = 0;
  for (uint32_t i = 0; i < run.count && (!rarest || rarest->count > 4); i++) {
    const MapEntry *id = map_find(&index->ids, run.items[i].key);
    if (!id)
      return false;
    const IndexVec *places = &index->places.items[id->value.number];
    if (!rarest || places->count < rarest->count) {
      rarest = places;
      offset = i;
    }
  }
  *first = 0;
  if (!rarest)
    return true;
  const CostRows *rows = &packer->costs->tables[table];
  vec_each (uint32_t, place, *rarest) {
    if (*place < offset || *place - offset + run.count > rows->count)
      continue;
    *first = *place - offset;
    uint32_t same = 0;
    while (same < run.count && rows->items[*first + same].key == run.items[same].key)
      same++;
    if (same == run.count)
      return true;
  }
  return false;
}

// A run that has just been appended may also occur a little earlier, overlapping the old end of its
// table, and the next class with this cost must be placed there.
static void place(Packer *packer, LooseCost *loose, const SchedModel *model) {
  static const char *const row_names[] = {"uses of resources", "latencies", "read advances"};
  loose->is_settled = true;
  for (int table = 0; table < COST_TABLE_COUNT; table++) {
    uint32_t first;
    CostRows run = loose->rows[table];
    if (!find_run(packer, table, run, &first)) {
      first = packer->costs->tables[table].count;
      vec_each (CostRow, row, run) {
        append_row(packer, table, *row);
      }
      loose->is_settled = false;
    }
    if (first > UINT16_MAX || run.count > UINT16_MAX)
      record_fatal(model->record, "with '%s', the table of %s outgrows its limit of %d rows",
                   model->name, row_names[table], UINT16_MAX);
    loose->cost.first[table] = (uint16_t)first;
    loose->cost.count[table] = (uint16_t)run.count;
  }
  for (uint32_t i = 0; i < loose->writers.count; i++) {
    uint32_t row = loose->cost.first[COST_LATENCIES] + i, write = loose->writers.items[i];
    bool added;
    map_insert(packer->arena, &packer->credited, (uint64_t)row << 32 | write, &added);
    if (added)
      vec_push(packer->arena, &packer->costs->writers.items[row], write);
  }
}

static void sum_model(void *context, uint32_t model, Worker *worker) {
  const Packer *packer = context;
  if (packer->machines[model].has_costs)
    packer->loose[model] =
        class_costs_on_model(worker, packer->target, packer->schedule, &packer->machines[model]);
}

static const ClassCost *place_model(Packer *packer, uint32_t model) {
  uint32_t count = packer->schedule->classes.count;
  ClassCost *costs = arena_raw(packer->arena, count * sizeof *costs);
  for (uint32_t i = 0; i < count; i++) {
    LooseCost *loose = packer->loose[model][i];
    if (!loose->is_settled)
      place(packer, loose, packer->machines[model].model);
    costs[i] = loose->cost;
  }
  return costs;
}

static void *build_costs(void *context, Arena *arena) {
  Target *target = context;
  uint32_t count = target_processors(target)->models.count;
  Packer packer = {.arena = arena,
                   .target = target,
                   .schedule = target_schedule(target),
                   .machines = target_machine_models(target),
                   .loose = arena_array(arena, LooseCost **, count),
                   .costs = arena_new(arena, SchedCosts)};
  if (!pool_for(target->pool, count, sum_model, &packer))
    diag_stop();
  for (int table = 0; table < COST_TABLE_COUNT; table++)
    append_row(&packer, table, (CostRow){.key = 0});
  const ClassCost **by_model = arena_array(arena, const ClassCost *, count);
  for (uint32_t model = 0; model < count; model++)
    by_model[model] = packer.loose[model] ? place_model(&packer, model) : NULL;
  packer.costs->by_model = by_model;
  return packer.costs;
}

const SchedCosts *target_sched_costs(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_costs, target);
}
