// Operators on lists.
#include "fold.h"

#include "ctblgen/support/sort.h"

static const Type *element_type(const List *list) {
  return list->value.type->element;
}

// Appends to a list that was made with enough room and then emptied.
static void append(List *list, const Value *const *items, uint32_t count) {
  const Value **end = list->items + list->count;
  list->count += count;
  for (uint32_t i = 0; i < count; i++)
    end[i] = items[i];
}

static List *empty_list(const Scope *scope, const Type *element, uint64_t room) {
  List *list = new_list(scope->evaluator, element, room);
  list->count = 0;
  return list;
}

const Value *fold_size(const Scope *scope, const Call *call) {
  const Value *value = call->items[0];
  int64_t size = value_list(value)     ? (int64_t)value_list(value)->count
                 : value_dag(value)    ? (int64_t)value_dag(value)->count
                 : value_symbol(value) ? (int64_t)value_symbol(value)->length
                                       : -1;
  return size < 0 ? NULL : int_value(scope->evaluator->records, call->op == OP_SIZE ? size : !size);
}

const Value *fold_head(const Scope *scope, const Call *call) {
  const List *list = value_list(call->items[0]);
  // An empty list is no error yet: the operator may be in a branch that is never taken.
  if (!list || !list->count)
    return NULL;
  return call->op == OP_HEAD
             ? list->items[0]
             : list_from(scope->evaluator, element_type(list), list->items + 1, list->count - 1);
}

const Value *fold_element(const Scope *scope, const Call *call) {
  (void)scope;
  return list_item(value_list(call->items[0]), call->items[1]);
}

const Value *fold_slice(const Scope *scope, const Call *call) {
  const List *list = value_list(call->items[0]), *indices = value_list(call->items[1]);
  if (!list || !indices)
    return NULL;
  List *slice = new_list(scope->evaluator, element_type(list), indices->count);
  for (uint32_t i = 0; i < indices->count; i++) {
    slice->items[i] = list_item(list, indices->items[i]);
    if (!slice->items[i])
      return NULL;
  }
  return seal_list(scope->evaluator, slice);
}

const Value *fold_listconcat(const Scope *scope, const Call *call) {
  const List *left = value_list(call->items[0]), *right = value_list(call->items[1]);
  if (!left || !right)
    return NULL;
  if (!right->count)
    return &left->value;
  List *both = empty_list(scope, element_type(left), (uint64_t)left->count + right->count);
  append(both, left->items, left->count);
  append(both, right->items, right->count);
  return seal_list(scope->evaluator, both);
}

const Value *fold_listsplat(const Scope *scope, const Call *call) {
  const Value *item = call->items[0];
  int64_t count;
  if (item->kind == VALUE_UNSET || !int_of(call->items[1], &count))
    return NULL;
  if (count < 0)
    eval_fatal(scope, "!listsplat is given the negative count %ld", (long)count);
  List *list = new_list(scope->evaluator, item->type, (uint64_t)count);
  for (uint32_t i = 0; i < list->count; i++)
    list->items[i] = item;
  return seal_list(scope->evaluator, list);
}

// Values that !eq finds equal have the same key. Gives NULL for one that equals nothing.
static const Value *equality_key(Evaluator *evaluator, const Value *value) {
  int64_t number;
  return number_of(value, &number)     ? int_value(evaluator->records, number)
         : value->kind == VALUE_RECORD ? value
                                       : (const Value *)value_symbol(value);
}

const Value *fold_listremove(const Scope *scope, const Call *call) {
  Evaluator *evaluator = scope->evaluator;
  const List *list = value_list(call->items[0]), *unwanted = value_list(call->items[1]);
  if (!list || !unwanted)
    return NULL;
  Map *keys = &evaluator->removed;
  map_clear(keys);
  for (uint32_t i = 0; i < unwanted->count; i++)
    map_insert(evaluator->arena, keys, map_key(equality_key(evaluator, unwanted->items[i])), NULL);
  List *rest = empty_list(scope, element_type(list), list->count);
  for (uint32_t i = 0; i < list->count; i++) {
    const Value *key = equality_key(evaluator, list->items[i]);
    if (!key || !map_find(keys, map_key(key)))
      append(rest, &list->items[i], 1);
  }
  return seal_list(evaluator, rest);
}

