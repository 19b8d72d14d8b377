#include "ctblgen/target/machine_models.h"
#include "ctblgen/target/sched_classes.h"
#include "ctblgen/target/sched_coverage.h"

// How many instructions an error about an incomplete model points at.
enum { SHOWN_INSTRUCTIONS = 20 };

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

// The opcodes of the instructions that need data on a model but whose class is `lacking` it.
static IndexVec find_uncovered(Arena *arena, Target *target, const SchedModel *model,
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

void sched_check_complete(Arena *arena, Target *target) {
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
    IndexVec opcodes = find_uncovered(arena, target, model, lacking);
    if (opcodes.count)
      report_incomplete(target, model, opcodes);
  }
}

static bool has_costs(Target *target, const SchedModel *model) {
  return target_machine_models(target)[model->index].has_costs;
}

bool sched_model_has_data(Target *target, const SchedModel *model) {
  return model->itinerary_data || has_costs(target, model);
}

IndexVec sched_model_gaps(Arena *arena, Target *target, const SchedModel *model) {
  const Schedule *schedule = target_schedule(target);
  uint32_t count = target_sched_classes(target)->all.count;
  bool *lacking = arena_array(arena, bool, count), is_costed = has_costs(target, model);
  for (uint32_t i = 0; i < count; i++) {
    const ClassAccesses *class = &schedule->classes.items[i];
    bool has_writes = class->accesses->writes.count ||
                      access_rule_find(class->overrides, model->index) ||
                      access_rule_find(class->fallbacks, model->index);
    lacking[i] = !(is_costed && has_writes) && !(model->itinerary_data && model->itinerary_data[i]);
  }
  const Instruction *instructions = target_instructions(target)->items;
  IndexVec all = find_uncovered(arena, target, model, lacking), gaps = {0};
  vec_each (uint32_t, opcode, all) {
    const Instruction *instruction = &instructions[*opcode];
    const List *stated = value_list(record_value(instruction->record, "SchedRW"));
    if (!instruction->is_generic && !instruction_has(instruction, PSEUDO) &&
        !instruction_has(instruction, CODEGEN_ONLY) && (!stated || stated->count))
      vec_push(arena, &gaps, *opcode);
  }
  return gaps;
}
