// Resolving a value in one stage; resolve.h has an example. The order in which parts are resolved
// is llvm-tblgen's throughout, since it decides which `Class<...>` gets which anonymous number.
#include "draft.h"

#include "ctblgen/support/thread.h"

enum { FEW_OPERANDS = 16 };

void scope_init_last(Scope *scope, Evaluator *evaluator, const Draft *draft, const Value *renamed) {
  scope_init(scope, evaluator, draft);
  scope->open = UINT32_MAX;
  scope->is_last = true;
  scope->fields = temp_alloc(evaluator, sizeof *scope->fields);
  *scope->fields = (OwnFields){NULL, renamed ? draft->name : NULL, renamed};
}

// Makes the copy of a stage for the inside of an operator. It has memos of its own, since a value
// may resolve to something else there.
static inline void scope_init_inner(Scope *inner, const Scope *scope) {
  inner->stamp = new_stamp(scope->evaluator);
  inner->evaluator = scope->evaluator;
  inner->open = scope->open;
  inner->draft = scope->draft;
  inner->template = scope->template;
  inner->arguments = scope->arguments;
  inner->bindings = scope->bindings;
  inner->fields = scope->fields;
  inner->bound_count = scope->bound_count;
  inner->is_last = scope->is_last;
  inner->base = scope->base ? scope->base : scope;
  inner->hidden = scope->hidden;
}

static void check_stack(Evaluator *evaluator) {
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < evaluator->stack_floor))
    eval_over_limit(evaluator, "megabytes of stack", thread_stack_size() >> 21);
}

// Variables.

// Resolves the value that a variable stands for. Operands that are discarded in there do not count
// as discarded from the expression that has the variable; see `resolve_instance`.
static const Value *resolve_replacement(const Scope *scope, const Value *value) {
  Evaluator *evaluator = scope->evaluator;
  check_stack(evaluator);
  uint32_t dropped = evaluator->dropped;
  value = resolve_open(scope, value);
  evaluator->dropped = dropped;
  return value;
}

// Resolves a field ahead of its turn, because another needs it.
static NO_INLINE const Value *resolve_needed_field(const Scope *scope, const Variable *variable,
                                                   uint32_t slot) {
  OwnFields *fields = scope->fields;
  const Draft *draft = scope->draft;
  if (!fields->resolved) {
    size_t size = draft->layout->count * sizeof(const Value *);
    fields->resolved = (const Value **)memset(temp_alloc(scope->evaluator, size), 0, size);
  }
  // In `int A = B; int B = A;` the way leads back here, and A then stays a variable.
  fields->resolved[slot] = &variable->value;
  return fields->resolved[slot] =
             resolve_replacement(scope->base ? scope->base : scope, draft->fields[slot]);
}

// A reference to a field that is unset stays a reference.
static inline const Value *look_up_field(const Scope *scope, const Variable *variable) {
  uint32_t slot = layout_slot(scope->draft->layout, variable->name);
  if (slot == NO_SLOT)
    return &variable->value;
  const Value *const *resolved = scope->fields->resolved, *value = scope->draft->fields[slot];
  if (resolved && resolved[slot])
    return resolved[slot];
  if (value->open)
    return resolve_needed_field(scope, variable, slot);
  return value->kind == VALUE_UNSET ? &variable->value : value;
}

// The value of one argument may use the others, as the default does in `<int a, int b = a>`. A use
// of the argument itself is left alone.
static NO_INLINE const Value *resolve_argument(const Scope *scope, const Variable *variable,
                                               const Value *value) {
  Memo *memo = value_memo(&variable->value);
  const Scope *base = scope->base ? scope->base : scope;
  if (!(value->open & base->open))
    return value;
  if (memo->stamp == base->stamp)
    return memo->result;
  Scope others = *base;
  others.hidden = &(Binding){variable->name, NULL, base->hidden};
  others.stamp = new_stamp(scope->evaluator);
  others.bound_count--;
  value = resolve_replacement(&others, value);
  memo->stamp = base->stamp;
  return memo->result = value;
}

static NO_INLINE const Value *look_up(const Scope *scope, const Variable *variable) {
  for (const Binding *hidden = scope->hidden; UNLIKELY(hidden); hidden = hidden->outer)
    if (hidden->name == variable->name)
      return &variable->value;
  if (scope->fields)
    return look_up_field(scope, variable);
  const Value *value = scope_given(scope, variable);
  if (!value)
    return &variable->value;
  return value->open && scope->bound_count > 1 ? resolve_argument(scope, variable, value) : value;
}

