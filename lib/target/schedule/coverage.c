#include "ctblgen/target/machine_models.h"
#include "ctblgen/target/sched_classes.h"
#include "ctblgen/target/sched_coverage.h"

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
  IndexVec all = sched_uncovered(arena, target, model, lacking), gaps = {0};
  vec_each (uint32_t, opcode, all) {
    const Instruction *instruction = &instructions[*opcode];
    const List *stated = value_list(record_value(instruction->record, "SchedRW"));
    if (!instruction->is_generic && !instruction_has(instruction, PSEUDO) &&
        !instruction_has(instruction, CODEGEN_ONLY) && (!stated || stated->count))
      vec_push(arena, &gaps, *opcode);
  }
  return gaps;
}
