// Sums what the writes and reads of each class cost on one model. Given
//
//   def : WriteRes<WriteLoad, [LSU]> { let Latency = 3; }
//   def : WriteRes<WriteAdd, [ALU]>;
//   def WriteLoadAdd : WriteSequence<[WriteLoad, WriteAdd]>;
//
// a class that lists WriteLoadAdd has two micro-operations and one result with a latency of 4, and
// uses LSU, ALU and every group that holds one of them for a cycle.
#include "class_costs.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/sort.h"

// How deeply aliases and sequences may lead into each other.
enum { MAX_DEPTH = 1000 };

// The fields of a write's cost. A large target has tens of thousands of those.
enum {
  UNSUPPORTED,
  SINGLE_ISSUE,
  BEGIN_GROUP,
  END_GROUP,
  RETIRE_OOO,
  LATENCY,
  MICRO_OPS,
  RESOURCES,
  RELEASE_AT,
  ACQUIRE_AT,
  FIELD_COUNT
};

static const char *const field_names[FIELD_COUNT] = {
    [UNSUPPORTED] = "Unsupported",    [SINGLE_ISSUE] = "SingleIssue",
    [BEGIN_GROUP] = "BeginGroup",     [END_GROUP] = "EndGroup",
    [RETIRE_OOO] = "RetireOOO",       [LATENCY] = "Latency",
    [MICRO_OPS] = "NumMicroOps",      [RESOURCES] = "ProcResources",
    [RELEASE_AT] = "ReleaseAtCycles", [ACQUIRE_AT] = "AcquireAtCycles",
};

// A WriteRes or a SchedWriteRes.
typedef struct WriteCost {
  const Record *record;
  bool is_unsupported, begins_group, ends_group, retires_out_of_order;
  int64_t latency, micro_ops;
  CostRows uses; // The resources that it lists, then those that they imply.
} WriteCost;

// A ReadAdvance or a SchedReadAdvance.
typedef struct ReadCost {
  bool is_unsupported;
  CostRows advances; // Sorted, and without their operand number.
} ReadCost;

typedef struct Summer {
  Arena *arena; // For what is needed only while summing.
  Arena *results;
  const Release *release;
  FieldReader fields; // Of the write being read.
  const Schedule *schedule;
  const MachineModel *machine;
  const void **costs;  // By access: its WriteCost or ReadCost, once it is known.
  LooseCost **by_list; // By the id of an AccessList.
  LooseCost *invalid;  // The cost of a class with no data and no flags.
  IndexVec leaves;     // What the current write comes to on the model.
  uint32_t *use_of;    // By resource: its position in `rows`, which may be stale.
  LooseCost sum;       // The class being summed. Its vectors are reused.
  int64_t micro_ops;   // Its count, before it is narrowed.
  bool is_unsupported; // One of its accesses is.
} Summer;

static const SchedAccess *access_at(const Summer *summer, uint32_t position) {
  return &summer->schedule->accesses.items[position];
}

// An alias applies either by its own SchedModel or, if `by_target`, by that of what it leads to.
static const SchedAlias *find_alias(const Summer *summer, const SchedAccess *access,
                                    bool by_target) {
  const SchedAlias *found = NULL;
  vec_each (SchedAlias, alias, access->aliases) {
    const SchedAccess *to = access_at(summer, alias->to);
    if (by_target && to->model == NO_SCHED_MODEL && !record_find(to->record, "SchedModel")) {
      record_error(
          alias->record,
          "'%s' cannot stand in for '%s' on '%s', since it has no SchedModel; alias it to a %s",
          to->name, access->name, summer->machine->model->name,
          to->is_read ? "SchedReadAdvance" : "SchedWriteRes");
      record_note(to->record, "'%s' is defined here", to->name);
      diag_stop();
    }
    uint32_t model = by_target ? to->model : alias->model;
    if (model != NO_SCHED_MODEL && model != summer->machine->model->index)
      continue;
    if (found) {
      record_error(alias->record, "'%s' has two aliases on '%s'", access->name,
                   summer->machine->model->name);
      record_note(to->record, "this one leads here");
      record_note(found->record, "the other one is here");
      diag_stop();
    }
    found = alias;
  }
  return found;
}

