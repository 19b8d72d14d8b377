// The actions of a rule that applies instructions. Each is built after those that define its
// operands, a result that was not matched becomes a temporary register, and the root is erased:
//
//   (apply (G_SUB $t, (i32 0), $x), (COPY $d, $t))
//
//   make registers for $t and the 0; build the constant, the G_SUB and the COPY; erase the root
#include "lowering.h"

#include "ctblgen/support/text.h"

typedef struct Builder {
  const Lowering *lowering;
  const MirRule *rule;
  GiDraft *draft;
  bool *is_applied;  // For each pattern.
  Table temporaries; // From the name of a new register to its number.
  uint32_t temporary_count;
  uint16_t built_count; // Of instructions.
} Builder;

static GiOperand *matched(const Builder *builder, const char *name) {
  GiOperand *operand = gi_find_operand(builder->draft, name);
  if (!operand)
    record_fatal(builder->rule->record,
                 "'%s' applies '$%s', but no instruction is matched or built for it by then",
                 builder->rule->name, name);
  return operand;
}

static GiType low_level_type(const Builder *builder, const MirType *type) {
  if (type->kind != MIR_TYPE_OF)
    return combiner_value_type(builder->lowering, type);
  GiOperand *operand = matched(builder, type->operand);
  if (operand->is_variadic)
    record_fatal(builder->rule->record, "%s has no meaning, because '$%s' is a GIVariadic",
                 type->text, type->operand);
  return gi_type_of_operand(operand);
}

// Registers are made before all other actions, the latest first.
static uint32_t make_temporary(Builder *builder, const MirType *type) {
  gi_act_at(builder->draft, 0,
            (GiStep){GI_MAKE_TEMP, .index = builder->temporary_count,
                     .type = low_level_type(builder, type)});
  return builder->temporary_count++;
}

// A number with a type is a G_CONSTANT of its own, unless it is the operand of one.
static GiStep immediate_step(Builder *builder, const MirPattern *pattern,
                             const MirOperand *operand) {
  bool is_constant = text_equal(pattern->head, "G_CONSTANT");
  if (*operand->name)
    record_fatal(builder->rule->record, "an immediate that '%s' applies cannot be named '$%s'",
                 builder->rule->name, operand->name);
  if (!operand->type && is_constant)
    record_fatal(builder->rule->record, "the value of a G_CONSTANT needs a type, as in (i32 %lld)",
                 (long long)operand->value);
  if (!operand->type)
    return (GiStep){GI_ADD_IMMEDIATE, .value = operand->value, .name = "Imm"};
  if (is_constant)
    return (GiStep){GI_ADD_CONSTANT_INT, .value = operand->value,
                    .type = low_level_type(builder, operand->type)};
  uint32_t temporary = make_temporary(builder, operand->type);
  gi_act_at(builder->draft, 1,
            (GiStep){GI_BUILD_CONSTANT, .index = temporary, .value = operand->value});
  return (GiStep){GI_ADD_TEMP, .index = temporary};
}

static GiStep new_register_step(Builder *builder, const MirOperand *operand) {
  Arena *scratch = builder->lowering->scratch;
  if (!operand->type)
    record_fatal(builder->rule->record,
                 "the type of the new register '$%s' in '%s' cannot be inferred; write Type:$%s",
                 operand->name, builder->rule->name, operand->name);
  uint32_t temporary = make_temporary(builder, operand->type);
  table_insert_text(scratch, &builder->temporaries, operand->name, NULL)->value.number = temporary;
  combiner_declare(scratch, builder->lowering->variables, operand->name,
                   text_format(scratch, "State.TempRegisters[%u]", temporary));
  return (GiStep){GI_ADD_TEMP_DEF, .index = temporary};
}

// The step that adds an operand, still without the instruction that it is added to.
static GiStep operand_step(Builder *builder, const MirPattern *pattern, const MirOperand *operand) {
  const MirRule *rule = builder->rule;
  if (operand->is_immediate)
    return immediate_step(builder, pattern, operand);
  const TableEntry *temporary = table_find_text(&builder->temporaries, operand->name);
  if (temporary)
    return (GiStep){GI_ADD_TEMP, .index = (uint32_t)temporary->value.number};
  if (operand->is_def && !mir_mentions(&rule->match, operand->name))
    return new_register_step(builder, operand);
  if (operand->is_def && mir_definition(&rule->match, operand->name) != rule->root)
    record_fatal(rule->record,
                 "'%s' defines '$%s' again, but of what it matches only the root's results can be",
                 rule->name, operand->name);
  return gi_copy(0, matched(builder, operand->name));
}

