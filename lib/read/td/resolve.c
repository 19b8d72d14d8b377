// One stage of substitution.
#include "draft.h"

#include "ctblgen/support/pool.h"

enum { FEW_OPERANDS = 16 };

// What the fields of a draft have resolved to in its last stage.
typedef struct FieldCache {
  const Value **results; // By slot, once any field has needed work.
  const Value *old_name, *new_name;
} FieldCache;

void scope_bind_template(Scope *scope, const Template *template, const Value *const *arguments) {
  scope->template = template;
  scope->arguments = arguments;
  scope->open |= template->open;
  scope->size += template->parameters.count + (arguments[0] != NULL);
}

void scope_bind(Scope *scope, Binding *binding, const Symbol *name, const Value *value) {
  *binding = (Binding){name, value, scope->bindings};
  scope->bindings = binding;
  scope->open |= local_open_bits(name);
  scope->size++;
}

Scope scope_last(Evaluator *evaluator, const Draft *draft, const Value *renamed) {
  FieldCache *cache = temp_alloc(evaluator, sizeof *cache);
  *cache = (FieldCache){NULL, renamed ? draft->name : NULL, renamed};
  return (Scope){evaluator,     UINT32_MAX,      new_stamp(evaluator),
                 draft,         .is_last = true, .keeps_unset_bits = true,
                 .cache = cache};
}

static void check_stack(Evaluator *evaluator) {
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < evaluator->stack_floor))
    eval_over_limit(evaluator, "megabytes of stack", POOL_STACK_SIZE >> 21);
}

// What a variable stands for is its own affair: operands that it drops are not the user's.
static const Value *resolve_aside(const Scope *scope, const Value *value) {
  Evaluator *evaluator = scope->evaluator;
  check_stack(evaluator);
  uint32_t dropped = evaluator->dropped;
  value = resolve_open(scope, value);
  evaluator->dropped = dropped;
  return value;
}

static const Value *look_up_field(const Scope *scope, const Variable *variable) {
  const Draft *draft = scope->draft;
  uint32_t slot = layout_slot(draft->layout, variable->name);
  if (slot == NO_SLOT)
    return &variable->value;
  FieldCache *cache = scope->cache;
  const Value *value = draft->fields[slot];
  if (cache->results && cache->results[slot])
    return cache->results[slot];
  if (!value->open)
    return value->kind == VALUE_UNSET ? &variable->value : value;
  if (!cache->results) {
    size_t size = draft->layout->count * sizeof(const Value *);
    cache->results = (const Value **)memset(temp_alloc(scope->evaluator, size), 0, size);
  }
  // A field that leads back to itself stays a variable.
  cache->results[slot] = &variable->value;
  return cache->results[slot] = resolve_aside(scope->base ? scope->base : scope, value);
}

// An argument may itself use other arguments, as a default often does, but never itself.
static NO_INLINE const Value *resolve_argument(const Scope *scope, const Variable *variable,
                                               const Value *value) {
  Memo *memo = value_memo(&variable->value);
  const Scope *base = scope->base ? scope->base : scope;
  if (memo->stamp == base->stamp)
    return memo->result;
  Scope inner = *base;
  inner.hidden = &(Binding){variable->name, NULL, base->hidden};
  inner.stamp = new_stamp(scope->evaluator);
  inner.size--;
  value = resolve_aside(&inner, value);
  memo->stamp = base->stamp;
  return memo->result = value;
}

static inline const Value *look_up(const Scope *scope, const Variable *variable) {
  for (const Binding *hidden = scope->hidden; UNLIKELY(hidden); hidden = hidden->outer)
    if (hidden->name == variable->name)
      return &variable->value;
  const Value *value = NULL;
  if (variable->owner) {
    if (variable->owner == scope->template)
      value = scope->arguments[variable->index];
  } else if (scope->cache) {
    return look_up_field(scope, variable);
  } else {
    const Binding *binding = scope->bindings;
    while (binding && binding->name != variable->name)
      binding = binding->outer;
    value = binding ? binding->value : NULL;
  }
  if (!value)
    return &variable->value;
  return value->open & scope->open && scope->size > 1 ? resolve_argument(scope, variable, value)
                                                      : value;
}

// Like `resolve`, without a call for the commonest case.
static inline const Value *resolve_part(const Scope *scope, const Value *value) {
  if (!(value->open & scope->open))
    return value;
  return value->kind == VALUE_VARIABLE ? look_up(scope, (const Variable *)value)
                                       : resolve_open(scope, value);
}

// Resolves `count` values into `results`, and tells whether any changed.
static bool resolve_all(const Scope *scope, const Value *const *values, const Value **results,
                        uint32_t count, uint32_t stride) {
  bool changed = false;
  for (uint32_t i = 0; i < count; i += stride) {
    const Value *value = values[i];
    changed |= (results[i] = resolve_part(scope, value)) != value;
  }
  return changed;
}

