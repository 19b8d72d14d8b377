// One stage of substitution.
#include "draft.h"

#include "ctblgen/support/thread.h"

enum { FEW_OPERANDS = 16 };

// What the fields of a draft have resolved to in its last stage.
typedef struct FieldCache {
  const Value **results; // By slot, once any field has needed work.
  const Value *old_name, *new_name;
} FieldCache;

void scope_bind_template(Scope *scope, const ParameterList *template,
                         const Value *const *arguments) {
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

void scope_init_last(Scope *scope, Evaluator *evaluator, const Draft *draft, const Value *renamed) {
  scope_init(scope, evaluator, draft);
  scope->open = UINT32_MAX;
  scope->is_last = scope->keeps_unset_bits = true;
  scope->cache = temp_alloc(evaluator, sizeof *scope->cache);
  *scope->cache = (FieldCache){NULL, renamed ? draft->name : NULL, renamed};
}

static void check_stack(Evaluator *evaluator) {
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < evaluator->stack_floor))
    eval_over_limit(evaluator, "megabytes of stack", thread_stack_size() >> 21);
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

static NO_INLINE const Value *resolve_field(const Scope *scope, const Variable *variable,
                                            uint32_t slot) {
  FieldCache *cache = scope->cache;
  const Draft *draft = scope->draft;
  if (!cache->results) {
    size_t size = draft->layout->count * sizeof(const Value *);
    cache->results = (const Value **)memset(temp_alloc(scope->evaluator, size), 0, size);
  }
  // A field that leads back to itself stays a variable.
  cache->results[slot] = &variable->value;
  return cache->results[slot] =
             resolve_aside(scope->base ? scope->base : scope, draft->fields[slot]);
}

static inline const Value *look_up_field(const Scope *scope, const Variable *variable) {
  uint32_t slot = layout_slot(scope->draft->layout, variable->name);
  if (slot == NO_SLOT)
    return &variable->value;
  const Value *const *results = scope->cache->results, *value = scope->draft->fields[slot];
  if (results && results[slot])
    return results[slot];
  if (value->open)
    return resolve_field(scope, variable, slot);
  return value->kind == VALUE_UNSET ? &variable->value : value;
}

