// Turns a draft into the lines of a rule. As written, an instruction's checks are followed by each
// operand's, under a comment. An optimised table moves the cheap checks that tell rules apart to
// the front, and complex patterns to the very end:
//
//   CheckNumOperands 3                CheckOpcode G_ADD           condition 0
//   CheckOpcode G_ADD                 CheckType 0, s32            condition 1
//   // MIs[0] dst                     CheckType 1, s32            condition 2
//   CheckType 0, s32           =>     CheckType 2, s32            condition 3
//   CheckRegBankForClass 0            CheckRegBankForClass 0      condition 4
//   // MIs[0] a                       ...
//   CheckType 1, s32                  CheckComplexPattern 2
//   ...
//
// An operand keeps its comment only while it has all its checks. The root's checks are the rule's
// conditions: arrange.c may have the first few made once for several rules.
#include "lines.h"

#include "ctblgen/support/sort.h"

typedef struct Flattener {
  const GiDraft *draft;
  Arena *scratch;
  const Release *release;
  bool is_optimized;
  GiLines lines;
  Vec(uint16_t) needed_until; // One for each of `lines`.
  GiLines conditions;
  GiLines complex; // The checks of complex patterns.
} Flattener;

static void add_until(Flattener *flattener, const GiLine *line, uint32_t needed_until) {
  vec_push(flattener->scratch, &flattener->lines, line);
  vec_push(flattener->scratch, &flattener->needed_until,
           (uint16_t)MIN(needed_until, ALWAYS_NEEDED));
}

static void add(Flattener *flattener, const GiLine *line) {
  add_until(flattener, line, ALWAYS_NEEDED);
}

static void add_step(Flattener *flattener, GiStep step) {
  add(flattener, gi_line(flattener->draft->steps, step));
}

// If a check is on the root, makes it the rule's next condition and returns its position: the rule
// leaves the line out once groups around it have checked that condition. Else gives ALWAYS_NEEDED.
static uint32_t offer(Flattener *flattener, const GiLine *line) {
  if (line->step.insn || line->rank == RANK_NESTED || flattener->conditions.count >= ALWAYS_NEEDED)
    return ALWAYS_NEEDED;
  vec_push(flattener->scratch, &flattener->conditions, line);
  return flattener->conditions.count - 1;
}

static void add_check(Flattener *flattener, const GiLine *line) {
  add_until(flattener, line, offer(flattener, line));
}

// A nested instruction's result has been checked as an operand of its user.
static bool is_checked_by_user(const GiOperand *operand) {
  return operand->insn->id && operand == operand->insn->first_operand;
}

// Whether optimising takes a check away from its operand.
static bool is_moved(const GiOperand *operand, const GiCheck *check) {
  Rank rank = check->line->rank;
  return rank == RANK_TYPE || rank == RANK_INTRINSIC || rank == RANK_COMPLEX ||
         is_checked_by_user(operand);
}

static void add_moved_checks(Flattener *flattener, const GiInsn *insn, Rank rank) {
  for (const GiOperand *operand = insn->first_operand; operand; operand = operand->next)
    for (const GiCheck *check = operand->checks.first; check; check = check->next)
      if (check->line->rank == rank && (rank == RANK_INTRINSIC || !is_checked_by_user(operand)))
        add_check(flattener, check->line);
}

static void add_operand_count(Flattener *flattener, const GiInsn *insn) {
  if (insn->has_more_operands || (insn->last_operand && insn->last_operand->is_variadic))
    return;
  for (const GiCheck *check = insn->checks.first; check; check = check->next)
    if (check->line->rank == RANK_OPERAND_COUNT)
      return;
  add_check(flattener,
            gi_line(flattener->draft->steps, (GiStep){GI_CHECK_OPERAND_COUNT, .insn = insn->id,
                                                      .value = insn->operand_count}));
}

static void add_insn(Flattener *flattener, const GiInsn *insn);

static void add_operand_comment(Flattener *flattener, const GiOperand *operand) {
  uint32_t needed_until = ALWAYS_NEEDED;
  for (const GiCheck *check = operand->checks.first; check; check = check->next) {
    if (flattener->is_optimized && is_moved(operand, check))
      return;
    if (!operand->insn->id && !check->nested)
      needed_until = flattener->conditions.count;
  }
  GiStep step = {operand->name ? GI_NAMED_OPERAND : GI_UNNAMED_OPERAND, .insn = operand->insn->id,
                 .op = operand->index, .name = operand->name};
  add_until(flattener, gi_line(flattener->draft->steps, step), needed_until);
  if (!operand->checks.count)
    add_step(flattener, (GiStep){GI_COMMENT, .name = "No operand predicates"});
}

static void add_operand(Flattener *flattener, const GiOperand *operand) {
  add_operand_comment(flattener, operand);
  for (const GiCheck *check = operand->checks.first; check; check = check->next) {
    if (check->line->rank == RANK_COMPLEX)
      vec_push(flattener->scratch, &flattener->complex, check->line);
    if (flattener->is_optimized && is_moved(operand, check))
      continue;
    add_check(flattener, check->line);
    if (check->nested)
      add_insn(flattener, check->nested);
  }
}

