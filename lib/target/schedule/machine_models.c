#include "ctblgen/target/machine_models.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/sched_classes.h"

typedef struct Builder {
  const Target *target;
  Arena *arena;
  const Processors *processors;
  const Schedule *schedule;
  MachineModel *machines;
  const Record *units_class, *group_class;
  Map visited;           // The pairs of a model and an access that `adopt_access` has seen.
  Map idle_costs;        // From a model and an access that nothing uses to its cost record.
  MachineModel *machine; // The one being finished.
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

// Until the resources are numbered, each maps to itself. Returns whether this one is new.
static bool adopt_resource(const Builder *builder, MachineModel *machine, const Record *resource) {
  bool added;
  map_insert(builder->arena, &machine->resource_numbers, map_key(resource), &added)
      ->value.constant = resource;
  return added;
}

static void adopt_resources(Builder *builder, MachineModel *machine, const Record *write) {
  machine->has_costs = true;
  RecordList kinds = record_defs(write, "ProcResources");
  for (uint32_t i = 0; i < kinds.count; i++) {
    for (const Record *kind = kinds.items[i]; kind;) {
      const Record *units = units_of(builder, machine, kind, write);
      kind = adopt_resource(builder, machine, units) ? value_record(record_find(units, "Super"))
                                                     : NULL;
    }
  }
}

static void adopt_forwarding(const Builder *builder, MachineModel *machine, const Record *advance) {
  RecordList writes = record_defs(advance, "ValidWrites");
  for (uint32_t i = 0; i < writes.count; i++) {
    const MapEntry *entry = map_find(&builder->schedule->by_record, map_key(writes.items[i]));
    if (entry)
      bitset_add(machine->forwarded, (uint32_t)entry->value.number);
    else
      record_error(advance, "this ReadAdvance names the write '%s', which no instruction uses",
                   writes.items[i]->name);
  }
}

// A write or read with a cost of its own brings it to every model on which a class reaches it.
static void adopt_access(Builder *builder, uint32_t model, uint32_t position) {
  bool added;
  map_insert(builder->arena, &builder->visited, (uint64_t)model << 32 | position, &added);
  if (!added)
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

static MachineModel *machine_of(const Builder *builder, const Record *record) {
  return &builder->machines[sched_model_of(builder->processors, record)];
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
  if (other && builder->target->release->rejects_repeated_costs) {
    record_error(*slot == cost ? other : cost, "'%s' gives the cost of '%s' twice",
                 machine->model->name, access->name);
    record_note(*slot, "the other one is here");
  }
}

static void adopt_declared_costs(Builder *builder) {
  const Records *records = builder->target->records;
  RecordList list = records_derived_unsorted(records, "WriteRes");
  for (uint32_t i = 0; i < list.count; i++) {
    MachineModel *machine = machine_of(builder, list.items[i]);
    attach_cost(builder, machine, list.items[i], "WriteType");
    adopt_resources(builder, machine, list.items[i]);
  }
  list = records_derived(records, "SchedWriteRes");
  for (uint32_t i = 0; i < list.count; i++)
    adopt_resources(builder, machine_of(builder, list.items[i]), list.items[i]);
  list = records_derived_unsorted(records, "ReadAdvance");
  for (uint32_t i = 0; i < list.count; i++) {
    MachineModel *machine = machine_of(builder, list.items[i]);
    attach_cost(builder, machine, list.items[i], "ReadType");
    adopt_forwarding(builder, machine, list.items[i]);
  }
  list = records_derived(records, "SchedReadAdvance");
  for (uint32_t i = 0; i < list.count; i++)
    if (record_optional_def(list.items[i], "SchedModel"))
      adopt_forwarding(builder, machine_of(builder, list.items[i]), list.items[i]);
  list = records_derived(records, "ItinRW");
  for (uint32_t i = 0; i < list.count; i++)
    machine_of(builder, list.items[i])->has_costs = true;
}

static void adopt_declared_resources(const Builder *builder, const char *class_name) {
  RecordList list = records_derived(builder->target->records, class_name);
  for (uint32_t i = 0; i < list.count; i++)
    if (record_optional_def(list.items[i], "SchedModel"))
      adopt_resource(builder, machine_of(builder, list.items[i]), list.items[i]);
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

static uint32_t unit_count(const Record *units) {
  return (uint32_t)sched_number(units, "NumUnits", 0, UINT16_MAX);
}

static void number_resources(const Builder *builder, MachineModel *machine) {
  RecordVec records = {0};
  vec_each (MapEntry, entry, machine->resource_numbers.entries) {
    vec_push(builder->arena, &records, entry->value.constant);
  }
  record_sort_by_name(records.items, records.count, true);
  vec_push(builder->arena, &machine->resources, (Resource){0});
  vec_each (const Record *, record, records) {
    map_find(&machine->resource_numbers, map_key(*record))->value.number = machine->resources.count;
    vec_push(builder->arena, &machine->resources,
             (Resource){*record, record_derives(*record, builder->group_class)});
  }
  for (uint32_t i = 1; i < machine->resources.count; i++) {
    Resource *resource = &machine->resources.items[i];
    const Record *record = resource->record;
    if (resource->is_group) {
      RecordList members = record_defs(record, "Resources");
      for (uint32_t k = 0; k < members.count; k++) {
        vec_push(builder->arena, &resource->members,
                 machine_resource_number(machine, members.items[k], record));
        resource->units += unit_count(members.items[k]);
      }
      continue;
    }
    resource->units = unit_count(record);
    const Record *super = record_optional_def(record, "Super");
    if (record_derives(super, builder->group_class))
      record_fatal(record, "the Super of '%s' is the group '%s'; it must be a ProcResource",
                   record->name, super->name);
    resource->super = super ? machine_resource_number(machine, super, record) : 0;
  }
}

// Each resource as a set: a group's members, or the resource alone.
typedef struct Cover {
  uint64_t *sets;
  uint32_t words;
  IndexVec groups;
} Cover;

static uint64_t *cover_of(const Cover *cover, uint32_t resource) {
  return cover->sets + (size_t)resource * cover->words;
}

static Cover find_cover(Arena *arena, const MachineModel *machine) {
  Cover cover = {.words = bitset_words(machine->resources.count)};
  cover.sets = arena_array(arena, uint64_t, (size_t)cover.words * machine->resources.count);
  for (uint32_t i = 1; i < machine->resources.count; i++) {
    const Resource *resource = &machine->resources.items[i];
    if (resource->is_group)
      vec_push(arena, &cover.groups, i);
    else
      bitset_add(cover_of(&cover, i), i);
    vec_each (uint32_t, member, resource->members) {
      bitset_add(cover_of(&cover, i), *member);
    }
  }
  return cover;
}

static void find_implied(Arena *arena, MachineModel *machine, const Cover *cover, uint32_t number) {
  Resource *resources = machine->resources.items, *resource = &resources[number];
  for (uint32_t super = resource->super; super; super = resources[super].super) {
    if (resource->implied.count == machine->resources.count)
      record_fatal(resources[super].record, "'%s' is its own Super", resources[super].record->name);
    vec_push(arena, &resource->implied, super);
  }
  vec_each (uint32_t, group, cover->groups) {
    if (*group != number &&
        bitset_is_subset(cover_of(cover, number), cover_of(cover, *group), cover->words))
      vec_push(arena, &resource->implied, *group);
  }
}

// The scheduler needs some group to hold all of any two groups that overlap.
static void check_overlaps(const MachineModel *machine, const Cover *cover, uint32_t position) {
  uint32_t number = cover->groups.items[position];
  const Resource *group = &machine->resources.items[number];
  for (uint32_t i = position + 1; i < cover->groups.count; i++) {
    const uint64_t *other = cover_of(cover, cover->groups.items[i]);
    bool is_fine = !bitset_overlaps(cover_of(cover, number), other, cover->words) ||
                   bitset_is_subset(other, cover_of(cover, number), cover->words);
    for (uint32_t k = 0; k < group->implied.count && !is_fine; k++)
      is_fine = bitset_is_subset(other, cover_of(cover, group->implied.items[k]), cover->words);
    if (is_fine)
      continue;
    const Record *record = machine->resources.items[cover->groups.items[i]].record;
    record_error(group->record, "the groups '%s' and '%s' overlap, but no group holds both",
                 group->record->name, record->name);
    record_note(record, "'%s' is defined here", record->name);
    return;
  }
}

static void finish_machine(void *context) {
  const Builder *builder = context;
  MachineModel *machine = builder->machine;
  number_resources(builder, machine);
  if (machine->resources.count > 1 && !machine->has_costs)
    record_fatal(machine->model->record,
                 "'%s' has resources such as '%s', but no WriteRes or SchedWriteRes",
                 machine->model->name, machine->resources.items[1].record->name);
  if (machine->resources.count > UINT16_MAX)
    record_fatal(machine->model->record, "'%s' has more than %d resources", machine->model->name,
                 UINT16_MAX - 1);
  Cover cover = find_cover(builder->arena, machine);
  for (uint32_t i = 1; i < machine->resources.count; i++)
    find_implied(builder->arena, machine, &cover, i);
  for (uint32_t i = 0; i < cover.groups.count; i++)
    check_overlaps(machine, &cover, i);
}

// Stores each def of a class in the member of its model that is at `offset`.
static void adopt_single(const Builder *builder, const char *class_name, size_t offset) {
  RecordList list = records_derived(builder->target->records, class_name);
  for (uint32_t i = 0; i < list.count; i++) {
    MachineModel *machine = machine_of(builder, list.items[i]);
    const Record **slot = (const Record **)((char *)machine + offset);
    if (*slot) {
      record_error(list.items[i], "'%s' has more than one %s", machine->model->name, class_name);
      record_note(*slot, "another one is here");
    }
    *slot = list.items[i];
  }
}

static void adopt_extras(const Builder *builder) {
  RecordList files = records_derived(builder->target->records, "RegisterFile");
  for (uint32_t i = 0; i < files.count; i++) {
    sched_number(files.items[i], "NumPhysRegs", 1, UINT16_MAX);
    MachineModel *machine = machine_of(builder, files.items[i]);
    vec_push(builder->arena, &machine->register_files, files.items[i]);
  }
  adopt_single(builder, "RetireControlUnit", offsetof(MachineModel, retire_unit));
  adopt_single(builder, "LoadQueue", offsetof(MachineModel, load_queue));
  adopt_single(builder, "StoreQueue", offsetof(MachineModel, store_queue));
}

static void *build_machine_models(void *context, Arena *arena) {
  Target *target = context;
  Builder builder = {.target = target,
                     .arena = arena,
                     .processors = target_processors(target),
                     .schedule = target_schedule(target),
                     .units_class = records_class(target->records, "ProcResourceUnits"),
                     .group_class = records_class(target->records, "ProcResGroup")};
  uint32_t count = builder.processors->models.count;
  builder.machines = arena_array(arena, MachineModel, count);
  for (uint32_t i = 0; i < count; i++) {
    builder.machines[i].model = &builder.processors->models.items[i];
    uint32_t accesses = builder.schedule->accesses.count;
    builder.machines[i].cost_records = arena_array(arena, const Record *, accesses);
    builder.machines[i].unsupported = bitset_new(arena, bitset_words(accesses));
    builder.machines[i].forwarded = bitset_new(arena, bitset_words(accesses));
  }
  adopt_reached_costs(&builder);
  adopt_declared_costs(&builder);
  adopt_declared_resources(&builder, "ProcResGroup");
  adopt_declared_resources(&builder, "ProcResourceUnits");
  for (uint32_t i = 0; i < count; i++) {
    builder.machine = &builder.machines[i];
    diag_try(finish_machine, &builder);
  }
  adopt_extras(&builder);
  return builder.machines;
}

const MachineModel *target_machine_models(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_machine_models, target);
}