static void change_flags(const Builder *builder, uint16_t insn, GiKind kind, TextVec flags) {
  if (flags.count)
    gi_act(builder->draft,
           (GiStep){kind, insn,
                    .name = gi_text(builder->draft->steps,
                                    text_join(builder->lowering->scratch, flags, " | "))});
}

static void build_instruction(Builder *builder, const MirPattern *pattern) {
  GiDraft *draft = builder->draft;
  const Instruction *instruction = pattern->instruction;
  uint16_t insn = builder->built_count++;
  gi_act(draft, (GiStep){GI_BUILD, insn, .instruction = instruction});
  for (uint32_t i = 0; i <= pattern->operands.count; i++) {
    if (pattern->intrinsic && i == pattern->def_count)
      gi_act(draft, (GiStep){GI_ADD_INTRINSIC, insn,
                             .name = pattern->intrinsic->record->name + strlen("int_")});
    if (i == pattern->operands.count)
      break;
    GiStep step = operand_step(builder, pattern, &pattern->operands.items[i]);
    step.insn = insn;
    gi_act(draft, step);
  }
  if (instruction_has(instruction, MAY_LOAD) || instruction_has(instruction, MAY_STORE))
    gi_act(draft, (GiStep){GI_MERGE_MEMORY, insn, .value = draft->insns.count});
  vec_each (const char *const, source, pattern->copied_flags)
    gi_act(draft, (GiStep){GI_COPY_FLAGS, insn, .other_insn = gi_find_insn(draft, *source)->id});
  change_flags(builder, insn, GI_SET_FLAGS, pattern->set_flags);
  change_flags(builder, insn, GI_CLEAR_FLAGS, pattern->clear_flags);
  // The pattern may have the root's name, which means the new instruction from here on.
  Arena *scratch = builder->lowering->scratch;
  table_insert_text(scratch, builder->lowering->variables, pattern->name, NULL)->value.constant =
      text_format(scratch, "OutMIs[%u]", insn);
}

static void replace_register(const Builder *builder, const char *old_name, const char *new_name) {
  const GiOperand *old = matched(builder, old_name);
  const TableEntry *temporary = table_find_text(&builder->temporaries, new_name);
  if (temporary) {
    gi_act(builder->draft, (GiStep){GI_REPLACE_WITH_TEMP, old->insn->id, old->index,
                                    .index = (uint32_t)temporary->value.number});
    return;
  }
  const GiOperand *new = matched(builder, new_name);
  gi_act(builder->draft,
         (GiStep){GI_REPLACE, old->insn->id, old->index, new->insn->id, new->index});
}

static void apply_pattern(Builder *builder, const MirPattern *pattern) {
  const MirRule *rule = builder->rule;
  if (builder->is_applied[pattern->index])
    return;
  builder->is_applied[pattern->index] = true;
  vec_each (const MirOperand, operand, pattern->operands) {
    const MirPattern *definition = mir_definition(&rule->apply, operand->name);
    if (definition)
      apply_pattern(builder, definition);
    else if (!operand->is_immediate && !mir_mentions(&rule->match, operand->name))
      record_fatal(rule->record, "'%s' applies '$%s', which it neither matches nor defines",
                   rule->name, operand->name);
  }
  if (pattern->kind == MIR_INSTRUCTION)
    build_instruction(builder, pattern);
  else if (pattern->kind == MIR_REPLACE_REG)
    replace_register(builder, pattern->operands.items[0].name, pattern->operands.items[1].name);
  else if (pattern->kind == MIR_CODE)
    combiner_run_code(builder->lowering, pattern->code);
}

void combiner_apply_patterns(const Lowering *lowering) {
  const MirRule *rule = lowering->rule;
  Builder builder = {lowering, rule, lowering->draft,
                     arena_array(lowering->scratch, bool, rule->apply.patterns.count)};
  vec_each (const MirPattern *const, root, rule->apply_roots)
    apply_pattern(&builder, *root);
  vec_each (MirPattern *const, pattern, rule->apply.patterns) {
    if ((*pattern)->kind == MIR_INSTRUCTION && !builder.is_applied[(*pattern)->index])
      combiner_unreachable(rule->record, *pattern);
    apply_pattern(&builder, *pattern);
  }
  if (!rule->applies_only_code)
    gi_erase_root(lowering->draft);
}