static const Value *resolve_list(const Scope *scope, const List *list) {
  List *result = new_list(scope->evaluator, list->value.type->element, list->count);
  return resolve_all(scope, list->items, result->items, list->count, 1)
             ? seal_list(scope->evaluator, result)
             : &list->value;
}

static const Value *resolve_dag(const Scope *scope, const Dag *dag) {
  Dag *result = new_dag(scope->evaluator, NULL, dag->name, dag->count);
  bool changed = false;
  for (uint32_t i = 0; i < dag->count; i++) {
    DagArg argument = dag->items[i];
    result->items[i] = (DagArg){resolve_part(scope, argument.value), argument.name};
    changed |= result->items[i].value != argument.value;
  }
  const Value *op = dag->op;
  result->op = resolve_part(scope, op);
  return changed || result->op != op ? seal_dag(scope->evaluator, result) : &dag->value;
}

// A variant of a stage for the inside of an operator.
static Scope inner_scope(const Scope *scope) {
  Scope inner = *scope;
  inner.base = scope->base ? scope->base : scope;
  inner.keeps_unset_bits = false;
  return inner;
}

const Value *instance_of(const Scope *scope, const Call *call, Loc loc, bool may_make) {
  Evaluator *evaluator = scope->evaluator;
  const Value *value = new_operation(evaluator, call);
  value_memo(value)->loc = loc;
  if (!may_make || value->open & OPEN_VARIABLES) {
    // Equal expressions share the place of the first, which shows in the def that they make. One
    // that is part of a stage's own work is used up before another could be written.
    return scope->draft && scope->draft->record ? value : keep(evaluator, value);
  }
  value = keep(evaluator, value);
  Memo *memo = value_memo(value);
  if (memo->stamp != INSTANCE_STAMP) {
    check_stack(evaluator);
    uint32_t dropped = evaluator->dropped;
    memo->result = &finish_instance(evaluator, (const Operation *)value)->value;
    memo->stamp = INSTANCE_STAMP;
    evaluator->dropped = dropped;
  }
  return memo->result;
}

// `Class<...>` is made by the stage that resolves its last variable. If that variable was folded
// away instead, it is never made, as in llvm-tblgen.
static NO_INLINE const Value *resolve_instance(const Scope *scope, const Operation *instance,
                                               Call *call, const Value **items) {
  Evaluator *evaluator = scope->evaluator;
  Scope inner;
  if (scope->is_last) {
    inner = inner_scope(scope);
    inner.is_last = false;
    inner.open &= ~(uint32_t)OPEN_LATE;
    inner.stamp++;
    scope = &inner;
  }
  uint32_t dropped = evaluator->dropped;
  evaluator->argument_depth++;
  bool changed = resolve_all(scope, instance->items, items, instance->count, 1);
  evaluator->argument_depth--;
  return changed ? instance_of(scope, call, value_memo(&instance->value)->loc,
                               evaluator->dropped == dropped)
                 : &instance->value;
}

// Resolves the operands of !foreach, !filter or !foldl, whose own variables stay as they are.
static NO_INLINE bool resolve_loop_operands(const Scope *scope, const Operation *operation,
                                            const Value **items) {
  uint32_t last = operation->count - 1, first, names = bound_operands(operation->op, &first);
  bool changed = resolve_all(scope, operation->items, items, last, 1);
  const Value *body = items[last] = operation->items[last];
  if (!(body->open & scope->open))
    return changed;
  Scope inner = inner_scope(scope);
  inner.stamp = new_stamp(scope->evaluator);
  Binding hidden[2];
  for (uint32_t i = 0; i < names; i++) {
    hidden[i] = (Binding){value_symbol(items[first + i]), NULL, inner.hidden};
    inner.hidden = &hidden[i];
  }
  items[last] = resolve_open(&inner, body);
  return changed || items[last] != body;
}

// `a # b # c` nests to the right. Joining it in one step saves making a string of each tail.
static NO_INLINE const Value *resolve_joined(const Scope *scope, const Operation *operation) {
  const Value *parts[FEW_OPERANDS];
  uint32_t count = 0;
  bool changed = false;
  const Value *rest = &operation->value;
  while (count < FEW_OPERANDS - 1 && rest->kind == VALUE_OPERATION && rest->open & scope->open &&
         ((const Operation *)rest)->op == OP_STRCONCAT) {
    const Value *const *pair = ((const Operation *)rest)->items;
    rest = pair[1];
    changed |= resolve_all(scope, pair, &parts[count++], 1, 1);
  }
  changed |= resolve_all(scope, &rest, &parts[count++], 1, 1);
  if (!changed)
    return &operation->value;
  uint32_t known = count;
  while (known && value_symbol(parts[known - 1]))
    known--;
  if (count - known > 1) {
    parts[known] = join_texts(scope->evaluator, parts + known, count - known);
    count = known + 1;
  }
  for (; count > 1; count--)
    parts[count - 2] = new_operation(
        scope->evaluator, &(Call){OP_STRCONCAT, 2, operation->value.type, NULL, parts + count - 2});
  return parts[0];
}