const Value *fold_listflatten(const Scope *scope, const Call *call) {
  const List *lists = value_list(call->items[0]);
  if (!lists || element_type(lists)->kind != TYPE_LIST)
    return (const Value *)lists;
  uint64_t count = 0;
  for (uint32_t i = 0; i < lists->count; i++) {
    if (!value_list(lists->items[i]))
      return NULL;
    count += value_list(lists->items[i])->count;
  }
  List *flat = empty_list(scope, element_type(lists)->element, count);
  for (uint32_t i = 0; i < lists->count; i++)
    append(flat, value_list(lists->items[i])->items, value_list(lists->items[i])->count);
  return seal_list(scope->evaluator, flat);
}

// !range(start, end, step), which stops before `end`, and `start...end`, which includes it.
const Value *fold_range(const Scope *scope, const Call *call) {
  int64_t start, end, step;
  if (!int_of(call->items[0], &start) || !int_of(call->items[1], &end))
    return NULL;
  if (call->op == OP_INTERVAL)
    step = start <= end ? 1 : -1;
  else if (!int_of(call->items[2], &step))
    return NULL;
  if (!step)
    eval_fatal(scope, "!range is given a step of 0");
  uint64_t span = start < end ? (uint64_t)end - (uint64_t)start : (uint64_t)start - (uint64_t)end;
  uint64_t stride = step > 0 ? (uint64_t)step : -(uint64_t)step;
  uint64_t count = call->op == OP_INTERVAL               ? MIN(span, UINT32_MAX) + 1
                   : span && (start < end) == (step > 0) ? (span - 1) / stride + 1
                                                         : 0;
  Records *records = scope->evaluator->records;
  List *list = new_list(scope->evaluator, &records->int_type.type, count);
  for (uint32_t i = 0; i < list->count; i++)
    list->items[i] = int_value(records, (int64_t)((uint64_t)start + i * (uint64_t)step));
  return seal_list(scope->evaluator, list);
}

// The stage that gives the variables of !foreach, !filter or !foldl their values, turn by turn.
typedef struct Turn {
  Scope scope;
  Binding bindings[2];
  const Value *body;
} Turn;

static void begin_turns(Turn *turn, const Scope *outer, const Call *call) {
  scope_init(&turn->scope, outer->evaluator, outer->draft);
  turn->body = call->items[call->count - 1];
  uint32_t first, names = bound_operands(call->op, &first);
  for (uint32_t i = 0; i < names; i++)
    scope_bind(&turn->scope, &turn->bindings[i], value_symbol(call->items[first + i]), NULL);
}

static inline const Value *take_turn(Turn *turn, const Value *value) {
  turn->scope.stamp = new_stamp(turn->scope.evaluator);
  turn->bindings[0].value = value;
  return resolve(&turn->scope, turn->body);
}

// The loops of a class meet the same items in record after record, so recent results are cached.
static inline const Value *map_item(Turn *turn, const Value *item) {
  if (!(turn->body->flags & item->flags & VALUE_KEPT))
    return take_turn(turn, item);
  uint64_t hash = (map_key(item) + 31 * map_key(turn->body)) * UINT64_C(0x9e3779b97f4a7c15);
  Mapped *mapped = &turn->scope.evaluator->mapped[hash >> (64 - MAPPED_BITS)];
  const Symbol *name = turn->bindings[0].name;
  if (mapped->item == item && mapped->body == turn->body && mapped->name == name) {
    new_stamp(turn->scope.evaluator);
    return mapped->result;
  }
  const Value *result = take_turn(turn, item);
  if (result->flags == (VALUE_CONCRETE | VALUE_KEPT))
    *mapped = (Mapped){turn->body, name, item, result};
  return result;
}

