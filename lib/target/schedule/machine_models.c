// Sorts the defs of the per-operand scheduling models by the model that they belong to. Given
//
//   let SchedModel = M in {
//     def ALU : ProcResource<2>;
//     def : WriteRes<WriteAdd, [ALU]>;
//   }
//
// M gets ALU as resource 1, and the WriteRes as the cost of WriteAdd. A SchedWriteRes that names no
// model goes to every model on which some class uses it.
//
// Gathering is all that `machine_models_check` needs. `target_machine_models` then also resolves
// the members of groups and the Super of each resource.
#include "ctblgen/target/machine_models.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/sched_classes.h"
#include "resource_groups.h"

typedef struct Builder {
  const Target *target;
  Arena *arena;
  const Processors *processors;
  const Schedule *schedule;
  MachineModel *machines;
  RecordVec *resources; // By model, in the order of finding.
  const Record *units_class, *group_class;
  Map visited;           // The pairs of a model and an access that `adopt_access` has seen.
  Map idle_costs;        // From a model and an access that nothing uses to its cost record.
  MachineModel *machine; // The one being linked.
} Builder;

// The units or the group that a kind of resource stands for on a model.
static const Record *units_of(const Builder *builder, const MachineModel *machine,
                              const Record *kind, const Record *user) {
  if (record_derives(kind, builder->units_class))
    return kind;
  const Record *model = machine->model->record;
  if (record_derives(kind, builder->group_class) && sched_owner(kind) == model)
    return kind;
  RecordList all = records_derived(builder->target->records, "ProcResourceUnits");
  const Record *found = NULL;
  for (uint32_t i = 0; i < all.count; i++) {
    if (record_def(all.items[i], "Kind") != kind || sched_owner(all.items[i]) != model)
      continue;
    if (found)
      record_fatal(user, "'%s' stands for both '%s' and '%s' on '%s'", kind->name, found->name,
                   all.items[i]->name, model->name);
    found = all.items[i];
  }
  if (!found) {
    record_error(user, "'%s' is not a resource of '%s'", kind->name, model->name);
    record_note(kind, "'%s' is defined here", kind->name);
    diag_stop();
  }
  return found;
}

// Its number is given once the model has all its resources; see `number_resources`.
static void adopt_resource(Builder *builder, MachineModel *machine, const Record *resource) {
  bool is_new;
  map_insert(builder->arena, &machine->resource_numbers, map_key(resource), &is_new);
  if (is_new)
    vec_push(builder->arena, &builder->resources[machine->model->index], resource);
}

static void adopt_resources(Builder *builder, MachineModel *machine, const Record *write) {
  machine->has_costs = true;
  RecordList kinds = record_defs(write, "ProcResources");
  for (uint32_t i = 0; i < kinds.count; i++) {
    for (const Record *kind = kinds.items[i];
         kind && !map_find(&machine->resource_numbers, map_key(kind));) {
      const Record *units = units_of(builder, machine, kind, write);
      bool is_new = !map_find(&machine->resource_numbers, map_key(units));
      adopt_resource(builder, machine, units);
      kind = is_new ? value_record(record_find(units, "Super")) : NULL;
    }
  }
}

static void adopt_forwarding(Builder *builder, MachineModel *machine, const Record *advance) {
  RecordList writes = record_defs(advance, "ValidWrites");
  for (uint32_t i = 0; i < writes.count; i++) {
    const MapEntry *entry = map_find(&builder->schedule->by_record, map_key(writes.items[i]));
    if (entry)
      bitset_add(machine->forwarded, (uint32_t)entry->value.number);
    else if (!builder->target->release->advances_may_name_unused_writes)
      record_error(advance, "this ReadAdvance names the write '%s', which no instruction uses",
                   writes.items[i]->name);
  }
}

