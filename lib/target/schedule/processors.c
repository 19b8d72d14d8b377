#include "ctblgen/target/processors.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/sched_classes.h"

RecordVec sched_sort_by_unique(Arena *arena, RecordList list, const char *field, const char *what) {
  RecordVec records = record_list_copy(arena, list);
  vec_sort_stable(arena, &records, record_less_by_text, (void *)field);
  for (uint32_t i = 1; i < records.count; i++) {
    const char *name = record_text(records.items[i], field);
    if (name == record_text(records.items[i - 1], field)) {
      record_error(records.items[i], "there is already a %s named '%s'", what, name);
      record_note(records.items[i - 1], "the other one is here");
    }
  }
  return records;
}

static const Record *const *place_itinerary_data(Arena *arena, const SchedClasses *classes,
                                                 const Record *itineraries) {
  RecordList listed = record_defs(itineraries, "IID");
  if (!listed.count)
    return NULL;
  // Of two entries for one itinerary class, the later counts.
  Map by_class = {0};
  for (uint32_t i = 0; i < listed.count; i++)
    map_insert(arena, &by_class, map_key(record_def(listed.items[i], "TheClass")), NULL)
        ->value.constant = listed.items[i];
  const Record **data = arena_array(arena, const Record *, classes->all.count);
  for (uint32_t i = 0; i < classes->all.count; i++) {
    const MapEntry *entry = map_find(&by_class, map_key(classes->all.items[i].itinerary));
    data[i] = entry ? entry->value.constant : NULL;
  }
  return data;
}

// Itineraries that a processor names itself take the place of its SchedMachineModel.
static uint32_t find_model(Arena *arena, Processors *processors, const Record *model,
                           const Record *own_itineraries) {
  bool added;
  const Record *key = own_itineraries ? own_itineraries : model;
  MapEntry *entry = map_insert(arena, &processors->by_record, map_key(key), &added);
  if (added) {
    entry->value.number = processors->models.count;
    vec_push(arena, &processors->models,
             (SchedModel){
                 .index = processors->models.count,
                 .name = own_itineraries ? text_format(arena, "%sModel", key->name) : key->name,
                 .record = model,
                 .itineraries = own_itineraries ? key : record_def(model, "Itineraries"),
             });
  }
  return (uint32_t)entry->value.number;
}

static void *build_processors(void *context, Arena *arena) {
  Target *target = context;
  Processors *processors = arena_new(arena, Processors);
  const Record *no_model = records_def(target->records, "NoSchedModel");
  if (!no_model)
    diag_fatal(NO_LOC, "'NoSchedModel' is not defined; include \"llvm/Target/Target.td\"");
  find_model(arena, processors, no_model, NULL);

  RecordVec records = sched_sort_by_unique(arena, records_derived(target->records, "Processor"),
                                           "Name", "processor");
  vec_each (const Record *, record, records) {
    const Record *itineraries = record_def(*record, "ProcItin");
    uint32_t model = find_model(arena, processors, record_def(*record, "SchedModel"),
                                record_list(itineraries, "IID")->count ? itineraries : NULL);
    vec_push(arena, &processors->all, (Processor){*record, record_text(*record, "Name"), model});
  }

  const SchedClasses *classes = target_sched_classes(target);
  vec_each (SchedModel, model, processors->models) {
    model->itinerary_data = place_itinerary_data(arena, classes, model->itineraries);
    processors->has_itineraries |= model->itinerary_data != NULL;
  }
  return processors;
}

const Processors *target_processors(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build_processors, target);
}

static uint32_t model_index(const Processors *processors, const Record *model) {
  const MapEntry *entry = map_find(&processors->by_record, map_key(model));
  return entry ? (uint32_t)entry->value.number : UNUSED_SCHED_MODEL;
}

uint32_t sched_model_of(const Processors *processors, const Record *record) {
  return model_index(processors, sched_owner(record));
}

uint32_t sched_model_if_set(const Processors *processors, const Record *record) {
  const Record *model = value_record(record_find(record, "SchedModel"));
  return model ? model_index(processors, model) : NO_SCHED_MODEL;
}

int64_t sched_checked(const Record *record, const char *what, int64_t value, int64_t low,
                      int64_t high) {
  if (value < low || value > high)
    record_fatal(record, "%s is %lld here; it must be from %lld to %lld", what, (long long)value,
                 (long long)low, (long long)high);
  return value;
}

int64_t sched_number(const Record *record, const char *field, int64_t low, int64_t high) {
  return sched_checked(record, field, record_int(record, field), low, high);
}