static const Value *map_dag(Turn *turn, const Dag *dag) {
  Evaluator *evaluator = turn->scope.evaluator;
  Dag *result = new_dag(evaluator, take_turn(turn, dag->op), dag->name, dag->count);
  bool changed = result->op != dag->op;
  for (uint32_t i = 0; i < dag->count; i++) {
    const Value *value = dag->items[i].value;
    result->items[i] =
        (DagArg){value_dag(value) ? map_dag(turn, value_dag(value)) : take_turn(turn, value),
                 dag->items[i].name};
    changed |= result->items[i].value != value;
  }
  if (!evaluator->release->foreach_keeps_dag_name)
    result->name = NULL;
  return changed ? seal_dag(evaluator, result) : &dag->value;
}

const Value *fold_foreach(const Scope *scope, const Call *call) {
  const List *list = value_list(call->items[1]);
  const Dag *dag = value_dag(call->items[1]);
  if (call->type->kind == TYPE_LIST ? !list : !dag)
    return NULL;
  Turn turn;
  begin_turns(&turn, scope, call);
  if (!list)
    return map_dag(&turn, dag);
  List *result = new_list(scope->evaluator, call->type->element, list->count);
  for (uint32_t i = 0; i < list->count; i++)
    result->items[i] = map_item(&turn, list->items[i]);
  return seal_list(scope->evaluator, result);
}

const Value *fold_filter(const Scope *scope, const Call *call) {
  const List *list = value_list(call->items[1]);
  if (!list)
    return NULL;
  Turn turn;
  begin_turns(&turn, scope, call);
  List *result = empty_list(scope, call->type->element, list->count);
  for (uint32_t i = 0; i < list->count; i++) {
    int64_t is_wanted;
    TempMark mark = scope->evaluator->temp;
    if (!number_of(map_item(&turn, list->items[i]), &is_wanted))
      return NULL;
    temp_release(scope->evaluator, mark);
    if (is_wanted)
      append(result, &list->items[i], 1);
  }
  return seal_list(scope->evaluator, result);
}

typedef struct KeyedItem {
  const Value *key;
  uint32_t position;
} KeyedItem;

static bool key_less(const void *first, const void *second, void *unused) {
  (void)unused;
  const KeyedItem *a = first, *b = second;
  int order = 0;
  values_compare(a->key, b->key, &order);
  return order ? order < 0 : a->position < b->position;
}

// The keys must be all numbers or all strings. Items with equal keys keep their order.
const Value *fold_sort(const Scope *scope, const Call *call) {
  const List *list = value_list(call->items[1]);
  if (!list)
    return NULL;
  Turn turn;
  begin_turns(&turn, scope, call);
  KeyedItem *keyed = temp_alloc(scope->evaluator, list->count * sizeof *keyed);
  bool is_ordered = true;
  for (uint32_t i = 0; i < list->count; i++) {
    int order;
    keyed[i] = (KeyedItem){map_item(&turn, list->items[i]), i};
    is_ordered &= !value_record(keyed[i].key) && values_compare(keyed[0].key, keyed[i].key, &order);
  }
  if (!is_ordered)
    return NULL;
  sort_unstable(keyed, list->count, sizeof *keyed, key_less, NULL);
  List *sorted = new_list(scope->evaluator, call->type->element, list->count);
  for (uint32_t i = 0; i < list->count; i++)
    sorted->items[i] = list->items[keyed[i].position];
  return seal_list(scope->evaluator, sorted);
}

const Value *fold_foldl(const Scope *scope, const Call *call) {
  const List *list = value_list(call->items[1]);
  if (!list)
    return NULL;
  Turn turn;
  begin_turns(&turn, scope, call);
  const Value *total = call->items[0];
  for (uint32_t i = 0; i < list->count; i++) {
    turn.bindings[1].value = list->items[i];
    total = take_turn(&turn, total);
  }
  return total;
}
