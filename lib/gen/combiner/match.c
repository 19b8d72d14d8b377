// The checks of a rule. They follow the operands from the root to the patterns that define them:
//
//   (G_FNEG $d, $t)   MIs[0] is a G_FNEG; record what defines its operand 1 as MIs[1]
//   (G_FNEG $t, $x)   MIs[1] is a G_FNEG
//
// A use of a fragment is replaced by one alternative, with the arguments in place of the
// parameters.
#include "lowering.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"

// The patterns of the rule itself, or of one alternative of a fragment.
typedef struct Scope {
  const Lowering *lowering;
  const MirList *list;
  const MirPattern *use; // Of the fragment; NULL for the rule.
  Table *variables;
  bool *is_matched; // For each pattern.
} Scope;

static void match_pattern(const Scope *scope, const MirPattern *pattern, GiInsn *insn);

GiType combiner_value_type(const Lowering *lowering, const MirType *type) {
  const ValueTypes *types = target_value_types(lowering->combiners->job->target);
  GiType low_level = type->def ? gi_value_type(types, value_type_of(types, type->def)) : 0;
  if (!low_level)
    record_fatal(lowering->rule->record, "'%s' uses the type %s where a low-level type is needed",
                 lowering->rule->name, type->text);
  return low_level;
}

void combiner_unreachable(const Record *owner, const MirPattern *pattern) {
  record_fatal(owner, "no operand leads from the root of '%s' to its '%s'", owner->name,
               pattern->head ? pattern->head : "wip_match_opcode");
}

static const char *lasting(const Lowering *lowering, const char *text) {
  return gi_text(lowering->combiners->steps, text);
}

// Translates an operand of a fragment into the rule's terms. A parameter becomes its argument, and
// any other name gets the name of this use of the fragment in front, so that it cannot clash.
static MirOperand substitute(const Scope *scope, MirOperand operand) {
  const Lowering *lowering = scope->lowering;
  if (!scope->use || !*operand.name)
    return operand;
  int position = mir_find_parameter(scope->use->fragment, operand.name);
  if (position < 0) {
    operand.name = text_format(lowering->scratch, "%s.%s", scope->use->name, operand.name);
    return operand;
  }
  MirOperand argument = scope->use->operands.items[position];
  if (argument.type && operand.type && !text_equal(argument.type->text, operand.type->text))
    record_warning("impossible-type", lowering->rule->record,
                   "'%s' passes an operand of type %s to '%s', whose '$%s' has the type %s",
                   lowering->rule->name, argument.type->text, scope->use->head, operand.name,
                   operand.type->text);
  return argument;
}

static void check_flags(const Lowering *lowering, GiInsn *insn, GiKind kind, TextVec flags) {
  if (!flags.count)
    return;
  TextVec sorted = {0};
  vec_append(lowering->scratch, &sorted, flags.items, flags.count);
  sort_texts(sorted.items, sorted.count);
  gi_check_insn(
      insn, (GiStep){kind, .name = lasting(lowering, text_join(lowering->scratch, sorted, " | "))});
}

static void match_rest(const Lowering *lowering, GiOperand *matcher, const MirType *type) {
  if (matcher->is_repeat)
    record_fatal(lowering->rule->record, "'%s' matches the GIVariadic '$%s' more than once",
                 lowering->rule->name, matcher->name);
  matcher->is_variadic = matcher->insn->has_more_operands = true;
  gi_check_insn(matcher->insn,
                (GiStep){GI_CHECK_OPERANDS_AT_LEAST, .value = matcher->index + type->least});
  if (type->most)
    gi_check_insn(matcher->insn,
                  (GiStep){GI_CHECK_OPERANDS_AT_MOST, .value = matcher->index + type->most});
}

static void follow(const Scope *scope, const MirOperand *written, GiOperand *matcher) {
  const MirRule *rule = scope->lowering->rule;
  const MirPattern *definition =
      written->is_def ? NULL : mir_definition(scope->list, written->name);
  if (!definition)
    return;
  if (written->is_immediate)
    record_fatal(rule->record, "'$%s' in '%s' is an immediate, so '%s' cannot define it",
                 written->name, rule->name, definition->head);
  GiInsn *nested = gi_nested(matcher, definition->name);
  if (!nested || scope->is_matched[definition->index])
    record_fatal(rule->record,
                 "'%s' reaches its '%s' a second time, through '$%s'; the matched instructions "
                 "must form a tree",
                 rule->name, definition->head, written->name);
  match_pattern(scope, definition, nested);
}