// Lists and dags.

static const Value *resolve_node(const Scope *scope, const Value *value);

// The same as `resolve`, with one call fewer.
static ALWAYS_INLINE const Value *resolve_part(const Scope *scope, const Value *value) {
  if (!(value->open & scope->open))
    return value;
  return value->kind == VALUE_VARIABLE ? look_up(scope, (const Variable *)value)
                                       : resolve_node(scope, value);
}

// Resolves `count` values into `results`, and tells whether any changed.
static inline bool resolve_all(const Scope *scope, const Value *const *values,
                               const Value **results, uint32_t count) {
  bool changed = false;
  for (uint32_t i = 0; i < count; i++) {
    const Value *value = values[i];
    changed |= (results[i] = resolve_part(scope, value)) != value;
  }
  return changed;
}

static NO_INLINE const Value *resolve_list(const Scope *scope, const List *list) {
  List *result = new_list(scope->evaluator, list->value.type->element, list->count);
  return resolve_all(scope, list->items, result->items, list->count)
             ? seal_list(scope->evaluator, result)
             : &list->value;
}

// The operator is resolved after the arguments.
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

static NO_INLINE const Value *resolve_bit_of(const Scope *scope, const BitOf *bit) {
  const Value *old = bit->source, *source = resolve(scope, old);
  if (source == old)
    return &bit->value;
  const Value *result = value_bit(scope->evaluator, source, (uint32_t)bit->index);
  scope->evaluator->dropped += source->open & OPEN_VARIABLES && !(result->open & OPEN_VARIABLES);
  return result;
}

// Class<...>.

static inline Call call_with(const Operation *operation, const Value *const *items) {
  return (Call){operation->op, operation->count, operation->value.type, operation->subject, items};
}

static NO_INLINE const Value *make_instance(Evaluator *evaluator, const Operation *instance) {
  check_stack(evaluator);
  uint32_t dropped = evaluator->dropped;
  Memo *memo = value_memo(&instance->value);
  memo->result = &finish_instance(evaluator, instance)->value;
  memo->stamp = INSTANCE_STAMP;
  evaluator->dropped = dropped;
  return memo->result;
}

// Completes a new `Class<...>`. Gives its def if it has no variables and `may_make` holds.
static ALWAYS_INLINE const Value *seal_instance(const Scope *scope, Operation *instance, Loc loc,
                                                bool may_make) {
  Evaluator *evaluator = scope->evaluator;
  uint32_t count = instance->count, all_kept = VALUE_KEPT;
  Summary summary = {0};
  for (uint32_t i = 0; i < count; i++) {
    summarise(&summary, instance->items[i]);
    all_kept &= instance->items[i]->flags;
  }
  // Not even the last stage retries a lookup by name among the arguments.
  summary.open &= ~(uint32_t)OPEN_LATE;
  const Value *value = sealed(evaluator, &instance->value, summary);
  may_make &= !(summary.open & OPEN_VARIABLES);
  // A def is placed where the first equal expression was written, so each is kept with its place.
  // In a record's last stage there is no need: the expression is used up before another is parsed.
  if (!may_make && scope->draft && scope->draft->record) {
    value_memo(value)->loc = loc;
    return value;
  }
  for (uint32_t i = 0; !all_kept && i < count; i++)
    instance->items[i] = keep(evaluator, instance->items[i]);
  value =
      value_unique(evaluator->records, value, sizeof *instance + count * sizeof instance->items[0]);
  Memo *memo = value_memo(value);
  if (!memo->loc)
    memo->loc = loc;
  if (!may_make)
    return value;
  return memo->stamp == INSTANCE_STAMP ? memo->result
                                       : make_instance(evaluator, (const Operation *)value);
}

const Value *instance_apply(const Scope *scope, const Call *call, Loc loc) {
  Operation *instance = begin_operation(scope->evaluator, call);
  for (uint32_t i = 0; i < call->count; i++)
    instance->items[i] = call->items[i];
  return seal_instance(scope, instance, loc, true);
}