static void unroll_write(Summer *summer, uint32_t position, unsigned depth) {
  const SchedAccess *write = access_at(summer, position);
  if (write->record && (depth > MAX_DEPTH || summer->leaves.count > MAX_SEQUENCE_LENGTH))
    record_fatal(write->record, "on '%s', '%s' leads to itself or to more than %d writes",
                 summer->machine->model->name, write->name, MAX_SEQUENCE_LENGTH);
  const SchedAlias *alias = find_alias(summer, write, false);
  if (alias) {
    unroll_write(summer, alias->to, depth + 1);
    return;
  }
  if (!write->is_sequence)
    vec_push(summer->arena, &summer->leaves, position);
  for (uint32_t round = 0; round < write->repeat && write->leaves.count; round++)
    vec_each (uint32_t, step, write->steps) {
      unroll_write(summer, *step, depth + 1);
    }
}

static const Record *declared_cost(const Summer *summer, const SchedAccess *access,
                                   bool is_aliased) {
  const MachineModel *machine = summer->machine;
  const Record *cost = machine->cost_records[access - summer->schedule->accesses.items];
  const MapEntry *repeat = map_find(&machine->repeated_costs, map_key(access->record));
  if (repeat && (is_aliased || summer->release->rejects_repeated_costs_on_use))
    machine_report_repeated_cost(machine, access->record, cost, repeat->value.constant);
  return cost;
}

// Whether the model has itself said that it does not support an access.
static bool is_plainly_unsupported(const Summer *summer, uint32_t position) {
  const SchedAccess *access = access_at(summer, position);
  return bitset_has(summer->machine->unsupported, position) && !access->has_own_cost &&
         !find_alias(summer, access, true);
}

// The def that gives the cost of an access. If there is none, this reports it and gives NULL.
static const Record *find_cost_record(const Summer *summer, const SchedAccess *access) {
  if (access->has_own_cost)
    return access->record;
  const SchedAlias *alias = find_alias(summer, access, true);
  const SchedAccess *stand_in = alias ? access_at(summer, alias->to) : NULL;
  if (stand_in && stand_in->has_own_cost)
    return stand_in->record;
  const SchedModel *model = summer->machine->model;
  const Record *own = declared_cost(summer, access, stand_in);
  const Record *borrowed = stand_in ? declared_cost(summer, stand_in, true) : NULL;
  if (own && borrowed) {
    record_error(borrowed, "'%s' gives a cost both for '%s' and for its alias '%s'", model->name,
                 access->name, stand_in->name);
    record_note(own, "the other one is here");
  } else if (!own && !borrowed && strcmp(access->name, "ReadDefault") != 0) {
    record_error(model->record, "'%s' gives no cost for '%s'; add a %s", model->name, access->name,
                 access->is_read ? "ReadAdvance" : "WriteRes");
    record_note(access->record, "'%s' is defined here", access->name);
  }
  return own ? own : borrowed;
}

// The cycle at which a write takes or gives back its resource number `index` of `count`.
static uint16_t resource_cycle(const FieldReader *fields, uint32_t number, uint32_t index,
                               uint32_t count, uint16_t preset) {
  const Record *write = fields->record;
  const char *field = field_names[number];
  const List *cycles = field_list(fields, number);
  if (!cycles->count)
    return preset;
  if (cycles->count != count)
    record_fatal(write, "%s has %u item%s, but the write uses %u resource%s", field, cycles->count,
                 cycles->count == 1 ? "" : "s", count, count == 1 ? "" : "s");
  int64_t cycle = 0;
  if (index < count && !value_int(cycles->items[index], &cycle))
    record_fatal(write, "item %u of %s is not a number", index, field);
  return (uint16_t)sched_checked(write, field, cycle, 0, UINT16_MAX);
}

