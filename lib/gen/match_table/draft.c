// Building the draft of a rule.
#include "lines.h"

#include "ctblgen/support/text.h"

static const char *name_or_null(const char *name) {
  return name && *name ? name : NULL;
}

static bool same_name(const char *a, const char *b) {
  return a == b || (a && b && *a == *b && text_equal(a, b));
}

GiDraft *gi_draft(Arena *scratch, GiSteps *steps) {
  GiDraft *draft = arena_new(scratch, GiDraft);
  draft->steps = steps;
  draft->scratch = scratch;
  vec_reserve(scratch, &draft->named, 16);
  vec_reserve(scratch, &draft->actions, 32);
  return draft;
}

static GiInsn *add_insn(GiDraft *draft, const char *name) {
  GiInsn *insn = arena_raw(draft->scratch, sizeof *insn);
  *insn = (GiInsn){.draft = draft, .name = name_or_null(name), .id = (uint16_t)draft->insns.count};
  vec_push(draft->scratch, &draft->insns, insn);
  return insn;
}

GiInsn *gi_root(GiDraft *draft, const char *name) {
  return add_insn(draft, name);
}

static void append(const GiDraft *draft, GiChecks *checks, const GiLine *line) {
  GiCheck *check = arena_raw(draft->scratch, sizeof *check);
  *check = (GiCheck){.line = line};
  *(checks->last ? &checks->last->next : &checks->first) = check;
  checks->last = check;
  checks->count++;
}

void gi_check_insn(GiInsn *insn, GiStep step) {
  step.insn = insn->id;
  append(insn->draft, &insn->checks, gi_line(insn->draft->steps, step));
}

void gi_check(GiOperand *operand, GiStep step) {
  if (operand->is_repeat || operand->is_variadic)
    return;
  const GiDraft *draft = operand->insn->draft;
  step.insn = operand->insn->id;
  step.op = operand->index;
  append(draft, &operand->checks, gi_line(draft->steps, step));
}

void gi_check_first(GiDraft *draft, GiStep step) {
  vec_push(draft->scratch, &draft->first_checks, gi_line(draft->steps, step));
}

bool gi_has_check(const GiChecks *checks, GiKind kind) {
  for (const GiCheck *check = checks->first; check; check = check->next)
    if (check->line->step.kind == kind)
      return true;
  return false;
}

GiInsn *gi_nested(GiOperand *operand, const char *name) {
  if (operand->is_repeat || operand->is_variadic)
    return NULL;
  GiDraft *draft = operand->insn->draft;
  GiInsn *nested = add_insn(draft, name);
  gi_check(operand, (GiStep){draft->ignores_copies ? GI_RECORD_INSN_THROUGH_COPIES : GI_RECORD_INSN,
                             .other_insn = nested->id});
  operand->checks.last->nested = nested;
  return nested;
}

GiOperand *gi_find_operand(const GiDraft *draft, const char *name) {
  vec_each (GiOperand *, operand, draft->named)
    if (same_name((*operand)->name, name))
      return *operand;
  return NULL;
}

GiInsn *gi_find_insn(const GiDraft *draft, const char *name) {
  vec_each (GiInsn *, insn, draft->insns)
    if (same_name((*insn)->name, name_or_null(name)))
      return *insn;
  return NULL;
}

void gi_name_operand(GiOperand *operand, const char *name) {
  GiDraft *draft = operand->insn->draft;
  operand->name = name_or_null(name);
  if (!operand->name)
    return;
  const GiOperand *first = gi_find_operand(draft, name);
  if (!first) {
    vec_push(draft->scratch, &draft->named, operand);
    return;
  }
  gi_check(operand,
           (GiStep){draft->ignores_copies ? GI_CHECK_SAME_THROUGH_COPIES : GI_CHECK_SAME,
                    .other_insn = first->insn->id, .other_op = first->index, .name = name});
  operand->is_repeat = true;
}

GiOperand *gi_operand(GiInsn *insn, uint32_t index, const char *name) {
  GiOperand *operand = arena_raw(insn->draft->scratch, sizeof *operand);
  *operand = (GiOperand){.insn = insn, .index = (uint16_t)index};
  *(insn->last_operand ? &insn->last_operand->next : &insn->first_operand) = operand;
  insn->last_operand = operand;
  insn->operand_count++;
  gi_name_operand(operand, name);
  return operand;
}

GiType gi_type_of_operand(GiOperand *operand) {
  if (!operand->recorded_type) {
    operand->recorded_type = -++operand->insn->draft->recorded_types;
    gi_check(operand, (GiStep){GI_RECORD_TYPE, .value = operand->recorded_type});
  }
  return operand->recorded_type;
}

void gi_act(GiDraft *draft, GiStep step) {
  vec_push(draft->scratch, &draft->actions, gi_line(draft->steps, step));
  if (step.kind == GI_REPLACE) {
    step.kind = GI_CHECK_CAN_REPLACE;
    vec_push(draft->scratch, &draft->last_checks, gi_line(draft->steps, step));
  }
}

void gi_act_at(GiDraft *draft, uint32_t position, GiStep step) {
  gi_act(draft, step);
  const GiLine **actions = draft->actions.items, *added = vec_last(draft->actions);
  for (uint32_t i = draft->actions.count - 1; i > position; i--)
    actions[i] = actions[i - 1];
  actions[position] = added;
}

void gi_erase_root(GiDraft *draft) {
  if (!draft->erases_root && !gi_steps_release(draft->steps)->gi_erases_root_last)
    gi_act(draft, (GiStep){GI_ERASE, .insn = 0});
  draft->erases_root = true;
}