// A write or read with a cost of its own brings it to every model on which a class reaches it.
static void adopt_access(Builder *builder, uint32_t model, uint32_t position) {
  bool added;
  map_insert(builder->arena, &builder->visited, (uint64_t)model << 32 | position, &added);
  if (!added || model == UNUSED_SCHED_MODEL)
    return;
  const SchedAccess *accesses = builder->schedule->accesses.items, *access = &accesses[position];
  if (access->has_own_cost && access->is_read)
    adopt_forwarding(builder, &builder->machines[model], access->record);
  else if (access->has_own_cost)
    adopt_resources(builder, &builder->machines[model], access->record);
  vec_each (SchedAlias, alias, access->aliases) {
    vec_each (uint32_t, leaf, accesses[alias->to].leaves) {
      adopt_access(builder, alias->model == NO_SCHED_MODEL ? model : alias->model, *leaf);
    }
  }
}

static void adopt_list(Builder *builder, uint32_t model, const AccessList *list) {
  vec_each (uint32_t, write, list->writes) {
    adopt_access(builder, model, *write);
  }
  vec_each (uint32_t, read, list->reads) {
    adopt_access(builder, model, *read);
  }
}

static void adopt_reached_costs(Builder *builder) {
  uint32_t words = bitset_words(builder->processors->models.count);
  vec_each (ClassAccesses, class, builder->schedule->classes) {
    vec_each (AccessRule, rule, class->fallbacks) {
      adopt_list(builder, rule->model, rule->accesses);
    }
    if (class->models)
      bitset_each (model, class->models, words) {
        adopt_list(builder, model, class->accesses);
      }
  }
}

void machine_report_repeated_cost(const MachineModel *machine, const Record *access,
                                  const Record *first, const Record *second) {
  record_error(second, "'%s' gives the cost of '%s' twice", machine->model->name, access->name);
  record_note(first, "the other one is here");
}

static void attach_cost(Builder *builder, MachineModel *machine, const Record *cost,
                        const char *field) {
  const Record *access = record_def(cost, field);
  const MapEntry *used = map_find(&builder->schedule->by_record, map_key(access));
  uint64_t key = (uint64_t)machine->model->index << 32 | access->id;
  const Record **slot =
      used ? &machine->cost_records[used->value.number]
           : (const Record **)&map_insert(builder->arena, &builder->idle_costs, key, NULL)->value;
  const Record *other = *slot;
  if (!other || text_compare_numeric(cost->name, other->name) < 0) {
    *slot = cost;
    // Most of a large model is unsupported, and reading that now saves a second visit.
    if (used && record_bool(cost, "Unsupported"))
      bitset_add(machine->unsupported, (uint32_t)used->value.number);
    else if (used)
      bitset_remove(machine->unsupported, (uint32_t)used->value.number);
  }
  if (!other)
    return;
  const Record *repeat = *slot == cost ? other : cost;
  if (builder->target->release->rejects_repeated_costs) {
    machine_report_repeated_cost(machine, access, *slot, repeat);
  } else if (used) {
    map_insert(builder->arena, &machine->repeated_costs, map_key(access), NULL)->value.constant =
        repeat;
    bitset_remove(machine->unsupported, (uint32_t)used->value.number);
  }
}

static void adopt_write_res(Builder *builder, MachineModel *machine, const Record *cost) {
  attach_cost(builder, machine, cost, "WriteType");
  adopt_resources(builder, machine, cost);
}

static void adopt_read_advance(Builder *builder, MachineModel *machine, const Record *cost) {
  attach_cost(builder, machine, cost, "ReadType");
  adopt_forwarding(builder, machine, cost);
}

static void adopt_itinerary_rule(Builder *builder, MachineModel *machine, const Record *rule) {
  (void)builder;
  (void)rule;
  machine->has_costs = true;
}

static void adopt_register_file(Builder *builder, MachineModel *machine, const Record *file) {
  if (!record_int(file, "NumPhysRegs"))
    record_error(file, "the RegisterFile '%s' has no registers", file->name);
  vec_push(builder->arena, &machine->register_files, file);
}