static CostRows read_uses(const Summer *summer) {
  const Record *write = summer->fields.record;
  RecordList listed = field_defs(&summer->fields, RESOURCES);
  CostRows uses = {0};
  // The first step also checks the lists of a write that has no resources.
  for (uint32_t i = 0; i < MAX(listed.count, 1); i++) {
    CostRow row = {
        .use = {.release = resource_cycle(&summer->fields, RELEASE_AT, i, listed.count, 1),
                .acquire = resource_cycle(&summer->fields, ACQUIRE_AT, i, listed.count, 0)}};
    if (!listed.count)
      break;
    if (row.use.acquire > row.use.release)
      record_fatal(write, "'%s' is acquired at cycle %u, after it is released at cycle %u",
                   listed.items[i]->name, row.use.acquire, row.use.release);
    row.use.resource = (uint16_t)machine_resource_number(summer->machine, listed.items[i], write);
    vec_push(summer->arena, &uses, row);
  }
  for (uint32_t i = 0; i < listed.count; i++) {
    CostRow row = uses.items[i];
    IndexVec implied = summer->machine->resources.items[row.use.resource].implied;
    vec_reserve(summer->arena, &uses, uses.count + implied.count);
    vec_each (uint32_t, resource, implied) {
      row.use.resource = (uint16_t)*resource;
      uses.items[uses.count++] = row;
    }
  }
  return uses;
}

static const WriteCost *write_cost(Summer *summer, uint32_t position) {
  if (summer->costs[position])
    return summer->costs[position];
  static const WriteCost unsupported = {.is_unsupported = true};
  if (is_plainly_unsupported(summer, position))
    return summer->costs[position] = &unsupported;
  WriteCost *cost = arena_new(summer->arena, WriteCost);
  summer->costs[position] = cost;
  const Record *record = cost->record = find_cost_record(summer, access_at(summer, position));
  FieldReader *fields = &summer->fields;
  if (record)
    field_reader_seek(fields, record);
  cost->is_unsupported = !record || field_bool(fields, UNSUPPORTED);
  if (cost->is_unsupported)
    return cost;
  bool is_alone = field_bool(fields, SINGLE_ISSUE);
  cost->begins_group = is_alone || field_bool(fields, BEGIN_GROUP);
  cost->ends_group = is_alone || field_bool(fields, END_GROUP);
  cost->retires_out_of_order = field_bool(fields, RETIRE_OOO);
  cost->latency =
      sched_checked(record, "Latency", field_int(fields, LATENCY), INT16_MIN, INT16_MAX);
  cost->micro_ops =
      sched_checked(record, "NumMicroOps", field_int(fields, MICRO_OPS), -1, INVALID_MICRO_OPS);
  cost->uses = read_uses(summer);
  return cost;
}

// A resource that is used twice counts as used for the sum of the two times.
static void add_uses(Summer *summer, const WriteCost *write) {
  CostRows *rows = &summer->sum.rows[COST_USES];
  vec_each (CostRow, row, write->uses) {
    uint32_t *position = &summer->use_of[row->use.resource];
    if (*position < rows->count && rows->items[*position].use.resource == row->use.resource) {
      uint16_t *release = &rows->items[*position].use.release;
      *release = (uint16_t)sched_checked(write->record, "the sum of ReleaseAtCycles",
                                         *release + row->use.release, 0, UINT16_MAX);
    } else {
      *position = rows->count;
      vec_push(summer->arena, rows, *row);
    }
  }
}

static void mark_unsupported(Summer *summer) {
  summer->micro_ops = INVALID_MICRO_OPS;
  summer->is_unsupported = true;
}

