// unscheduled: one summary per model of the instructions that its processors' features allow and
// that it has no data for.
#include "ctblgen/lint/lint.h"
#include "ctblgen/target/asm_conditions.h"
#include "ctblgen/target/features.h"
#include "ctblgen/target/sched_coverage.h"

// How many instructions a warning points at.
enum { SHOWN_INSTRUCTIONS = 5 };

typedef struct Checker {
  Arena *arena;
  const Features *features;
  Vec(const uint64_t *) enabled; // The features of each processor of the model.
  Map verdicts;                  // From a list of predicates to whether one of those meets it.
} Checker;

static bool holds(const Checker *checker, const uint64_t *enabled, const Record *predicate,
                  const Value *node) {
  ConditionKind kind = asm_condition_kind(predicate, node);
  if (kind == CONDITION_FEATURE)
    return bitset_has(enabled, features_find(checker->features, value_record(node))->index);
  const Dag *dag = value_dag(node);
  if (kind == CONDITION_NOT)
    return !holds(checker, enabled, predicate, dag->items[0].value);
  vec_each (const DagArg, part, *dag) {
    if (holds(checker, enabled, predicate, part->value) == (kind == CONDITION_ANY))
      return kind == CONDITION_ANY;
  }
  return kind == CONDITION_ALL;
}

// A predicate that is only C++ cannot be judged, and counts as not met.
static bool meets(const Checker *checker, const uint64_t *enabled, RecordList predicates) {
  for (uint32_t i = 0; i < predicates.count; i++) {
    const Record *predicate = predicates.items[i];
    if (!is_asm_predicate(predicate) ||
        !holds(checker, enabled, predicate, asm_condition(predicate)))
      return false;
  }
  return true;
}

static bool can_run(Checker *checker, const Record *instruction) {
  bool added;
  RecordList predicates = record_defs(instruction, "Predicates");
  MapValue *verdict =
      &map_insert(checker->arena, &checker->verdicts, map_key(predicates.items), &added)->value;
  for (uint32_t i = 0; added && i < checker->enabled.count && !verdict->number; i++)
    verdict->number = meets(checker, checker->enabled.items[i], predicates);
  return verdict->number;
}

static void check_model(Target *target, Arena *arena, const SchedModel *model) {
  Checker checker = {arena, target_features(target)};
  const Processors *processors = target_processors(target);
  vec_each (Processor, processor, processors->all) {
    if (processor->model != model->index)
      continue;
    uint64_t *enabled = bitset_new(arena, checker.features->words);
    IndexVec listed = features_listed(arena, checker.features, processor->record, "Features");
    vec_each (uint32_t, feature, listed) {
      features_enable(checker.features, enabled, *feature);
    }
    vec_push(arena, &checker.enabled, enabled);
  }
  const Instruction *instructions = target_instructions(target)->items;
  IndexVec gaps = sched_model_gaps(arena, target, model);
  RecordVec missing = {0};
  vec_each (uint32_t, opcode, gaps) {
    if (can_run(&checker, instructions[*opcode].record))
      vec_push(arena, &missing, instructions[*opcode].record);
  }
  if (!missing.count)
    return;
  const Record *owner = record_bool(model->record, "NoModel") ? model->itineraries : model->record;
  record_warning("unscheduled", owner,
                 "'%s' has no scheduling data for %u instruction%s that its features allow",
                 owner->name, missing.count, missing.count == 1 ? "" : "s");
  for (uint32_t i = 0; i < MIN(missing.count, SHOWN_INSTRUCTIONS); i++)
    record_note(missing.items[i], "'%s' has none", missing.items[i]->name);
}

void lint_unscheduled(Lint *lint) {
  Target *target = lint->target;
  Arena *arena = lint->arena;
  const Processors *processors = target_processors(target);
  vec_each (SchedModel, model, processors->models) {
    if (sched_model_has_data(target, model))
      check_model(target, arena, model);
  }
}
