// variant-operand. A variant's predicate runs on every instruction that has the variant. With
//
//   def IsZero : MCSchedPredicate<CheckImmOperand<2, 0>>;
//
// an instruction with two operands makes the scheduler read past the last. The predicate is
// followed as the generated code would follow it, so a test behind a CheckOpcode that fails is
// never reached.
#include "ctblgen/lint/lint.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/sched_classes.h"
#include "ctblgen/target/schedule.h"
#include <stdlib.h>

// Bounds the work on a predicate that names itself, which the generators report.
enum { MAX_STEPS = 10000 };

typedef enum Truth {
  NEVER,
  ALWAYS,
  SOMETIMES, // It depends on the operands' values.
  OPAQUE,    // It is C++ that may guard what follows, so the walk ends.
} Truth;

typedef enum Reading { AS_ANYTHING, AS_IMMEDIATE, AS_REGISTER } Reading;

typedef struct Walk {
  Lint *lint;
  const Instruction *instruction;
  const SchedModel *model;
  const Record *condition; // The SchedPredicateBase being followed.
  uint32_t steps;
} Walk;

static bool is_register(const Instruction *instruction, uint64_t index) {
  const Operands *operands = instruction->operands;
  if (index >= operands->slot_count)
    return !operands->is_variadic; // The implicit registers follow.
  return record_is(operand_unwrap(operands->slots[index].record), "RegisterClass");
}

// Any other Operand may hold a register, as the parts of an address do.
static bool is_immediate(const Instruction *instruction, uint64_t index) {
  const Operands *operands = instruction->operands;
  const Record *type = index < operands->slot_count ? operands->slots[index].record : NULL;
  return record_is(type, "Operand") &&
         (record_is(type, "ImmLeaf") ||
          text_equal(record_text(type, "OperandType"), "OPERAND_IMMEDIATE"));
}

static Truth read_operand(Walk *walk, uint64_t index, Reading reading) {
  const Instruction *instruction = walk->instruction;
  uint32_t count = instruction->operands->slot_count;
  uint32_t implicit = instruction->implicit_defs.count + instruction->implicit_uses.count;
  bool is_absent = index >= count && !instruction->operands->is_variadic &&
                   (reading == AS_IMMEDIATE || index >= count + implicit);
  if (!is_absent && !(reading == AS_IMMEDIATE && is_register(instruction, index)) &&
      !(reading == AS_REGISTER && is_immediate(instruction, index)))
    return SOMETIMES;
  if (!lint_is_news(walk->lint, instruction->record))
    return OPAQUE;
  const char *problem =
      is_absent ? text_format(walk->lint->arena, "although it has only %u, counted from 0", count)
      : reading == AS_REGISTER ? "as a register, although it is an immediate"
                               : "as an immediate, although it is a register";
  record_warning("variant-operand", instruction->record,
                 "on '%s', a variant tests operand %llu of '%s' %s, so the scheduler asserts or "
                 "chooses at random; correct the index, or give the instruction another write",
                 walk->model->name, (unsigned long long)index, instruction->name, problem);
  record_note(walk->condition, "this is the variant's predicate");
  return OPAQUE;
}

static Truth read_field(Walk *walk, const Record *test, const char *field, Reading reading) {
  return read_operand(walk, (uint64_t)record_int(test, field), reading);
}

static Truth truth_of(bool holds) {
  return holds ? ALWAYS : NEVER;
}

static Truth negate(Truth truth) {
  return truth == NEVER || truth == ALWAYS ? truth_of(truth == NEVER) : truth;
}

static Truth follow(Walk *walk, const Record *test);

// `decisive` is the value that ends the sequence: NEVER for &&, and ALWAYS for ||.
static Truth follow_all(Walk *walk, RecordList tests, Truth decisive) {
  Truth result = negate(decisive);
  vec_each (const Record *const, test, tests) {
    Truth truth = follow(walk, *test);
    if (truth == decisive || truth == OPAQUE)
      return truth;
    if (truth == SOMETIMES)
      result = SOMETIMES;
  }
  return result;
}

static bool lists_instruction(const Walk *walk, const Record *def, const char *field) {
  return record_list_find(record_defs(def, field), walk->instruction->record) >= 0;
}

static const Record *chosen_case(const Walk *walk, const Record *statement) {
  RecordList cases = record_defs(statement, "Cases");
  vec_each (const Record *const, item, cases) {
    if (lists_instruction(walk, *item, "Opcodes"))
      return record_def(*item, "CaseStmt");
  }
  return record_def(statement, "DefaultCase");
}

// Of C++, an operand is sure to be read if no condition comes before it but tests of the values of
// other operands, as in `MI->getOperand(1).getImm() == 0 && MI->getOperand(4).getImm() == 0`.
static Truth follow_code(Walk *walk, const char *code) {
  static const char call[] = "MI->getOperand(";
  for (;;) {
    const char *place = strstr(code, call);
    if (!place || strcspn(code, "&|?") < (size_t)(place - code) || !is_digit(place[strlen(call)]))
      return OPAQUE;
    char *end;
    uint64_t index = strtoull(place + strlen(call), &end, 10);
    Reading reading = text_starts_with(end, ").getImm()")   ? AS_IMMEDIATE
                      : text_starts_with(end, ").getReg()") ? AS_REGISTER
                                                            : AS_ANYTHING;
    bool is_passed = reading != AS_ANYTHING || (text_starts_with(end, ").isReg() &&") &&
                                                is_register(walk->instruction, index));
    if (*end != ')' || read_operand(walk, index, reading) == OPAQUE || !is_passed)
      return OPAQUE;
    const char *next = strstr(end, call), *joint = end + strcspn(end, "&|?");
    code = next && next < joint ? next : joint + strspn(joint, "&|");
  }
}