static void add_insn(Flattener *flattener, const GiInsn *insn) {
  const GiCheck *opcode = insn->checks.first;
  if (!flattener->is_optimized)
    add_operand_count(flattener, insn);
  add_check(flattener, opcode->line);
  if (flattener->is_optimized) {
    if (opcode->line->step.instruction->operands->is_variadic && insn->operand_count)
      add_operand_count(flattener, insn);
    add_moved_checks(flattener, insn, RANK_INTRINSIC);
    add_moved_checks(flattener, insn, RANK_TYPE);
  }
  // C++ predicates may look at the operands, so they run after those have been checked. As
  // conditions, though, they keep their places.
  IndexVec code_needed_until = {0};
  for (const GiCheck *check = opcode->next; check; check = check->next) {
    if (check->line->rank == RANK_CODE)
      vec_push(flattener->scratch, &code_needed_until, offer(flattener, check->line));
    else
      add_check(flattener, check->line);
  }
  for (const GiOperand *operand = insn->first_operand; operand; operand = operand->next)
    add_operand(flattener, operand);
  const GiCheck *check = opcode;
  vec_each (const uint32_t, needed_until, code_needed_until) {
    do
      check = check->next;
    while (check->line->rank != RANK_CODE);
    add_until(flattener, check->line, *needed_until);
  }
}

static bool place_less(const void *a, const void *b, void *unused) {
  (void)unused;
  const GiStep *left = &(*(const GiLine *const *)a)->step;
  const GiStep *right = &(*(const GiLine *const *)b)->step;
  return left->insn != right->insn ? left->insn < right->insn : left->op < right->op;
}

static void add_all(Flattener *flattener, GiLines lines) {
  vec_each (const GiLine *, line, lines)
    add(flattener, *line);
}

static void add_last_checks(Flattener *flattener) {
  const GiDraft *draft = flattener->draft;
  add_all(flattener, draft->last_checks);
  if (flattener->release->gi_folds_all_at_once && draft->insns.count > 1)
    add_step(flattener, (GiStep){GI_CHECK_CAN_FOLD_ALL, .value = draft->insns.count - 1});
  for (uint32_t id = 1; !flattener->release->gi_folds_all_at_once && id < draft->insns.count; id++)
    add_step(flattener, (GiStep){GI_CHECK_CAN_FOLD, .insn = (uint16_t)id});
  if (flattener->is_optimized) {
    vec_sort(&flattener->complex, place_less, NULL);
    add_all(flattener, flattener->complex);
  }
}

static GiStep last_step(const Flattener *flattener) {
  const GiDraft *draft = flattener->draft;
  if (draft->custom_action)
    return (GiStep){GI_DONE_WITH_CUSTOM_ACTION, .name = draft->custom_action};
  bool erases = draft->erases_root && flattener->release->gi_erases_root_last;
  return (GiStep){.kind = erases ? GI_DONE_ERASING_ROOT : GI_DONE};
}

// How many conditions other rules may share.
static uint32_t count_shareable(const Flattener *flattener) {
  uint32_t count = flattener->conditions.count, first_code = count;
  bool records_operand = false;
  for (uint32_t i = count; i-- > 0;) {
    Rank rank = flattener->conditions.items[i]->rank;
    records_operand |= rank == RANK_RECORD_OPERAND;
    if (rank == RANK_CODE)
      first_code = i;
  }
  return records_operand && flattener->release->gi_code_waits_for_operands ? first_code : count;
}

#define vec_copy_items(arena, vec, kept)                                                           \
  arena_copy(arena, (const void *)(vec).items, (kept) * sizeof *(vec).items)

GiRule *gi_finish(Arena *arena, const GiTable *table, const GiDraft *draft) {
  Flattener flattener = {draft, draft->scratch, table->target->release, table->is_optimized};
  vec_reserve(draft->scratch, &flattener.lines, 64);
  vec_reserve(draft->scratch, &flattener.needed_until, 64);
  vec_reserve(draft->scratch, &flattener.conditions, 32);
  const GiInsn *root = draft->insns.items[0];
  add_all(&flattener, draft->first_checks);
  add_insn(&flattener, root);
  add_last_checks(&flattener);
  add_all(&flattener, draft->actions);
  add_step(&flattener, last_step(&flattener));

  GiRule *rule = arena_raw(arena, sizeof *rule);
  *rule = (GiRule){.priority = gi_priority(draft),
                   .opcode = root->checks.first->line,
                   .operand_count = root->operand_count,
                   .complex_count = flattener.complex.count,
                   .condition_count = count_shareable(&flattener),
                   .line_count = flattener.lines.count};
  rule->conditions = vec_copy_items(arena, flattener.conditions, rule->condition_count);
  rule->lines = vec_copy_items(arena, flattener.lines, rule->line_count);
  rule->needed_until = vec_copy_items(arena, flattener.needed_until, rule->line_count);
  vec_each (const GiLine *, line, flattener.lines)
    rule->size += (*line)->size;
  return rule;
}

void gi_rule_set_source(GiRule *rule, const Record *def, const void *source, int score) {
  rule->def = def;
  rule->source = source;
  rule->score = score;
}

void gi_table_add(GiTable *table, GiRule *rule, GiFeatures *features, uint32_t id) {
  rule->features = features;
  rule->id = id;
  if (features)
    features->is_used = true;
  vec_push(table->arena, &table->rules, rule);
}