static void adopt_only(const MachineModel *machine, const Record **slot, const Record *part,
                       const char *kind) {
  if (*slot) {
    record_error(part, "'%s' can have only one %s", machine->model->name, kind);
    record_note(*slot, "another one is here");
  }
  *slot = part;
}

static void adopt_retire_unit(Builder *builder, MachineModel *machine, const Record *unit) {
  (void)builder;
  adopt_only(machine, &machine->retire_unit, unit, "RetireControlUnit");
}

// One def may be both queues.
static void adopt_queue(Builder *builder, MachineModel *machine, const Record *queue) {
  (void)builder;
  if (record_is(queue, "LoadQueue"))
    adopt_only(machine, &machine->load_queue, queue, "LoadQueue");
  if (record_is(queue, "StoreQueue"))
    adopt_only(machine, &machine->store_queue, queue, "StoreQueue");
}

// The defs that name the model which they belong to.
static const struct {
  const char *class_name;
  void (*adopt)(Builder *builder, MachineModel *machine, const Record *part);
  bool may_be_unowned; // Its SchedModel may be unset.
  bool skips_sort;     // There are very many, and their order does not matter.
} parts[] = {
    {"WriteRes", adopt_write_res, .skips_sort = true},
    {"SchedWriteRes", adopt_resources},
    {"ReadAdvance", adopt_read_advance, .skips_sort = true},
    {"SchedReadAdvance", adopt_forwarding, .may_be_unowned = true},
    {"ItinRW", adopt_itinerary_rule},
    {"ProcResGroup", adopt_resource, .may_be_unowned = true},
    {"ProcResourceUnits", adopt_resource, .may_be_unowned = true},
    {"RegisterFile", adopt_register_file},
    {"RetireControlUnit", adopt_retire_unit},
    {"MemoryQueue", adopt_queue},
};

static void adopt_declared_parts(Builder *builder) {
  const Records *records = builder->target->records;
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    RecordList defs = parts[i].skips_sort ? records_derived_unsorted(records, parts[i].class_name)
                                          : records_derived(records, parts[i].class_name);
    vec_each (const Record *const, def, defs) {
      uint32_t model = parts[i].may_be_unowned ? sched_model_if_set(builder->processors, *def)
                                               : sched_model_of(builder->processors, *def);
      if (model < builder->processors->models.count)
        parts[i].adopt(builder, &builder->machines[model], *def);
    }
  }
}

uint32_t machine_resource_number(const MachineModel *machine, const Record *resource,
                                 const Record *user) {
  const MapEntry *entry = map_find(&machine->resource_numbers, map_key(resource));
  if (!entry) {
    record_error(user, "'%s' is not a ProcResource or a ProcResGroup of '%s'", resource->name,
                 machine->model->name);
    record_note(resource, "'%s' is defined here", resource->name);
    diag_stop();
  }
  return (uint32_t)entry->value.number;
}

static void number_resources(const Builder *builder, MachineModel *machine) {
  RecordVec records = builder->resources[machine->model->index];
  record_sort_by_name(records.items, records.count, true);
  vec_push(builder->arena, &machine->resources, (Resource){0});
  vec_each (const Record *, record, records) {
    map_find(&machine->resource_numbers, map_key(*record))->value.number = machine->resources.count;
    vec_push(builder->arena, &machine->resources,
             (Resource){*record, record_derives(*record, builder->group_class)});
  }
}

static void group_resources(const Builder *builder, MachineModel *machine) {
  number_resources(builder, machine);
  if (machine->resources.count > UINT16_MAX)
    record_fatal(machine->model->record, "'%s' has more than %d resources", machine->model->name,
                 UINT16_MAX - 1);
  resource_groups_relate(builder->arena, machine);
}