static const Value *resolve_anonymous_name(const Scope *scope, const Operation *name) {
  const FieldCache *cache = scope->cache;
  if (cache && cache->old_name && ((const Operation *)cache->old_name)->subject == name->subject)
    return cache->new_name;
  return scope->is_last ? &((const Symbol *)name->subject)->value : &name->value;
}

// Folds an operator whose operands have changed.
static inline const Value *refold(const Scope *scope, const Call *call) {
  Evaluator *evaluator = scope->evaluator;
  uint32_t dropped = evaluator->dropped, first;
  const Value *result = fold_call(scope, call);
  if (!result)
    return new_operation(evaluator, call);
  evaluator->dropped = dropped;
  if (result->open & OPEN_VARIABLES)
    return result;
  uint32_t open = 0;
  if (!bound_operands(call->op, &first))
    for (uint32_t i = 0; i < call->count; i++)
      open |= call->items[i]->open;
  else if (evaluator->argument_depth)
    open = call_open_bits(call);
  evaluator->dropped += (open & OPEN_VARIABLES) != 0;
  return result;
}

static inline const Value *resolve_operation(const Scope *scope, const Operation *operation) {
  Evaluator *evaluator = scope->evaluator;
  Operator op = operation->op;
  uint32_t count = operation->count;
  const Value *few[FEW_OPERANDS], *const *old = operation->items;
  const Value **items = count <= FEW_OPERANDS ? few : temp_values(evaluator, count);
  Call call = {op, count, operation->value.type, operation->subject, items};
  bool changed;
  int64_t number;
  switch (op) {
  case OP_STRCONCAT:
    return resolve_joined(scope, operation);
  case OP_ANONYMOUS:
    return resolve_anonymous_name(scope, operation);
  case OP_INSTANCE:
    return resolve_instance(scope, operation, &call, items);
  case OP_IF:
  case OP_AND:
  case OP_OR:
    changed = resolve_all(scope, old, items, 1, 1);
    if (op == OP_IF && number_of(items[0], &number))
      return resolve_part(scope, old[number ? 1 : 2]);
    if (decides_alone(evaluator, op, items[0], &number))
      return int_value(evaluator->records, number);
    changed |= resolve_all(scope, old + 1, items + 1, count - 1, 1);
    break;
  case OP_FOREACH:
  case OP_FILTER:
  case OP_FOLDL:
    changed = resolve_loop_operands(scope, operation, items);
    break;
  case OP_COND:
    if (!evaluator->release->cond_by_pairs) {
      changed = resolve_all(scope, old, items, count, 2);
      changed |= resolve_all(scope, old + 1, items + 1, count - 1, 2);
      break;
    }
    // fall through
  default:
    changed = resolve_all(scope, old, items, count, 1) ||
              (scope->is_last && (op == OP_CAST || op == OP_EXISTS || op == OP_INSTANCES));
  }
  return changed ? refold(scope, &call) : &operation->value;
}

static const Value *resolve_bit_of(const Scope *scope, const BitOf *bit) {
  const Value *old = bit->source, *source = resolve(scope, old);
  if (source == old)
    return &bit->value;
  const Value *result = bit_of(scope->evaluator, source, (uint32_t)bit->index);
  scope->evaluator->dropped += source->open & OPEN_VARIABLES && !(result->open & OPEN_VARIABLES);
  return result;
}

const Value *resolve_open(const Scope *scope, const Value *value) {
  if (value->kind == VALUE_VARIABLE)
    return look_up(scope, (const Variable *)value);
  Memo *memo = value_memo(value);
  if (memo->stamp == scope->stamp)
    return memo->result;
  uint32_t dropped = scope->evaluator->dropped;
  const Value *result;
  if (value->kind == VALUE_OPERATION)
    result = resolve_operation(scope, (const Operation *)value);
  else if (value->kind == VALUE_LIST)
    result = resolve_list(scope, (const List *)value);
  else if (value->kind == VALUE_DAG)
    result = resolve_dag(scope, (const Dag *)value);
  else if (value->kind == VALUE_BITS)
    result = resolve_bits(scope, (const Bits *)value);
  else
    result = resolve_bit_of(scope, (const BitOf *)value);
  if (scope->evaluator->dropped == dropped && memo->stamp != INSTANCE_STAMP) {
    memo->stamp = scope->stamp;
    memo->result = result;
  }
  return result;
}