// The def is made by the stage that resolves the last variable of the arguments. If that variable
// is discarded instead, as `x` is from `Class<!size([x])>`, llvm-tblgen never makes the def, and
// `evaluator->dropped` is there to tell.
static NO_INLINE const Value *resolve_instance(const Scope *scope, const Operation *instance) {
  Evaluator *evaluator = scope->evaluator;
  Call call = call_with(instance, NULL);
  Operation *result = begin_operation(evaluator, &call);
  Scope inner;
  scope_init_inner(&inner, scope);
  inner.is_last = false;
  inner.open &= ~(uint32_t)OPEN_LATE;
  uint32_t dropped = evaluator->dropped;
  evaluator->argument_depth++;
  bool changed = resolve_all(&inner, instance->items, result->items, instance->count);
  evaluator->argument_depth--;
  return changed ? seal_instance(scope, result, value_memo(&instance->value)->loc,
                                 evaluator->dropped == dropped)
                 : &instance->value;
}

// Operators in general.

// Counts a fold that has discarded the last variables of its operands.
static NO_INLINE void note_dropped(Evaluator *evaluator, const Call *call, const Value *result) {
  if (!(result->open & OPEN_VARIABLES))
    evaluator->dropped += (call_open_bits(call) & OPEN_VARIABLES) != 0;
}

// Folds an operator whose operands have changed.
static inline const Value *refold(const Scope *scope, const Call *call) {
  Evaluator *evaluator = scope->evaluator;
  uint32_t dropped = evaluator->dropped;
  const Value *result = folds[call->op](scope, call);
  if (!result)
    return new_operation(evaluator, call);
  evaluator->dropped = dropped;
  if (evaluator->argument_depth)
    note_dropped(evaluator, call, result);
  return result;
}

// `right` is NULL if the operator has one operand.
static NO_INLINE const Value *refold_pair(const Scope *scope, const Operation *operation,
                                          const Value *left, const Value *right) {
  if (left == operation->items[0] && (!right || right == operation->items[1]))
    return &operation->value;
  const Value *items[] = {left, right};
  Call call = call_with(operation, items);
  return refold(scope, &call);
}

// An operator with no rule of its own: its operands are resolved from left to right.
static NO_INLINE const Value *resolve_operands(const Scope *scope, const Operation *operation) {
  Operator op = operation->op;
  const Value *items[3];
  bool changed = scope->is_last && (op == OP_CAST || op == OP_EXISTS || op == OP_INSTANCES);
  changed |= resolve_all(scope, operation->items, items, operation->count);
  Call call = call_with(operation, items);
  return changed ? refold(scope, &call) : &operation->value;
}

// Operators with rules of their own.

// The operands alternate between conditions and values.
static NO_INLINE const Value *resolve_cond(const Scope *scope, const Operation *operation) {
  const Release *release = scope->evaluator->release;
  const Value *const *old = operation->items,
                     **items = temp_values(scope->evaluator, operation->count);
  Call call = call_with(operation, items);
  bool by_pairs = release->cond_by_pairs, may_stop = release->short_circuit_cond, changed = false;
  for (uint32_t i = 0; !by_pairs && i < call.count; i += 2)
    items[i] = resolve_part(scope, old[i]);
  for (uint32_t i = 0; i < call.count; i += 2) {
    if (by_pairs)
      items[i] = resolve_part(scope, old[i]);
    items[i + 1] = resolve_part(scope, old[i + 1]);
    changed |= items[i] != old[i] || items[i + 1] != old[i + 1];
    int64_t condition;
    if (may_stop && number_of(items[i], &condition) && condition)
      call.count = i + 2;
  }
  return changed || call.count < operation->count ? refold(scope, &call) : &operation->value;
}

// !foreach, !filter, !sort and !foldl. The body is resolved with the operator's own variables
// hidden; the fold binds those, once the list is known.
static NO_INLINE const Value *resolve_loop(const Scope *scope, const Operation *operation) {
  const Value *items[5];
  uint32_t last = operation->count - 1, first, names = bound_operands(operation->op, &first);
  bool changed = resolve_all(scope, operation->items, items, last);
  const Value *body = items[last] = operation->items[last];
  // The operation has the bits of its body, less those that only its own variables account for.
  uint32_t open = scope->open & (operation->value.open | ~body->open);
  if (body->open & open) {
    Binding hidden[2];
    for (uint32_t i = 0; i < names; i++)
      hidden[i] = (Binding){(const Symbol *)items[first + i], NULL, i ? hidden : scope->hidden};
    Scope inner;
    scope_init_inner(&inner, scope);
    inner.hidden = &hidden[names - 1];
    inner.open = open;
    items[last] = resolve_part(&inner, body);
  }
  Call call = call_with(operation, items);
  return changed || items[last] != body ? refold(scope, &call) : &operation->value;
}

