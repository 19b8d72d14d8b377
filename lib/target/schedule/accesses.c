// An "access" is a SchedWrite or a SchedRead. This finds those that an instruction, an InstRW, an
// ItinRW or a SchedAlias refers to, numbers them, and gives each class its lists of them: with
// Sched<[WriteLoad, ReadBase, WriteBack]>, the writes are WriteLoad and WriteBack, and the reads
// ReadBase.
#include "builder.h"
#include "ctblgen/support/sort.h"

typedef struct Collector {
  ScheduleBuilder *builder;
  Arena *arena;
  Schedule *schedule;
  const Record *write_class, *sequence_class, *variant_class;
  RecordVec found[2]; // The writes, then the reads.
  Map lists;          // From the items of a list of records to its AccessList.
  Map rules;          // From an InstRW to its AccessRule.
  Map fallbacks;      // From an itinerary class to its AccessRules.
} Collector;

// What a sequence or a variant holds counts as the same kind of access as it does.
static void find_access(Collector *collector, const Record *record, bool is_read) {
  bool added;
  map_insert(collector->arena, &collector->schedule->by_record, map_key(record), &added);
  if (!added)
    return;
  vec_push(collector->arena, &collector->found[is_read], record);
  if (record_derives(record, collector->sequence_class)) {
    RecordList steps = record_defs(record, "Writes");
    for (uint32_t i = 0; i < steps.count; i++)
      find_access(collector, steps.items[i], is_read);
  } else if (record_derives(record, collector->variant_class)) {
    RecordList arms = record_defs(record, "Variants");
    for (uint32_t i = 0; i < arms.count; i++) {
      RecordList selected = record_defs(arms.items[i], "Selected");
      for (uint32_t k = 0; k < selected.count; k++)
        find_access(collector, selected.items[k], is_read);
    }
  }
}

static bool is_read(const Collector *collector, const Record *access) {
  return !record_derives(access, collector->write_class);
}

static void find_operands(Collector *collector, RecordList operands) {
  for (uint32_t i = 0; i < operands.count; i++)
    find_access(collector, operands.items[i], is_read(collector, operands.items[i]));
}

static void find_accesses(Collector *collector) {
  const Records *records = collector->builder->target->records;
  vec_each (SchedClass, class, collector->builder->classes->all) {
    if (!class->overrides.count)
      find_operands(collector, class->operands);
  }
  static const char *const rule_classes[] = {"InstRW", "ItinRW"};
  for (size_t kind = 0; kind < COUNT_OF(rule_classes); kind++) {
    RecordList rules = records_derived(records, rule_classes[kind]);
    for (uint32_t i = 0; i < rules.count; i++)
      find_operands(collector, record_defs(rules.items[i], "OperandReadWrites"));
  }
  RecordList aliases = records_derived(records, "SchedAlias");
  for (uint32_t i = 0; i < aliases.count; i++) {
    const Record *from = record_def(aliases.items[i], "MatchRW");
    const Record *to = record_def(aliases.items[i], "AliasRW");
    if (is_read(collector, from) != is_read(collector, to))
      record_fatal(aliases.items[i], "a SchedAlias cannot join a write and a read: '%s' and '%s'",
                   from->name, to->name);
    find_access(collector, to, is_read(collector, to));
  }
}

static uint32_t position_of(const Collector *collector, const Record *access, bool as_read,
                            const Record *user) {
  const Schedule *schedule = collector->schedule;
  uint32_t position = (uint32_t)map_find(&schedule->by_record, map_key(access))->value.number;
  if (schedule->accesses.items[position].is_read != as_read)
    record_fatal(user, "'%s' is used both as a write and as a read", access->name);
  return position;
}

static IndexVec positions_in(const Collector *collector, const Record *owner, const char *field,
                             bool as_read) {
  RecordList records = record_defs(owner, field);
  IndexVec positions = {0};
  vec_reserve(collector->arena, &positions, records.count);
  for (uint32_t i = 0; i < records.count; i++)
    positions.items[positions.count++] = position_of(collector, records.items[i], as_read, owner);
  return positions;
}