static Truth follow_operand_test(Walk *walk, const Record *test) {
  if (record_is(test, "CheckSameRegOperand")) {
    Truth first = read_field(walk, test, "FirstIndex", AS_ANYTHING);
    return first == OPAQUE ? OPAQUE : read_field(walk, test, "SecondIndex", AS_ANYTHING);
  }
  if (!record_is(test, "MCOperandPredicate"))
    return OPAQUE;
  Reading reading = record_is(test, "CheckOperandBase") ? AS_IMMEDIATE : AS_ANYTHING;
  if (record_is(test, "CheckRegOperand") || record_is(test, "CheckRegOperandSimple") ||
      record_is(test, "CheckInvalidRegOperand"))
    reading = AS_REGISTER;
  Truth truth = read_field(walk, test, "OpIndex", reading);
  if (truth != OPAQUE && is_immediate(walk->instruction, (uint64_t)record_int(test, "OpIndex")) &&
      record_is(test, "CheckIsRegOperand"))
    return NEVER;
  if (truth == OPAQUE || !is_register(walk->instruction, (uint64_t)record_int(test, "OpIndex")))
    return truth;
  if (record_is(test, "CheckIsRegOperand"))
    return ALWAYS;
  return record_is(test, "CheckIsImmOperand") ? NEVER : SOMETIMES;
}

// Takes a scheduling predicate, an MCInstPredicate or an MCStatement.
static Truth follow(Walk *walk, const Record *test) {
  if (++walk->steps > MAX_STEPS)
    return OPAQUE;
  if (record_is(test, "MCSchedPredicate") || record_is(test, "MCReturnStatement"))
    return follow(walk, record_def(test, "Pred"));
  if (record_is(test, "SchedPredicate"))
    return follow_code(walk, record_text(test, "Predicate"));
  if (record_is(test, "FeatureSchedPredicate"))
    return SOMETIMES;
  if (record_is(test, "MCTrue") || record_is(test, "MCFalse"))
    return truth_of(record_is(test, "MCTrue"));
  if (record_is(test, "CheckNot"))
    return negate(follow(walk, record_def(test, "Pred")));
  if (record_is(test, "NotSchedPred"))
    return negate(follow_all(walk, record_defs(test, "Predicates"), NEVER));
  if (record_is(test, "CheckAll") || record_is(test, "AllOfSchedPreds"))
    return follow_all(walk, record_defs(test, "Predicates"), NEVER);
  if (record_is(test, "CheckAny") || record_is(test, "AnyOfSchedPreds"))
    return follow_all(walk, record_defs(test, "Predicates"), ALWAYS);
  if (record_is(test, "CheckOpcode"))
    return truth_of(lists_instruction(walk, test, "ValidOpcodes"));
  if (record_is(test, "TIIPredicate"))
    return follow(walk, record_def(test, "Body"));
  if (record_is(test, "MCOpcodeSwitchStatement"))
    return follow(walk, chosen_case(walk, test));
  const Operands *operands = walk->instruction->operands;
  if (record_is(test, "CheckNumOperands"))
    return operands->is_variadic ? OPAQUE
                                 : truth_of(record_int(test, "NumOps") == operands->slot_count);
  return follow_operand_test(walk, test);
}

static Truth follow_transition(Walk *walk, const SchedTransition *transition) {
  Truth result = ALWAYS;
  vec_each (const Record *const, condition, transition->predicates) {
    walk->condition = *condition;
    walk->steps = 0;
    Truth truth = follow(walk, *condition);
    if (truth == NEVER || truth == OPAQUE)
      return truth;
    if (truth == SOMETIMES)
      result = SOMETIMES;
  }
  return result;
}

// The transitions of each model are tried in order, until one is sure to be taken.
static void check_instruction(Lint *lint, const Instruction *instruction,
                              SchedTransitions transitions) {
  const SchedModel *models = target_processors(lint->target)->models.items;
  uint32_t settled = NO_SCHED_MODEL;
  vec_each (const SchedTransition, transition, transitions) {
    if (transition->model == settled)
      continue;
    Truth truth =
        follow_transition(&(Walk){lint, instruction, &models[transition->model]}, transition);
    if (truth == ALWAYS || truth == OPAQUE)
      settled = transition->model;
  }
}

void lint_variant_operands(Lint *lint) {
  const Schedule *schedule = target_schedule(lint->target);
  const uint32_t *class_of = target_sched_classes(lint->target)->of_opcode;
  vec_each (const Instruction, instruction, *target_instructions(lint->target))
    check_instruction(lint, instruction,
                      schedule->classes.items[class_of[instruction->index]].transitions);
}