// `a # b # c` is `!strconcat(a, !strconcat(b, c))`. Joining it in one step saves making a string of
// each tail.
static NO_INLINE const Value *resolve_strconcat(const Scope *scope, const Operation *operation) {
  const Value *parts[FEW_OPERANDS];
  uint32_t count = 0;
  bool changed = false;
  const Value *rest = &operation->value;
  while (count < FEW_OPERANDS - 1 && rest->kind == VALUE_OPERATION && rest->open & scope->open &&
         ((const Operation *)rest)->op == OP_STRCONCAT) {
    const Value *const *pair = ((const Operation *)rest)->items;
    rest = pair[1];
    changed |= resolve_all(scope, pair, &parts[count++], 1);
  }
  changed |= resolve_all(scope, &rest, &parts[count++], 1);
  if (!changed)
    return &operation->value;
  // The known strings at the end are joined, and the parts before them nested again.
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

// Each copy of an anonymous def in a loop or multiclass, after the first, takes a new name.
static const Value *resolve_anonymous_name(const Scope *scope, const Operation *name) {
  const OwnFields *fields = scope->fields;
  if (fields && fields->old_name && ((const Operation *)fields->old_name)->subject == name->subject)
    return fields->new_name;
  return scope->is_last ? &((const Symbol *)name->subject)->value : &name->value;
}

// While the condition is not known, both branches are resolved.
static NO_INLINE const Value *resolve_undecided_if(const Scope *scope, const Operation *operation,
                                                   const Value *condition) {
  const Value *items[3] = {condition};
  bool changed = resolve_all(scope, operation->items + 1, items + 1, 2);
  Call call = call_with(operation, items);
  return changed || condition != operation->items[0] ? new_operation(scope->evaluator, &call)
                                                     : &operation->value;
}

static ALWAYS_INLINE const Value *resolve_if(const Scope *scope, const Operation *operation) {
  const Value *condition = resolve_part(scope, operation->items[0]);
  int64_t number;
  return number_of(condition, &number) ? resolve_part(scope, operation->items[number ? 1 : 2])
                                       : resolve_undecided_if(scope, operation, condition);
}

// !and and !or.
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

// The commonest operators. Each of these folds its usual operands on the spot, which only saves
// time, and leaves any others to its function in `folds`.

static ALWAYS_INLINE const Value *resolve_field_of(const Scope *scope, const Operation *operation) {
  const Value *holder = resolve_part(scope, operation->items[0]);
  const Record *record = value_record(holder);
  const Value *field = record ? known_field(scope, record, operation->subject) : NULL;
  return field ? field : refold_pair(scope, operation, holder, NULL);
}

static ALWAYS_INLINE const Value *resolve_equality(const Scope *scope, const Operation *operation) {
  // Two values of one of these kinds are equal exactly when they are the same object.
  enum { ATOMS = 1 << VALUE_BIT | 1 << VALUE_INT | 1 << VALUE_STRING | 1 << VALUE_RECORD };
  const Value *left = resolve_part(scope, operation->items[0]);
  const Value *right = resolve_part(scope, operation->items[1]);
  if (left->kind != right->kind || !(ATOMS >> left->kind & 1))
    return refold_pair(scope, operation, left, right);
  return &scope->evaluator->records->bit_values[(left == right) == (operation->op == OP_EQ)].value;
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

static ALWAYS_INLINE const Value *resolve_operation(const Scope *scope,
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
    return resolve_strconcat(scope, operation);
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
    return resolve_operands(scope, operation);
  }
}

// Resolves anything but a variable.
static const Value *resolve_node(const Scope *scope, const Value *value) {
  Memo *memo = value_memo(value);
  if (memo->stamp == scope->stamp)
    return memo->result;
  const Value *result;
  if (LIKELY(value->kind == VALUE_OPERATION))
    result = resolve_operation(scope, (const Operation *)value);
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
  return value->kind == VALUE_VARIABLE ? look_up(scope, (const Variable *)value)
                                       : resolve_node(scope, value);
}