static void add_write(Summer *summer, uint32_t position) {
  summer->leaves.count = 0;
  unroll_write(summer, position, 0);
  if (!summer->leaves.count)
    record_fatal(access_at(summer, position)->record, "'%s' is a sequence of no writes",
                 access_at(summer, position)->name);
  ClassCost *sum = &summer->sum.cost;
  int64_t latency = 0;
  vec_each (uint32_t, leaf, summer->leaves) {
    const WriteCost *write = write_cost(summer, *leaf);
    if (write->is_unsupported) {
      mark_unsupported(summer);
      break;
    }
    latency = sched_checked(write->record, "the sum of Latency", latency + write->latency,
                            INT16_MIN, INT16_MAX);
    summer->micro_ops += write->micro_ops;
    if (!summer->is_unsupported)
      sched_checked(write->record, "the sum of NumMicroOps", summer->micro_ops, -1,
                    INVALID_MICRO_OPS);
    sum->begins_group |= write->begins_group;
    sum->ends_group |= write->ends_group;
    sum->retires_out_of_order |= write->retires_out_of_order;
    add_uses(summer, write);
  }
  uint32_t last = vec_last(summer->leaves);
  vec_push(summer->arena, &summer->sum.writers, last);
  vec_push(summer->arena, &summer->sum.rows[COST_LATENCIES],
           (CostRow){.latency = {(int32_t)latency,
                                 bitset_has(summer->machine->forwarded, last) ? last : 0}});
}

static bool less_by_write(const void *a, const void *b, void *unused) {
  (void)unused;
  const CostRow *x = a, *y = b;
  return x->advance.write != y->advance.write ? x->advance.write < y->advance.write
                                              : x->advance.cycles < y->advance.cycles;
}

static const ReadCost *read_cost(Summer *summer, uint32_t position) {
  if (summer->costs[position])
    return summer->costs[position];
  static const ReadCost unsupported = {.is_unsupported = true};
  if (is_plainly_unsupported(summer, position))
    return summer->costs[position] = &unsupported;
  ReadCost *cost = arena_new(summer->arena, ReadCost);
  summer->costs[position] = cost;
  const Record *record = find_cost_record(summer, access_at(summer, position));
  if (!record)
    return cost;
  cost->is_unsupported = record_bool(record, "Unsupported");
  int64_t cycles = sched_number(record, "Cycles", INT32_MIN, INT32_MAX);
  RecordList writes = record_defs(record, "ValidWrites");
  IntVec tuning = {0};
  if (writes.count && record_find(record, "CycleTunables"))
    tuning = record_ints(summer->arena, record, "CycleTunables");
  // A read that names no writes gets one row, for write 0, which stands for any.
  for (uint32_t i = 0; i < MAX(writes.count, 1); i++) {
    const MapEntry *write =
        writes.count ? map_find(&summer->schedule->by_record, map_key(writes.items[i])) : NULL;
    int64_t extra = sched_checked(record, "CycleTunables", i < tuning.count ? tuning.items[i] : 0,
                                  INT32_MIN - cycles, INT32_MAX - cycles);
    vec_push(summer->arena, &cost->advances,
             (CostRow){.advance = {.write = write ? (uint16_t)write->value.number : 0,
                                   .cycles = (int32_t)(cycles + extra)}});
  }
  vec_sort(&cost->advances, less_by_write, NULL);
  return cost;
}

// Returns false at an unsupported read, after which no others count.
static bool add_reads(Summer *summer, IndexVec reads, uint32_t first_operand) {
  for (uint32_t i = 0; i < reads.count; i++) {
    const ReadCost *read = read_cost(summer, reads.items[i]);
    if (read->is_unsupported) {
      mark_unsupported(summer);
      return false;
    }
    sched_checked(access_at(summer, reads.items[i])->record, "the operand's number",
                  first_operand + i, 0, UINT16_MAX);
    vec_each (CostRow, row, read->advances) {
      vec_push(summer->arena, &summer->sum.rows[COST_ADVANCES], *row);
      vec_last(summer->sum.rows[COST_ADVANCES]).advance.operand = (uint16_t)(first_operand + i);
    }
  }
  return true;
}

static bool less_by_resource(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const CostRow *)a)->use.resource < ((const CostRow *)b)->use.resource;
}