static void number_accesses(Collector *collector) {
  Schedule *schedule = collector->schedule;
  const Records *records = collector->builder->target->records;
  const Record *cost_classes[] = {records_class(records, "SchedWriteRes"),
                                  records_class(records, "SchedReadAdvance")};
  vec_reserve(collector->arena, &schedule->accesses,
              (size_t)schedule->by_record.entries.count + 64);
  vec_push(collector->arena, &schedule->accesses, (SchedAccess){.name = "InvalidWrite"});
  for (int reads = 0; reads < 2; reads++) {
    record_sort_by_name(collector->found[reads].items, collector->found[reads].count, true);
    vec_each (const Record *, record, collector->found[reads]) {
      map_find(&schedule->by_record, map_key(*record))->value.number = schedule->accesses.count;
      vec_push(collector->arena, &schedule->accesses,
               (SchedAccess){.record = *record,
                             .name = (*record)->name,
                             .model = sched_model_if_set(collector->builder->processors, *record),
                             .is_read = reads,
                             .is_sequence = record_derives(*record, collector->sequence_class),
                             .is_variant = record_derives(*record, collector->variant_class),
                             .has_own_cost = record_derives(*record, cost_classes[reads])});
    }
  }
  if (collector->found[0].count > UINT16_MAX)
    record_fatal(collector->found[0].items[UINT16_MAX],
                 "there are %u SchedWrites in use; the generated tables can number only %d",
                 collector->found[0].count, UINT16_MAX);
}

static void read_parts(const Collector *collector, SchedAccess *access) {
  if (access->is_sequence) {
    access->steps = positions_in(collector, access->record, "Writes", access->is_read);
    int64_t repeat = record_int(access->record, "Repeat");
    access->repeat = (uint32_t)MAX(0, MIN(repeat, MAX_SEQUENCE_LENGTH + 1));
  } else if (access->is_variant) {
    access->is_variadic = record_bool(access->record, "Variadic");
    RecordList arms = record_defs(access->record, "Variants");
    for (uint32_t i = 0; i < arms.count; i++)
      vec_push(collector->arena, &access->arms,
               (SchedArm){record_def(arms.items[i], "Predicate"),
                          positions_in(collector, arms.items[i], "Selected", access->is_read)});
  }
}

typedef enum Progress { NOT_STARTED, STARTED, FINISHED } Progress;

static void unroll(const Collector *collector, uint32_t position, uint8_t *progress) {
  SchedAccess *accesses = collector->schedule->accesses.items, *access = &accesses[position];
  if (progress[position] == FINISHED)
    return;
  if (progress[position] == STARTED)
    record_fatal(access->record, "WriteSequence '%s' contains itself", access->name);
  progress[position] = STARTED;
  if (!access->is_sequence)
    vec_push(collector->arena, &access->leaves, position);
  for (uint32_t round = 0; round < access->repeat; round++) {
    vec_each (uint32_t, step, access->steps) {
      unroll(collector, *step, progress);
      IndexVec leaves = accesses[*step].leaves;
      vec_append(collector->arena, &access->leaves, leaves.items, leaves.count);
      if (access->leaves.count > MAX_SEQUENCE_LENGTH)
        record_fatal(access->record, "WriteSequence '%s' unrolls to more than %d writes",
                     access->name, MAX_SEQUENCE_LENGTH);
    }
  }
  progress[position] = FINISHED;
}

static void attach_aliases(Collector *collector) {
  Schedule *schedule = collector->schedule;
  const Record **made_alias_by =
      arena_array(collector->arena, const Record *, schedule->accesses.count);
  RecordList aliases = records_derived(collector->builder->target->records, "SchedAlias");
  for (uint32_t i = 0; i < aliases.count; i++) {
    const Record *alias = aliases.items[i], *replacement = record_def(alias, "AliasRW");
    uint32_t to = position_of(collector, replacement, is_read(collector, replacement), alias);
    made_alias_by[to] = alias;
    const MapEntry *from = map_find(&schedule->by_record, map_key(record_def(alias, "MatchRW")));
    if (!from)
      continue;
    SchedAccess *access = &schedule->accesses.items[from->value.number];
    if (made_alias_by[from->value.number]) {
      record_error(alias, "'%s' stands in for another, so it cannot have an alias of its own",
                   access->name);
      record_note(made_alias_by[from->value.number], "it is made a stand-in here");
      continue;
    }
    vec_push(collector->arena, &access->aliases,
             (SchedAlias){alias, sched_model_if_set(collector->builder->processors, alias), to});
  }
}

static const AccessList *list_of(Collector *collector, RecordList operands, const Record *user) {
  bool added;
  MapValue *known =
      &map_insert(collector->arena, &collector->lists, map_key(operands.items), &added)->value;
  if (added) {
    AccessList *list = known->pointer = arena_new(collector->arena, AccessList);
    list->id = collector->schedule->list_count++;
    for (uint32_t i = 0; i < operands.count; i++) {
      bool as_read = is_read(collector, operands.items[i]);
      IndexVec *side = as_read ? &list->reads : &list->writes;
      vec_push(collector->arena, side,
               position_of(collector, operands.items[i], as_read, user ? user : operands.items[i]));
    }
  }
  return known->pointer;
}