static void share_forwarded_writes(const Builder *builder) {
  uint32_t words = bitset_words(builder->schedule->accesses.count);
  MachineModel *machines = builder->machines;
  for (uint32_t i = 1; i < builder->processors->models.count; i++) {
    bitset_unite(machines[0].forwarded, machines[i].forwarded, words);
    machines[i].forwarded = machines[0].forwarded;
  }
}

static void *gather(void *context, Arena *arena) {
  Target *target = context;
  Builder *builder = arena_new(arena, Builder);
  *builder = (Builder){.target = target,
                       .arena = arena,
                       .processors = target_processors(target),
                       .schedule = target_schedule(target),
                       .units_class = records_class(target->records, "ProcResourceUnits"),
                       .group_class = records_class(target->records, "ProcResGroup")};
  uint32_t count = builder->processors->models.count, accesses = builder->schedule->accesses.count;
  builder->machines = arena_array(arena, MachineModel, count);
  builder->resources = arena_array(arena, RecordVec, count);
  for (uint32_t i = 0; i < count; i++)
    builder->machines[i] = (MachineModel){
        .model = &builder->processors->models.items[i],
        .cost_records = arena_array(arena, const Record *, accesses),
        .unsupported = bitset_new(arena, bitset_words(accesses)),
        .forwarded = bitset_new(arena, bitset_words(accesses)),
    };
  adopt_reached_costs(builder);
  adopt_declared_parts(builder);
  if (target->release->write_ids_span_models)
    share_forwarded_writes(builder);
  for (uint32_t i = 0; i < count; i++)
    group_resources(builder, &builder->machines[i]);
  return builder;
}

static const Builder *gathered(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, gather, target);
}

void machine_models_check(Target *target) {
  gathered(target);
}

static void link_group(const Builder *builder, Resource *group) {
  RecordList members = record_defs(group->record, "Resources");
  vec_each (const Record *const, member, members) {
    vec_push(builder->arena, &group->members,
             machine_resource_number(builder->machine, *member, group->record));
    // The table has a row for each unit of a member.
    group->units += (uint32_t)sched_number(*member, "NumUnits", 0, UINT16_MAX);
  }
}

static void link_units(const Builder *builder, Resource *resource) {
  const Record *record = resource->record, *super = record_optional_def(record, "Super");
  resource->units = (uint32_t)sched_number(record, "NumUnits", INT32_MIN, UINT32_MAX);
  if (super && !record_derives(super, builder->units_class))
    record_fatal(record, "the Super of '%s' is '%s'; it must be a ProcResource", record->name,
                 super->name);
  resource->super = super ? machine_resource_number(builder->machine, super, record) : 0;
}

static void link_resources(void *context) {
  const Builder *builder = context;
  const MachineModel *machine = builder->machine;
  Resource *resources = machine->resources.items;
  uint32_t count = machine->resources.count;
  if (count > 1 && !machine->has_costs)
    record_fatal(machine->model->record,
                 "'%s' has resources such as '%s', but no WriteRes or SchedWriteRes",
                 machine->model->name, resources[1].record->name);
  for (uint32_t i = 1; i < count; i++)
    (resources[i].is_group ? link_group : link_units)(builder, &resources[i]);
  for (uint32_t i = 1; i < count; i++) {
    for (uint32_t super = resources[i].super; super; super = resources[super].super) {
      if (resources[i].implied.count > count)
        record_fatal(resources[super].record, "'%s' is its own Super",
                     resources[super].record->name);
      vec_push(builder->arena, &resources[i].implied, super);
    }
  }
}

static void *build_machine_models(void *target, Arena *arena) {
  Builder builder = *gathered(target);
  builder.arena = arena;
  for (uint32_t i = 0; i < builder.processors->models.count; i++) {
    builder.machine = &builder.machines[i];
    diag_try(link_resources, &builder);
  }
  return builder.machines;
}

const MachineModel *target_machine_models(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_machine_models, target);
}
