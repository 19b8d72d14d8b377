// Operators on dags.
#include "fold.h"

static const char *name_of(const Value *value) {
  return value_symbol(value) ? value_symbol(value)->text : NULL;
}

static const Value *value_of_name(const Scope *scope, const char *name) {
  return name ? &symbol_of_text(name)->value : &scope->evaluator->records->unset;
}

// A copy with room for `extra` more arguments, to be changed and sealed.
static Dag *copy_dag(const Scope *scope, const Dag *dag, uint32_t extra) {
  Dag *copy = new_dag(scope->evaluator, dag->op, dag->name, (uint64_t)dag->count + extra);
  memcpy(copy->items, dag->items, dag->count * sizeof dag->items[0]);
  return copy;
}

// Either list may be unset instead, which stands for as many unset items as the other has.
const Value *fold_dag(const Scope *scope, const Call *call) {
  const List *values = value_list(call->items[1]), *names = value_list(call->items[2]);
  if (values && names ? values->count != names->count
                      : !(values || names) || !value_is_unset(call->items[values ? 2 : 1]))
    return NULL;
  const Value *unset = &scope->evaluator->records->unset;
  Dag *dag = new_dag(scope->evaluator, call->items[0], NULL, (values ? values : names)->count);
  for (uint32_t i = 0; i < dag->count; i++) {
    const Value *name = names ? names->items[i] : unset;
    if (name != unset && !name_of(name))
      return NULL;
    dag->items[i] = (DagArg){values ? values->items[i] : unset, name_of(name)};
  }
  return seal_dag(scope->evaluator, dag);
}

static bool has_known_operator(const Dag *dag) {
  return dag && (dag->op->kind == VALUE_RECORD || dag->op->kind == VALUE_UNSET);
}

const Value *fold_con(const Scope *scope, const Call *call) {
  Evaluator *evaluator = scope->evaluator;
  const Dag *left = value_dag(call->items[0]), *right = value_dag(call->items[1]);
  if (!has_known_operator(left) || !has_known_operator(right))
    return NULL;
  if (left->op != right->op && left->op->kind == right->op->kind)
    eval_fatal(scope, "!con joins dags with different operators: %s and %s",
               show_value(evaluator, &left->value), show_value(evaluator, &right->value));
  const Value *op = value_is_unset(left->op) ? right->op : left->op;
  const char *name = !evaluator->release->con_keeps_dag_name ? NULL
                     : left->name                            ? left->name
                                                             : right->name;
  const Dag *only = !right->count ? left : !left->count ? right : NULL;
  if (only && only->op == op && only->name == name)
    return &only->value;
  Dag *both = copy_dag(scope, left, right->count);
  both->op = op;
  both->name = name;
  memcpy(both->items + left->count, right->items, right->count * sizeof right->items[0]);
  return seal_dag(evaluator, both);
}

const Value *fold_getdagop(const Scope *scope, const Call *call) {
  const Dag *dag = value_dag(call->items[0]);
  if (!dag)
    return NULL;
  if (call->op == OP_GETDAGOPNAME)
    return value_of_name(scope, dag->name);
  if (!value_is_unset(dag->op) && !type_is_a(dag->op->type, call->type))
    eval_fatal(scope, "the operator of %s is not a '%s'", show_value(scope->evaluator, &dag->value),
               show_type(scope->evaluator, call->type));
  return dag->op;
}

const Value *fold_setdagop(const Scope *scope, const Call *call) {
  const Dag *dag = value_dag(call->items[0]);
  const Value *value = call->items[1];
  if (!dag || (call->op == OP_SETDAGOP ? !value_record(value) : !name_of(value)))
    return NULL;
  Dag *changed = copy_dag(scope, dag, 0);
  changed->name = name_of(value);
  if (call->op == OP_SETDAGOP)
    changed->op = value;
  return seal_dag(scope->evaluator, changed);
}

// The argument with an index or a name.
static uint32_t find_argument(const Scope *scope, const Dag *dag, const Value *key) {
  int64_t index;
  if (!int_of(key, &index))
    for (index = 0; index < dag->count && dag->items[index].name != name_of(key);)
      index++;
  if (index < 0 || index >= dag->count)
    eval_fatal(scope, "%s has no argument %s", show_value(scope->evaluator, &dag->value),
               show_value(scope->evaluator, key));
  return (uint32_t)index;
}

const Value *fold_dag_argument(const Scope *scope, const Call *call) {
  const Dag *dag = value_dag(call->items[0]);
  const Value *key = call->items[1];
  if (!dag || (key->kind != VALUE_INT && !name_of(key)))
    return NULL;
  uint32_t index = find_argument(scope, dag, key);
  const Value *value = dag->items[index].value;
  if (call->op == OP_GETDAGNAME)
    return value_of_name(scope, dag->items[index].name);
  if (call->op == OP_GETDAGARG)
    return value->type && type_converts(value->type, call->type) ? value
                                                                 : value_of_name(scope, NULL);
  Dag *changed = copy_dag(scope, dag, 0);
  if (call->op == OP_SETDAGARG)
    changed->items[index].value = call->items[2];
  else
    changed->items[index].name = name_of(call->items[2]);
  return seal_dag(scope->evaluator, changed);
}
