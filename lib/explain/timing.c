#include "timing.h"

#include "ctblgen/support/text.h"
#include "ctblgen/target/sched_classes.h"
#include "ctblgen/target/sched_costs.h"

void explain_stages(Answer *answer, const Record *itinerary_data) {
  RecordList stages = record_defs(itinerary_data, "Stages");
  answer_list(answer, "stages");
  for (uint32_t i = 0; i < stages.count; i++) {
    RecordList units = record_defs(stages.items[i], "Units");
    int64_t cycles = record_int(stages.items[i], "Cycles");
    answer_say(answer, "%s", i ? "; " : "");
    answer_object(answer, NULL);
    answer_list(answer, "units");
    for (uint32_t k = 0; k < units.count; k++)
      answer_text(answer, NULL, k ? " or %s" : "%s", units.items[k]->name);
    answer_close(answer);
    answer_number(answer, "cycles", cycles == 1 ? NULL : " for %s cycles", cycles);
    answer_close(answer);
  }
  answer_close(answer);
  answer_say(answer, "%s\n", stages.count ? "" : "no stages");
}

static void explain_itinerary(Answer *answer, const Record *data) {
  answer_object(answer, "itinerary");
  answer_say(answer, "  stages: ");
  explain_stages(answer, data);
  IntVec cycles = record_ints(answer->arena, data, "OperandCycles");
  answer_list(answer, "operand_cycles");
  for (uint32_t i = 0; i < cycles.count; i++)
    answer_number(answer, NULL, i ? ", %s" : "  operand cycles: %s", cycles.items[i]);
  answer_close(answer);
  answer_say(answer, "%s", cycles.count ? "\n" : "");
  answer_close(answer);
}

typedef struct Timing {
  Answer *answer;
  const Schedule *schedule;
  const SchedCosts *costs;
  const MachineModel *machine;
} Timing;

static const CostRow *first_row(const Timing *timing, const ClassCost *cost, CostTable table) {
  return &timing->costs->tables[table].items[cost->first[table]];
}

// The latency of an instruction is that of its slowest write.
static void explain_fixed_cost(const Timing *timing, const ClassCost *cost) {
  Answer *answer = timing->answer;
  int32_t latency = 0;
  answer_list(answer, "write_latencies");
  for (uint32_t i = 0; i < cost->count[COST_LATENCIES]; i++) {
    int32_t cycles = first_row(timing, cost, COST_LATENCIES)[i].latency.cycles;
    answer_number(answer, NULL, NULL, cycles);
    latency = MAX(latency, cycles);
  }
  answer_close(answer);
  answer_number(answer, "latency", "latency %s", latency);
  answer_number(answer, "micro_ops", cost->micro_ops == 1 ? ", %s micro-op" : ", %s micro-ops",
                cost->micro_ops);
  answer_list(answer, "resources");
  for (uint32_t i = 0; i < cost->count[COST_USES]; i++) {
    const CostRow *row = &first_row(timing, cost, COST_USES)[i];
    int cycles = row->use.release - row->use.acquire;
    answer_object(answer, NULL);
    answer_text(answer, "name", i ? ", %s" : ", on %s",
                timing->machine->resources.items[row->use.resource].record->name);
    answer_number(answer, "cycles", cycles == 1 ? NULL : " for %s cycles", cycles);
    answer_close(answer);
  }
  answer_close(answer);
  answer_say(answer, "\n");
}

// A class with variants stands for the first other class whose predicates hold at run time.
static void explain_cost(const Timing *timing, uint32_t class, int depth) {
  Answer *answer = timing->answer;
  uint32_t model = timing->machine->model->index;
  const ClassCost *cost = &timing->costs->by_model[model][class];
  if (cost->micro_ops == INVALID_MICRO_OPS) {
    answer_say(answer, "no data\n");
    return;
  }
  if (cost->micro_ops != VARIANT_MICRO_OPS) {
    explain_fixed_cost(timing, cost);
    return;
  }
  answer_say(answer, "the first of these that holds\n");
  answer_list(answer, "variants");
  vec_each (const SchedTransition, transition, timing->schedule->classes.items[class].transitions) {
    if (transition->model != model)
      continue;
    answer_object(answer, NULL);
    answer_say(answer, "%*s", 2 * depth, "");
    answer_names(answer, "predicates", "%s: ", record_list_of(transition->predicates));
    explain_cost(timing, transition->to, depth + 1);
    answer_close(answer);
  }
  answer_close(answer);
}

static const SchedModel *choose_model(const Subject *subject) {
  const Processors *processors = target_processors(subject->job->target);
  if (subject->processor)
    return &processors->models.items[subject->processor->model];
  // The first model is NoSchedModel.
  return processors->models.count == 2 ? &processors->models.items[1] : NULL;
}

static void explain_on_model(Answer *answer, Target *target, const SchedModel *model,
                             uint32_t class) {
  const Record *data = model->itinerary_data ? model->itinerary_data[class] : NULL;
  const MachineModel *machine = &target_machine_models(target)[model->index];
  if (data)
    explain_itinerary(answer, data);
  if (machine->has_costs && class) {
    answer_say(answer, "  ");
    explain_cost(&(Timing){answer, target_schedule(target), target_sched_costs(target), machine},
                 class, 2);
  } else if (!data) {
    answer_say(answer, "  no data\n");
  }
}

void explain_timing(Answer *answer, const Subject *subject, const Instruction *instruction) {
  Target *target = subject->job->target;
  const SchedModel *model = choose_model(subject);
  const Record *itinerary = record_def(instruction->record, "Itinerary");
  bool has_list = !value_is_unset(record_value(instruction->record, "SchedRW"));
  RecordList accesses = has_list ? record_defs(instruction->record, "SchedRW") : (RecordList){0};
  answer_object(answer, "schedule");
  answer_say(answer, "\nScheduling");
  answer_text(answer, "model", " in %s", model ? model->name : NULL);
  answer_say(answer, ":\n");
  answer_text(answer, "itinerary_class", "  itinerary class %s\n",
              text_equal(itinerary->name, "NoItinerary") ? NULL : itinerary->name);
  answer_names(answer, "writes_and_reads", "  %s\n", accesses);
  if (model) {
    const SchedClasses *classes = target_sched_classes(target);
    uint32_t class = classes->of_opcode[instruction->index];
    const SchedClass *own = &classes->all.items[class];
    int rule = record_list_find(record_list_of(own->override_models), model->record);
    answer_place(answer, "override", "  overridden by the InstRW at %s\n",
                 rule < 0 ? NO_LOC : record_loc(own->overrides.items[rule]));
    explain_on_model(answer, target, model, class);
  } else {
    answer_say(answer, target_processors(target)->models.count > 1
                           ? "  latency and units depend on --cpu\n"
                           : "  no processor has a model\n");
  }
  answer_close(answer);
}
