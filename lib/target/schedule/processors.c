#include "ctblgen/target/processors.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/sched_classes.h"

// How many instructions an error about an incomplete model points at.
enum { SHOWN_INSTRUCTIONS = 20 };

static bool less_by_name_field(const void *a, const void *b, void *unused) {
  (void)unused;
  return strcmp(record_text(*(const Record *const *)a, "Name"),
                record_text(*(const Record *const *)b, "Name")) < 0;
}

void sort_by_unique_name(Arena *scratch, RecordVec *records, const char *what) {
  vec_sort_stable(scratch, records, less_by_name_field, NULL);
  for (uint32_t i = 1; i < records->count; i++) {
    const char *name = record_text(records->items[i], "Name");
    if (name == record_text(records->items[i - 1], "Name")) {
      record_error(records->items[i], "there is already a %s named '%s'", what, name);
      record_note(records->items[i - 1], "the other one is here");
    }
  }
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

  RecordVec records = record_list_copy(arena, records_derived(target->records, "Processor"));
  sort_by_unique_name(arena, &records, "processor");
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

static uint32_t model_index(const Processors *processors, const Record *model, const Record *user) {
  const MapEntry *entry = map_find(&processors->by_record, map_key(model));
  if (!entry) {
    record_error(user, "this belongs to the scheduling model '%s', which no processor uses",
                 model->name);
    record_note(model, "name '%s' in a ProcessorModel", model->name);
    diag_stop();
  }
  return (uint32_t)entry->value.number;
}

uint32_t sched_model_of(const Processors *processors, const Record *record) {
  return model_index(processors, sched_owner(record), record);
}

uint32_t sched_model_if_set(const Processors *processors, const Record *record) {
  const Record *model = value_record(record_find(record, "SchedModel"));
  return model ? model_index(processors, model, record) : NO_SCHED_MODEL;
}

// Whether the instruction has one of the predicates that a model lists as unsupported.
static bool is_unsupported(Arena *arena, Map *verdicts, const Record *instruction,
                           RecordList unsupported) {
  bool added;
  MapValue *verdict =
      &map_insert(arena, verdicts, map_key(record_value(instruction, "Predicates")), &added)->value;
  if (added) {
    RecordList predicates = record_defs(instruction, "Predicates");
    for (uint32_t i = 0; i < predicates.count; i++)
      verdict->number |= record_list_find(unsupported, predicates.items[i]) >= 0;
  }
  return verdict->number;
}

IndexVec sched_uncovered(Arena *arena, Target *target, const SchedModel *model,
                         const bool *lacking) {
  const Instructions *instructions = target_instructions(target);
  const uint32_t *class_of = target_sched_classes(target)->of_opcode;
  RecordList unsupported = record_defs(model->record, "UnsupportedFeatures");
  Map verdicts = {0};
  IndexVec opcodes = {0};
  for (uint32_t opcode = 0; opcode < instructions->count; opcode++) {
    const Instruction *instruction = &instructions->items[opcode];
    if (!lacking[class_of[opcode]] || instruction_has(instruction, NO_SCHEDULING_INFO))
      continue;
    if (unsupported.count && is_unsupported(arena, &verdicts, instruction->record, unsupported))
      continue;
    // An empty SchedRW says that the instruction needs no data.
    if (class_of[opcode] || value_is_unset(record_value(instruction->record, "SchedRW")))
      vec_push(arena, &opcodes, opcode);
  }
  return opcodes;
}

static void report_incomplete(Target *target, const SchedModel *model, IndexVec opcodes) {
  const Instruction *instructions = target_instructions(target)->items;
  record_error(model->record,
               "scheduling model '%s' is marked complete, but has no data for %u instruction%s",
               model->name, opcodes.count, opcodes.count == 1 ? "" : "s");
  for (uint32_t i = 0; i < MIN(opcodes.count, SHOWN_INSTRUCTIONS); i++) {
    const Instruction *instruction = &instructions[opcodes.items[i]];
    record_note(instruction->record, "'%s' has none", instruction->name);
  }
  diag_note(record_loc(model->record),
            "give each a Sched list, an itinerary or an InstRW, or set its hasNoSchedulingInfo; or "
            "set the model's UnsupportedFeatures, or `CompleteModel = 0`");
}

static void *check_complete(void *context, Arena *arena) {
  Target *target = context;
  const Processors *processors = target_processors(target);
  const SchedClasses *classes = target_sched_classes(target);
  const Record *write_class = records_class(target->records, "SchedWrite");
  bool *has_writes = arena_array(arena, bool, classes->all.count);
  for (uint32_t i = 0; i < classes->all.count; i++) {
    RecordList operands = classes->all.items[i].operands;
    for (uint32_t k = 0; k < operands.count && !has_writes[i]; k++)
      has_writes[i] = record_derives(operands.items[k], write_class);
  }

  bool *lacking = arena_array(arena, bool, classes->all.count);
  vec_each (SchedModel, model, processors->models) {
    if (!record_bool(model->record, "CompleteModel"))
      continue;
    for (uint32_t i = 0; i < classes->all.count; i++) {
      const SchedClass *class = &classes->all.items[i];
      bool has_itinerary =
          model->itinerary_data && class->itinerary != classes->all.items[0].itinerary;
      lacking[i] = !has_writes[i] && !has_itinerary &&
                   record_list_find(record_list_of(class->override_models), model->record) < 0;
    }
    IndexVec opcodes = sched_uncovered(arena, target, model, lacking);
    if (opcodes.count)
      report_incomplete(target, model, opcodes);
  }
  return target;
}

void sched_check_complete(Target *target) {
  static const char key;
  pool_once(target->pool, &key, check_complete, target);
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