static AccessRule read_rule(Collector *collector, const Record *record) {
  return (AccessRule){record, sched_model_of(collector->builder->processors, record),
                      list_of(collector, record_defs(record, "OperandReadWrites"), record)};
}

static bool less_by_model(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const AccessRule *)a)->model < ((const AccessRule *)b)->model;
}

// Only the itinerary classes of instructions are in `fallbacks`; the others do not matter.
static void read_fallbacks(Collector *collector) {
  RecordList records = records_derived(collector->builder->target->records, "ItinRW");
  AccessRules rules = {0};
  vec_each (const Record *const, record, records) {
    vec_push(collector->arena, &rules, read_rule(collector, *record));
    if (vec_last(rules).model == UNUSED_SCHED_MODEL)
      record_fatal(*record, "this ItinRW belongs to '%s', which no processor uses",
                   sched_owner(*record)->name);
  }
  vec_sort_stable(collector->arena, &rules, less_by_model, NULL);
  vec_each (AccessRule, rule, rules) {
    RecordList itineraries = record_defs(rule->record, "MatchedItinClasses");
    for (uint32_t i = 0; i < itineraries.count; i++) {
      const MapEntry *entry = map_find(&collector->fallbacks, map_key(itineraries.items[i]));
      if (!entry)
        continue;
      AccessRules *fallbacks = entry->value.pointer;
      const AccessRule *earlier = access_rule_find(*fallbacks, rule->model);
      if (!earlier) {
        vec_push(collector->arena, fallbacks, *rule);
      } else if (earlier->record != rule->record) {
        record_error(rule->record, "two ItinRWs of '%s' match the itinerary class '%s'",
                     sched_owner(rule->record)->name, itineraries.items[i]->name);
        record_note(earlier->record, "the other one is here");
      }
    }
  }
}

static AccessRules read_overrides(Collector *collector, const SchedClass *class) {
  AccessRules overrides = {0};
  vec_reserve(collector->arena, &overrides, class->overrides.count);
  vec_each (const Record *, record, class->overrides) {
    bool added;
    MapValue *rule =
        &map_insert(collector->arena, &collector->rules, map_key(*record), &added)->value;
    if (added) {
      AccessRule read = read_rule(collector, *record);
      rule->pointer = arena_copy(collector->arena, &read, sizeof read);
    }
    overrides.items[overrides.count++] = *(const AccessRule *)rule->pointer;
  }
  return overrides;
}

static void describe_classes(Collector *collector) {
  const SchedClasses *classes = collector->builder->classes;
  vec_each (SchedClass, class, classes->all) {
    MapValue *fallbacks =
        &map_insert(collector->arena, &collector->fallbacks, map_key(class->itinerary), NULL)
             ->value;
    if (!fallbacks->pointer)
      fallbacks->pointer = arena_new(collector->arena, AccessRules);
  }
  read_fallbacks(collector);
  vec_reserve(collector->arena, &collector->schedule->classes, classes->all.count);
  vec_each (SchedClass, class, classes->all) {
    const AccessRules *fallbacks =
        map_find(&collector->fallbacks, map_key(class->itinerary))->value.pointer;
    vec_push(collector->arena, &collector->schedule->classes,
             (ClassAccesses){.name = class->name,
                             .accesses = list_of(collector, class->operands, NULL),
                             .overrides = read_overrides(collector, class),
                             .fallbacks = *fallbacks});
  }
}

void schedule_collect_accesses(ScheduleBuilder *builder) {
  const Records *records = builder->target->records;
  Schedule *schedule = builder->schedule;
  Collector collector = {.builder = builder,
                         .arena = builder->arena,
                         .schedule = schedule,
                         .write_class = records_class(records, "SchedWrite"),
                         .sequence_class = records_class(records, "WriteSequence"),
                         .variant_class = records_class(records, "SchedVariant")};
  find_accesses(&collector);
  number_accesses(&collector);
  vec_each (SchedAccess, access, schedule->accesses) {
    read_parts(&collector, access);
  }
  uint8_t *progress = arena_array(builder->arena, uint8_t, schedule->accesses.count);
  for (uint32_t i = 1; i < schedule->accesses.count; i++)
    unroll(&collector, i, progress);
  attach_aliases(&collector);
  describe_classes(&collector);
}

static void *build_schedule(void *context, Arena *arena) {
  Target *target = context;
  ScheduleBuilder builder = {target, arena, target_processors(target), target_sched_classes(target),
                             arena_new(arena, Schedule)};
  schedule_collect_accesses(&builder);
  schedule_resolve_variants(&builder);
  return builder.schedule;
}

const Schedule *target_schedule(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_schedule, target);
}
