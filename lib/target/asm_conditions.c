#include "ctblgen/target/asm_conditions.h"

#include "ctblgen/support/text.h"

static ConditionKind operator_kind(const Record *predicate, const Dag *dag) {
  const Record *op = value_record(dag->op);
  if (op && text_equal(op->name, "not")) {
    if (dag->count != 1)
      record_fatal(predicate,
                   "'not' takes one argument, but has %u in the AssemblerCondDag of '%s'",
                   dag->count, predicate->name);
    return CONDITION_NOT;
  }
  if (!op || !(text_equal(op->name, "all_of") || text_equal(op->name, "any_of")))
    record_fatal(predicate,
                 "the AssemblerCondDag of '%s' has the operator '%s'; use all_of, any_of or not",
                 predicate->name, op ? op->name : "?");
  if (!dag->count)
    record_fatal(predicate, "'%s' has no arguments in the AssemblerCondDag of '%s'", op->name,
                 predicate->name);
  return text_equal(op->name, "all_of") ? CONDITION_ALL : CONDITION_ANY;
}

ConditionKind asm_condition_kind(const Record *predicate, const Value *node) {
  if (value_dag(node))
    return operator_kind(predicate, value_dag(node));
  const Record *feature = value_record(node);
  if (!feature)
    record_fatal(predicate,
                 "the AssemblerCondDag of '%s' has a value that is not a SubtargetFeature",
                 predicate->name);
  if (!record_is(feature, "SubtargetFeature"))
    record_fatal(predicate, "'%s' in the AssemblerCondDag of '%s' is not a SubtargetFeature",
                 feature->name, predicate->name);
  return CONDITION_FEATURE;
}

static _Noreturn void reject_nesting(const Record *predicate) {
  record_fatal(predicate,
               "the AssemblerCondDag of '%s' must be one all_of or any_of of features and their "
               "negations for this use",
               predicate->name);
}

static void add_test(Arena *arena, const Record *predicate, const Value *node,
                     FlatCondition *flat) {
  bool negated = asm_condition_kind(predicate, node) == CONDITION_NOT;
  if (negated)
    node = value_dag(node)->items[0].value;
  if (asm_condition_kind(predicate, node) != CONDITION_FEATURE)
    reject_nesting(predicate);
  vec_push(arena, &flat->tests, (FeatureTest){value_record(node), negated});
}

FlatCondition asm_condition_flat(Arena *arena, const Record *predicate, const Value *root) {
  ConditionKind kind = asm_condition_kind(predicate, root);
  if (kind != CONDITION_ALL && kind != CONDITION_ANY)
    reject_nesting(predicate);
  FlatCondition flat = {.is_any = kind == CONDITION_ANY};
  const Dag *dag = value_dag(root);
  for (uint32_t i = 0; i < dag->count; i++)
    add_test(arena, predicate, dag->items[i].value, &flat);
  return flat;
}

FlatCondition asm_condition_spliced(Arena *arena, const Record *predicate) {
  const Value *root = asm_condition(predicate);
  const Dag *outer = value_dag(root);
  const Dag *inner = outer->count == 2 ? value_dag(outer->items[1].value) : NULL;
  if (!inner || asm_condition_kind(predicate, root) != CONDITION_ANY)
    return asm_condition_flat(arena, predicate, root);
  const Record *op = value_record(inner->op);
  if (op && (text_equal(op->name, "not") || (text_equal(op->name, "all_of") && inner->count > 1)))
    record_warning("misprinted-alias", predicate,
                   "the alias printer reads the inner '%s' in '%s' as 'any_of'", op->name,
                   predicate->name);
  FlatCondition flat = {.is_any = true};
  add_test(arena, predicate, outer->items[0].value, &flat);
  for (uint32_t i = 0; i < inner->count; i++)
    add_test(arena, predicate, inner->items[i].value, &flat);
  return flat;
}

void emit_predicate_check(Out *out, RecordList predicates) {
  bool first = true;
  for (uint32_t i = 0; i < predicates.count; i++) {
    const char *code = record_text(predicates.items[i], "CondString");
    if (*code) {
      out_separator(out, &first, " && ");
      out_printf(out, "(%s)", code);
    }
  }
}
