// too-few-writes and default-latency. The writes of a class give the latencies of an instruction's
// results in order, so
//
//   def : InstRW<[WriteLoad], (instrs LOAD_PAIR)>;
//
// says nothing of the second result. LLVM assumes a default for it, and a build with assertions
// stops with "DefIdx 1 exceeds machine model writes" if the model is complete.
#include "ctblgen/lint/lint.h"
#include "ctblgen/target/sched_classes.h"
#include "ctblgen/target/sched_costs.h"

enum { NO_DATA = UINT16_MAX };

typedef struct Checker {
  Lint *lint; // Each warning has its own, so that one does not hide the other.
  const Schedule *schedule;
  const SchedModel *model;
  const ClassCost *costs; // By class.
  bool is_complete;
} Checker;

// The fewest writes of a class, or of those that its variants resolve to.
static uint32_t fewest_writes(const Checker *checker, uint32_t class) {
  const ClassCost *cost = &checker->costs[class];
  if (cost->micro_ops != VARIANT_MICRO_OPS)
    return cost->micro_ops != INVALID_MICRO_OPS && cost->count[COST_LATENCIES]
               ? cost->count[COST_LATENCIES]
               : NO_DATA;
  uint32_t fewest = NO_DATA;
  vec_each (const SchedTransition, transition,
            checker->schedule->classes.items[class].transitions) {
    // A class that variants resolve to has no variants left.
    if (transition->model == checker->model->index &&
        checker->costs[transition->to].micro_ops != VARIANT_MICRO_OPS)
      fewest = MIN(fewest, fewest_writes(checker, transition->to));
  }
  return fewest;
}

// An OptionalDefOperand, and an output that is not a register, need no write.
static uint32_t count_results(const Operands *operands) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < operands_output_slots(operands); i++) {
    const OperandSlot *slot = &operands->slots[i];
    const Record *def = operand_unwrap(slot->record);
    count += !operands->items[slot->operand].info->is_optional_def && !record_is(def, "Operand");
  }
  return count;
}

// The def that lists the instruction's writes on the model.
static const Record *source_of_writes(const Checker *checker, const Instruction *instruction,
                                      uint32_t class) {
  const ClassAccesses *accesses = &checker->schedule->classes.items[class];
  const AccessRule *rule = access_rule_find(accesses->overrides, checker->model->index);
  if (!rule && !accesses->accesses->writes.count)
    rule = access_rule_find(accesses->fallbacks, checker->model->index);
  return rule ? rule->record : instruction->record;
}

static void check(const Checker *checker, const Instruction *instruction, uint32_t class) {
  uint32_t results = count_results(instruction->operands), writes = fewest_writes(checker, class);
  if (writes >= results)
    return;
  const Record *source = source_of_writes(checker, instruction, class);
  if (!lint_is_news(checker->lint, source))
    return;
  record_warning(checker->is_complete ? "too-few-writes" : "default-latency", source,
                 "'%s' has %u results but %u write%s on '%s', so %s; list a write for each result",
                 instruction->name, results, writes, writes == 1 ? "" : "s", checker->model->name,
                 checker->is_complete ? "a scheduler with assertions stops at it"
                                      : "the rest get a default latency");
  if (source != instruction->record)
    record_note(instruction->record, "'%s' is defined here", instruction->name);
}

void lint_too_few_writes(Lint *lint) {
  Target *target = lint->target;
  const SchedCosts *costs = target_sched_costs(target);
  const uint32_t *class_of = target_sched_classes(target)->of_opcode;
  Lint lenient = *lint;
  Vec(const Instruction *) candidates = {0};
  vec_each (const Instruction, instruction, *target_instructions(target)) {
    if (!instruction->is_generic && operands_output_slots(instruction->operands) > 1)
      vec_push(lint->arena, &candidates, instruction);
  }
  vec_each (const SchedModel, model, target_processors(target)->models) {
    bool is_complete = record_bool(model->record, "CompleteModel");
    Checker checker = {is_complete ? lint : &lenient, target_schedule(target), model,
                       costs->by_model[model->index], is_complete};
    // With itineraries as well, LLVM takes the latencies of operands from those.
    if (!checker.costs || model->itinerary_data)
      continue;
    vec_each (const Instruction *const, instruction, candidates)
      check(&checker, *instruction, class_of[(*instruction)->index]);
  }
}