// An argument may itself use other arguments, as a default often does, but never itself.
static NO_INLINE const Value *resolve_argument(const Scope *scope, const Variable *variable,
                                               const Value *value) {
  Memo *memo = value_memo(&variable->value);
  const Scope *base = scope->base ? scope->base : scope;
  if (!(value->open & base->open))
    return value;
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

static NO_INLINE const Value *look_up(const Scope *scope, const Variable *variable) {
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
  return value->open && scope->size > 1 ? resolve_argument(scope, variable, value) : value;
}

static const Value *resolve_node(const Scope *scope, const Value *value);

// Like `resolve`, with one call fewer.
static ALWAYS_INLINE const Value *resolve_part(const Scope *scope, const Value *value) {
  if (!(value->open & scope->open))
    return value;
  return value->kind == VALUE_VARIABLE ? look_up(scope, (const Variable *)value)
                                       : resolve_node(scope, value);
}

// Resolves `count` values into `results`, and tells whether any changed.
static inline bool resolve_all(const Scope *scope, const Value *const *values,
                               const Value **results, uint32_t count, uint32_t stride) {
  bool changed = false;
  for (uint32_t i = 0; i < count; i += stride) {
    const Value *value = values[i];
    changed |= (results[i] = resolve_part(scope, value)) != value;
  }
  return changed;
}

static NO_INLINE const Value *resolve_list(const Scope *scope, const List *list) {
  List *result = new_list(scope->evaluator, list->value.type->element, list->count);
  return resolve_all(scope, list->items, result->items, list->count, 1)
             ? seal_list(scope->evaluator, result)
             : &list->value;
}

static NO_INLINE const Value *resolve_dag(const Scope *scope, const Dag *dag) {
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

// Makes a variant of a stage for the inside of an operator, with memos of its own.
static inline void scope_init_inner(Scope *inner, const Scope *scope) {
  scope_init(inner, scope->evaluator, scope->draft);
  inner->open = scope->open;
  inner->template = scope->template;
  inner->arguments = scope->arguments;
  inner->bindings = scope->bindings;
  inner->size = scope->size;
  inner->hidden = scope->hidden;
  inner->cache = scope->cache;
  inner->base = scope->base ? scope->base : scope;
}

static inline Call call_with(const Operation *operation, const Value *const *items) {
  return (Call){operation->op, operation->count, operation->value.type, operation->subject, items};
}

const Value *instance_apply(const Scope *scope, const Call *call, Loc loc, bool may_make) {
  Evaluator *evaluator = scope->evaluator;
  uint32_t open = 0;
  for (uint32_t i = 0; i < call->count; i++)
    open |= call->items[i]->open;
  may_make &= !(open & OPEN_VARIABLES);
  // Equal expressions share the place of the first, which shows in the def that they make. One that
  // is part of a record's last stage is used up before another could be written.
  bool is_passing = !may_make && scope->draft && scope->draft->record;
  const Value *value = is_passing ? new_operation(evaluator, call) : kept_instance(evaluator, call);
  Memo *memo = value_memo(value);
  if (is_passing || !memo->loc)
    memo->loc = loc;
  if (!may_make)
    return value;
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
static NO_INLINE const Value *resolve_instance(const Scope *scope, const Operation *instance) {
  Evaluator *evaluator = scope->evaluator;
  Scope inner;
  scope_init_inner(&inner, scope);
  inner.open &= ~(uint32_t)OPEN_LATE;
  const Value *few[FEW_OPERANDS];
  const Value **items =
      instance->count <= FEW_OPERANDS ? few : temp_values(evaluator, instance->count);
  uint32_t dropped = evaluator->dropped;
  evaluator->argument_depth++;
  bool changed = resolve_all(&inner, instance->items, items, instance->count, 1);
  evaluator->argument_depth--;
  Call call = call_with(instance, items);
  return changed ? instance_apply(scope, &call, value_memo(&instance->value)->loc,
                                  evaluator->dropped == dropped)
                 : &instance->value;
}

// Folds an operator whose operands have changed.
static NO_INLINE const Value *refold(const Scope *scope, const Operation *operation,
                                     const Value *const *items) {
  Evaluator *evaluator = scope->evaluator;
  Call call = call_with(operation, items);
  uint32_t dropped = evaluator->dropped, first, open = 0;
  const Value *result = fold_call(scope, &call);
  if (!result)
    return new_operation(evaluator, &call);
  evaluator->dropped = dropped;
  if (!evaluator->argument_depth || result->open & OPEN_VARIABLES)
    return result;
  for (uint32_t i = 0; i < call.count; i++)
    open |= items[i]->open;
  if (open && bound_operands(call.op, &first))
    open = call_open_bits(&call);
  evaluator->dropped += (open & OPEN_VARIABLES) != 0;
  return result;
}

static NO_INLINE const Value *refold_pair(const Scope *scope, const Operation *operation,
                                          const Value *left, const Value *right) {
  if (left == operation->items[0] && (!right || right == operation->items[1]))
    return &operation->value;
  return refold(scope, operation, (const Value *[]){left, right});
}

// The variables of !foreach, !filter and !foldl stay as they are until the list is known.
static NO_INLINE const Value *resolve_loop(const Scope *scope, const Operation *operation) {
  const Value *items[5];
  uint32_t last = operation->count - 1, first, names = bound_operands(operation->op, &first);
  bool changed = resolve_all(scope, operation->items, items, last, 1);
  const Value *body = items[last] = operation->items[last];
  Binding hidden[2];
  uint32_t own_bits = 0;
  for (uint32_t i = 0; i < names; i++) {
    hidden[i] = (Binding){value_symbol(items[first + i]), NULL, i ? hidden : scope->hidden};
    own_bits |= local_open_bits(hidden[i].name);
  }
  // Where the body has a bit of its own variables that the whole lacks, it has no other use of it.
  uint32_t open = scope->open & ~(own_bits & ~operation->value.open);
  if (body->open & open) {
    Scope inner;
    scope_init_inner(&inner, scope);
    inner.is_last = scope->is_last;
    inner.hidden = &hidden[names - 1];
    inner.open = open;
    items[last] = resolve_part(&inner, body);
  }
  return changed || items[last] != body ? refold(scope, operation, items) : &operation->value;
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
    parts[known] = values_join(scope->evaluator, parts + known, count - known);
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

static NO_INLINE const Value *resolve_operation(const Scope *scope, const Operation *operation) {
  Operator op = operation->op;
  uint32_t count = operation->count;
  const Value *few[FEW_OPERANDS];
  const Value **items = count <= FEW_OPERANDS ? few : temp_values(scope->evaluator, count);
  bool changed = scope->is_last && (op == OP_CAST || op == OP_EXISTS || op == OP_INSTANCES);
  changed |= resolve_all(scope, operation->items, items, count, 1);
  return changed ? refold(scope, operation, items) : &operation->value;
}

static NO_INLINE const Value *resolve_cond(const Scope *scope, const Operation *operation) {
  const Release *release = scope->evaluator->release;
  uint32_t count = operation->count;
  const Value **items = temp_values(scope->evaluator, count);
  bool changed = !release->cond_by_pairs && resolve_all(scope, operation->items, items, count, 2);
  for (uint32_t i = 0; i < count; i += 2) {
    uint32_t first = release->cond_by_pairs ? i : i + 1;
    changed |= resolve_all(scope, operation->items + first, items + first, i + 2 - first, 1);
    int64_t condition;
    if (release->short_circuit_cond && number_of(items[i], &condition) && condition)
      count = i + 2;
  }
  if (!changed && count == operation->count)
    return &operation->value;
  Operation shortened = *operation;
  shortened.count = count;
  return refold(scope, &shortened, items);
}

static NO_INLINE const Value *resolve_bit_of(const Scope *scope, const BitOf *bit) {
  const Value *old = bit->source, *source = resolve(scope, old);
  if (source == old)
    return &bit->value;
  const Value *result = value_bit(scope->evaluator, source, (uint32_t)bit->index);
  scope->evaluator->dropped += source->open & OPEN_VARIABLES && !(result->open & OPEN_VARIABLES);
  return result;
}

static NO_INLINE const Value *resolve_undecided_if(const Scope *scope, const Operation *operation,
                                                   const Value *condition) {
  const Value *items[3] = {condition};
  bool changed = resolve_all(scope, operation->items + 1, items + 1, 2, 1);
  return changed || condition != operation->items[0] ? refold(scope, operation, items)
                                                     : &operation->value;
}

// The functions from here on cover four fifths of the work. Each folds its usual operands in place
// and leaves the others to `refold`.

static ALWAYS_INLINE const Value *resolve_field_of(const Scope *scope, const Operation *operation) {
  const Value *holder = resolve_part(scope, operation->items[0]);
  const Record *record = value_record(holder);
  const Value *field = record ? known_field(scope, record, operation->subject) : NULL;
  return field ? field : refold_pair(scope, operation, holder, NULL);
}

static ALWAYS_INLINE const Value *resolve_equality(const Scope *scope, const Operation *operation) {
  const Value *left = resolve_part(scope, operation->items[0]);
  const Value *right = resolve_part(scope, operation->items[1]);
  // Numbers, strings and records are unique.
  if (left->kind != right->kind || left->kind > VALUE_RECORD || left->kind == VALUE_UNSET)
    return refold_pair(scope, operation, left, right);
  return &scope->evaluator->records->bit_values[(left == right) == (operation->op == OP_EQ)].value;
}

static ALWAYS_INLINE const Value *resolve_logic(const Scope *scope, const Operation *operation) {
  Evaluator *evaluator = scope->evaluator;
  const Value *left = resolve_part(scope, operation->items[0]);
  int64_t a, b;
  if (decides_alone(evaluator, operation->op, left, &a)) {
    if (!evaluator->release->logic_skips_right_operand)
      evaluator->dropped += (resolve_part(scope, operation->items[1])->open & OPEN_VARIABLES) != 0;
    return int_value(evaluator->records, a);
  }
  const Value *right = resolve_part(scope, operation->items[1]);
  if (!number_of(left, &a) || !number_of(right, &b))
    return refold_pair(scope, operation, left, right);
  return int_value(evaluator->records, operation->op == OP_AND ? a & b : a | b);
}

static ALWAYS_INLINE const Value *resolve_if(const Scope *scope, const Operation *operation) {
  const Value *condition = resolve_part(scope, operation->items[0]);
  int64_t number;
  return number_of(condition, &number) ? resolve_part(scope, operation->items[number ? 1 : 2])
                                       : resolve_undecided_if(scope, operation, condition);
}

static ALWAYS_INLINE const Value *resolve_isa(const Scope *scope, const Operation *operation) {
  const Value *value = resolve_part(scope, operation->items[0]);
  return value->kind == VALUE_RECORD
             ? int_value(scope->evaluator->records, type_is_a(value->type, operation->subject))
             : refold_pair(scope, operation, value, NULL);
}

static ALWAYS_INLINE const Value *resolve_element(const Scope *scope, const Operation *operation) {
  const Value *list = resolve_part(scope, operation->items[0]);
  const Value *index = resolve_part(scope, operation->items[1]);
  const Value *item = list->open ? NULL : list_item(value_list(list), index);
  return item ? item : refold_pair(scope, operation, list, index);
}

static ALWAYS_INLINE const Value *resolve_other(const Scope *scope, const Operation *operation) {
  if (operation->count > 2 || operation->value.open & OPEN_LATE)
    return resolve_operation(scope, operation);
  const Value *left = resolve_part(scope, operation->items[0]);
  return refold_pair(scope, operation, left,
                     operation->count == 2 ? resolve_part(scope, operation->items[1]) : NULL);
}

static ALWAYS_INLINE const Value *resolve_by_operator(const Scope *scope,
                                                      const Operation *operation) {
  switch (operation->op) {
  case OP_FIELD:
    return resolve_field_of(scope, operation);
  case OP_EQ:
  case OP_NE:
    return resolve_equality(scope, operation);
  case OP_AND:
  case OP_OR:
    return resolve_logic(scope, operation);
  case OP_IF:
    return resolve_if(scope, operation);
  case OP_COND:
    return resolve_cond(scope, operation);
  case OP_ISA:
    return resolve_isa(scope, operation);
  case OP_STRCONCAT:
    return resolve_joined(scope, operation);
  case OP_ANONYMOUS:
    return resolve_anonymous_name(scope, operation);
  case OP_INSTANCE:
    return resolve_instance(scope, operation);
  case OP_FOREACH:
  case OP_FILTER:
  case OP_SORT:
  case OP_FOLDL:
    return resolve_loop(scope, operation);
  case OP_ELEMENT:
    return resolve_element(scope, operation);
  default:
    return resolve_other(scope, operation);
  }
}

static const Value *resolve_node(const Scope *scope, const Value *value) {
  Memo *memo = value_memo(value);
  if (memo->stamp == scope->stamp)
    return memo->result;
  const Value *result;
  if (LIKELY(value->kind == VALUE_OPERATION))
    result = resolve_by_operator(scope, (const Operation *)value);
  else if (value->kind == VALUE_LIST)
    result = resolve_list(scope, (const List *)value);
  else if (value->kind == VALUE_DAG)
    result = resolve_dag(scope, (const Dag *)value);
  else if (value->kind == VALUE_BITS)
    result = resolve_bits(scope, (const Bits *)value);
  else
    result = resolve_bit_of(scope, (const BitOf *)value);
  if (LIKELY(memo->stamp != INSTANCE_STAMP)) {
    memo->stamp = scope->stamp;
    memo->result = result;
  }
  return result;
}

const Value *resolve_open(const Scope *scope, const Value *value) {
  return resolve_part(scope, value);
}