static void match_operand(const Scope *scope, const MirPattern *pattern, uint32_t index,
                          GiInsn *insn) {
  const Lowering *lowering = scope->lowering;
  const MirOperand *written = &pattern->operands.items[index];
  MirOperand operand = substitute(scope, *written);
  bool is_variadic = operand.type && operand.type->kind == MIR_VARIADIC;
  // The ID of an intrinsic lies between its results and its arguments.
  uint32_t place = index + (pattern->intrinsic && !written->is_def);
  GiOperand *matcher = gi_operand(insn, place, lasting(lowering, operand.name));
  if (*operand.name)
    combiner_declare(lowering->scratch, scope->variables, written->name,
                     text_format(lowering->scratch,
                                 is_variadic ? "getRemainingOperands(*State.MIs[%u], %u)"
                                             : "State.MIs[%u]->getOperand(%u)",
                                 insn->id, place));
  if (is_variadic) {
    match_rest(lowering, matcher, operand.type);
    return;
  }
  if (operand.is_immediate) {
    bool is_literal = index == 1 && (text_equal(pattern->head, "G_CONSTANT") ||
                                     text_equal(pattern->head, "G_FCONSTANT"));
    gi_check(matcher,
             (GiStep){is_literal ? GI_CHECK_LITERAL : GI_CHECK_CONSTANT, .value = operand.value});
  }
  if (operand.type)
    gi_check(matcher, (GiStep){GI_CHECK_TYPE, .type = combiner_value_type(lowering, operand.type)});
  follow(scope, written, matcher);
}

static void declare_insn(const Scope *scope, const char *name, const GiInsn *insn) {
  Arena *scratch = scope->lowering->scratch;
  combiner_declare(scratch, scope->variables, name,
                   text_format(scratch, "State.MIs[%u]", insn->id));
}

static void match_instruction(const Scope *scope, const MirPattern *pattern, GiInsn *insn) {
  gi_check_insn(insn, (GiStep){GI_CHECK_OPCODE, .instruction = pattern->instruction});
  declare_insn(scope, pattern->name, insn);
  if (pattern->intrinsic)
    gi_check(
        gi_operand(insn, pattern->def_count, "$intrinsic_id"),
        (GiStep){GI_CHECK_INTRINSIC, .name = pattern->intrinsic->record->name + strlen("int_")});
  check_flags(scope->lowering, insn, GI_CHECK_FLAGS, pattern->set_flags);
  check_flags(scope->lowering, insn, GI_CHECK_FLAGS_CLEAR, pattern->clear_flags);
  for (uint32_t i = 0; i < pattern->operands.count; i++)
    match_operand(scope, pattern, i, insn);
}

static Scope open_scope(const Lowering *lowering, const MirList *list, const MirPattern *use,
                        Table *variables) {
  return (Scope){lowering, list, use, variables,
                 arena_array(lowering->scratch, bool, list->patterns.count)};
}

// A parameter stands for its argument in the fragment's C++. An argument that the rule has not
// matched yet must be matched by the fragment.
static void pass_argument(const Scope *outer, const Scope *inner, uint32_t index) {
  const Lowering *lowering = outer->lowering;
  const MirFragment *fragment = inner->use->fragment;
  const MirOperand *argument = &inner->use->operands.items[index];
  const char *parameter = fragment->parameters.items[index].name;
  const TableEntry *known = table_find_text(outer->variables, argument->name);
  if (argument->is_immediate || known) {
    combiner_declare(lowering->scratch, inner->variables, parameter,
                     argument->is_immediate
                         ? text_format(lowering->scratch, "%lld", (long long)argument->value)
                         : known->value.constant);
    return;
  }
  vec_each (const MirList, list, fragment->alternatives)
    if (!mir_mentions(list, parameter))
      record_fatal(lowering->rule->record,
                   "'%s' passes '$%s' to '%s' before matching it, so every alternative must have "
                   "'$%s' as an operand",
                   lowering->rule->name, argument->name, fragment->record->name, parameter);
}