static LooseCost *keep_sum(Summer *summer) {
  LooseCost *sum = &summer->sum;
  bool is_invalid = sum->cost.micro_ops == INVALID_MICRO_OPS;
  if (is_invalid && !sum->cost.begins_group && !sum->cost.ends_group &&
      !sum->cost.retires_out_of_order)
    return summer->invalid;
  LooseCost *kept = arena_new(summer->results, LooseCost);
  kept->cost = sum->cost;
  if (is_invalid)
    return kept;
  vec_sort(&sum->rows[COST_USES], less_by_resource, NULL);
  for (int table = 0; table < COST_TABLE_COUNT; table++) {
    CostRows rows = sum->rows[table];
    if (rows.count)
      kept->rows[table] = (CostRows){
          arena_copy(summer->results, rows.items, rows.count * sizeof(CostRow)), rows.count};
  }
  kept->writers = (IndexVec){
      arena_copy(summer->results, sum->writers.items, sum->writers.count * sizeof(uint32_t)),
      sum->writers.count};
  return kept;
}

// `earlier_reads` come before those of the list.
static LooseCost *sum_list(Summer *summer, IndexVec earlier_reads, const AccessList *list) {
  LooseCost *sum = &summer->sum;
  sum->cost = (ClassCost){0};
  sum->writers.count = 0;
  for (int table = 0; table < COST_TABLE_COUNT; table++)
    sum->rows[table].count = 0;
  summer->micro_ops = list->writes.count ? 0 : INVALID_MICRO_OPS;
  summer->is_unsupported = false;
  vec_each (uint32_t, write, list->writes) {
    add_write(summer, *write);
  }
  if (add_reads(summer, earlier_reads, 0))
    add_reads(summer, list->reads, earlier_reads.count);

  // Writes that follow an unsupported one add to the mark, which wraps around and makes the class
  // valid again. Real targets' tables depend on that.
  sum->cost.micro_ops = (uint16_t)((uint64_t)summer->micro_ops & INVALID_MICRO_OPS);
  return keep_sum(summer);
}

static LooseCost *sum_class(Summer *summer, const ClassAccesses *class) {
  uint32_t model = summer->machine->model->index;
  const AccessRule *rule = access_rule_find(class->overrides, model);
  const AccessList *list = rule ? rule->accesses : class->accesses;
  if (!list->writes.count && (rule = access_rule_find(class->fallbacks, model))) {
    if (list->reads.count)
      return sum_list(summer, list->reads, rule->accesses);
    list = rule->accesses;
  }
  if (!summer->by_list[list->id])
    summer->by_list[list->id] = sum_list(summer, (IndexVec){0}, list);
  return summer->by_list[list->id];
}

static bool has_variants(const ClassAccesses *class, uint32_t model) {
  for (uint32_t i = 0; i < class->transitions.count; i++)
    if (class->transitions.items[i].model == model)
      return true;
  return false;
}

LooseCost **class_costs_on_model(Worker *worker, const Target *target, const Schedule *schedule,
                                 const MachineModel *machine) {
  Arena *arena = worker->scratch;
  Summer summer = {.arena = arena,
                   .results = worker->arena,
                   .release = target->release,
                   .fields = field_reader_create(arena, target->records, field_names, FIELD_COUNT),
                   .schedule = schedule,
                   .machine = machine,
                   .costs = arena_array(arena, const void *, schedule->accesses.count),
                   .by_list = arena_array(arena, LooseCost *, schedule->list_count),
                   .use_of = arena_array(arena, uint32_t, machine->resources.count)};
  LooseCost *unreachable = arena_new(worker->arena, LooseCost);
  LooseCost *variant = arena_new(worker->arena, LooseCost);
  variant->cost.micro_ops = VARIANT_MICRO_OPS;
  summer.invalid = arena_new(worker->arena, LooseCost);
  summer.invalid->cost.micro_ops = INVALID_MICRO_OPS;
  LooseCost **costs = arena_array(worker->arena, LooseCost *, schedule->classes.count);
  for (uint32_t i = 0; i < schedule->classes.count; i++) {
    const ClassAccesses *class = &schedule->classes.items[i];
    if (has_variants(class, machine->model->index))
      costs[i] = variant;
    else if (class->models && !bitset_has(class->models, machine->model->index))
      costs[i] = unreachable;
    else
      costs[i] = sum_class(&summer, class);
  }
  return costs;
}