// `insn` is what the fragment's root must match, or NULL for a fragment of C++ alone.
static void match_fragment(const Scope *outer, const MirPattern *use, GiInsn *insn) {
  const Lowering *lowering = outer->lowering;
  const MirFragment *fragment = use->fragment;
  if (!insn && fragment->out_count)
    combiner_unreachable(lowering->rule->record, use);
  if (insn && !fragment->out_count)
    record_fatal(lowering->rule->record, "'%s' has no outputs, so it cannot be the root of '%s'",
                 use->head, lowering->rule->name);
  const MirList *list =
      &fragment->alternatives.items[mir_alternative(lowering->rule, lowering->variant, use)];
  Table variables = {0};
  Scope inner = open_scope(lowering, list, use, &variables);
  for (uint32_t i = 0; i < use->operands.count; i++)
    pass_argument(outer, &inner, i);
  if (insn)
    match_pattern(&inner, mir_definition(list, fragment->parameters.items[fragment->root].name),
                  insn);
  vec_each (MirPattern *const, pattern, list->patterns) {
    if ((*pattern)->kind == MIR_CODE)
      combiner_check_code(lowering, &variables, (*pattern)->code);
    else if (!inner.is_matched[(*pattern)->index])
      combiner_unreachable(fragment->record, *pattern);
  }
  for (uint32_t i = 0; i < use->operands.count; i++) {
    const TableEntry *bound = table_find_text(&variables, fragment->parameters.items[i].name);
    if (bound && *use->operands.items[i].name)
      combiner_declare(lowering->scratch, outer->variables, use->operands.items[i].name,
                       bound->value.constant);
  }
}

static void match_pattern(const Scope *scope, const MirPattern *pattern, GiInsn *insn) {
  scope->is_matched[pattern->index] = true;
  if (pattern->fragment)
    match_fragment(scope, pattern, insn);
  else
    match_instruction(scope, pattern, insn);
}

static void start_draft(Lowering *lowering, const Instruction *opcode) {
  const MirRule *rule = lowering->rule;
  Arena *scratch = lowering->scratch;
  lowering->draft = gi_draft(scratch, lowering->combiners->steps);
  lowering->draft->ignores_copies = true;
  const char *is_enabled = text_format(scratch, "GICXXPred_Simple_IsRule%uEnabled", rule->number);
  gi_check_first(lowering->draft,
                 (GiStep){GI_CHECK_SIMPLE_PREDICATE, .name = lasting(lowering, is_enabled)});
  Out title = {.arena = scratch};
  out_printf(&title, "Combiner Rule #%u: %s", rule->number, rule->name);
  if (rule->fragments.count)
    out_printf(&title, " @ %s", mir_variant_text(scratch, rule, lowering->variant));
  if (opcode)
    out_printf(&title, "; wip_match_opcode '%s'", opcode->name);
  gi_act(lowering->draft, (GiStep){GI_COMMENT, .name = lasting(lowering, out_string(&title))});
}

// `opcode` is one of those of a root that is a wip_match_opcode, or else NULL.
static void lower(Lowering *lowering, GiTable *table, const Instruction *opcode) {
  const MirRule *rule = lowering->rule;
  bool is_fused = rule->applies_only_code && lowering->combiners->job->release->combiner_fuses_code;
  start_draft(lowering, opcode);
  Scope scope = open_scope(lowering, &rule->match, NULL, lowering->variables);
  GiInsn *root = gi_root(lowering->draft, rule->root->name);
  declare_insn(&scope, rule->root->name, root);
  if (opcode)
    gi_check_insn(root, (GiStep){GI_CHECK_OPCODE, .instruction = opcode});
  else
    match_pattern(&scope, rule->root, root);
  vec_each (MirPattern *const, each, rule->match.patterns) {
    const MirPattern *pattern = *each;
    if (pattern == rule->root || scope.is_matched[pattern->index])
      continue;
    if (pattern->fragment)
      match_pattern(&scope, pattern, NULL);
    else if (pattern->kind != MIR_CODE)
      combiner_unreachable(rule->record, pattern);
    else if (!is_fused)
      combiner_check_code(lowering, scope.variables, pattern->code);
  }
  if (is_fused)
    combiner_fuse_code(lowering);
  else
    combiner_apply_patterns(lowering);

  RecordList predicates = {0};
  if (record_find(rule->record, "Predicates"))
    predicates = record_defs(rule->record, "Predicates");
  gi_table_add(table, gi_finish(table->arena, table, lowering->draft),
               gi_require(table, predicates, ""), lowering->combiners->rule_count++);
  lowering->is_first = false;
}

void combiner_add_rule(Combiners *combiners, GiTable *table, Arena *scratch, const MirRule *rule) {
  Table variables = {0};
  Lowering lowering = {combiners, scratch, rule, .is_first = true, .variables = &variables};
  if (!combiners->job->release->combiner_fuses_code)
    vec_each (const MatchData, data, rule->data)
      combiner_declare(scratch, &variables, data->symbol,
                       text_format(scratch, "MatchInfos.%s", data->variable));
  for (; lowering.variant < rule->variant_count; lowering.variant++) {
    if (rule->root->kind != MIR_ANY_OPCODE)
      lower(&lowering, table, NULL);
    vec_each (const Instruction *const, opcode, rule->root->opcodes)
      lower(&lowering, table, *opcode);
  }
}
