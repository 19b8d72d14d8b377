// Making temporary values, and keeping them.
#include "values.h"

#include "ctblgen/support/text.h"

static void check_length(Evaluator *evaluator, uint64_t count) {
  if (UNLIKELY(count > MOST_LIST_ITEMS))
    eval_over_limit(evaluator, "items in a list or dag", MOST_LIST_ITEMS);
}

List *new_list(Evaluator *evaluator, const Type *element, uint64_t count) {
  check_length(evaluator, count);
  List *list = new_node(evaluator, VALUE_LIST, type_list(evaluator->records, element),
                        sizeof *list + count * sizeof list->items[0]);
  store_pair(&list->count, (uint32_t)count, 0);
  return list;
}

const Value *seal_list(Evaluator *evaluator, List *list) {
  Summary summary = NO_PARTS;
  for (uint32_t i = 0; i < list->count; i++)
    summarise(&summary, list->items[i]);
  return sealed(evaluator, &list->value, summary);
}

const Value *list_from(Evaluator *evaluator, const Type *element, const Value *const *items,
                       uint32_t count) {
  List *list = new_list(evaluator, element, count);
  for (uint32_t i = 0; i < count; i++)
    list->items[i] = items[i];
  return seal_list(evaluator, list);
}

Dag *new_dag(Evaluator *evaluator, const Value *op, const char *name, uint64_t count) {
  check_length(evaluator, count);
  Dag *dag = new_node(evaluator, VALUE_DAG, &evaluator->records->dag_type.type,
                      sizeof *dag + count * sizeof dag->items[0]);
  dag->op = op;
  dag->name = name;
  store_pair(&dag->count, (uint32_t)count, 0);
  return dag;
}

const Value *seal_dag(Evaluator *evaluator, Dag *dag) {
  Summary summary = NO_PARTS;
  summarise(&summary, dag->op);
  for (uint32_t i = 0; i < dag->count; i++)
    summarise(&summary, dag->items[i].value);
  return sealed(evaluator, &dag->value, summary);
}

bool value_mentions(const Value *value, const Symbol *name) {
  if (value->kind == VALUE_VARIABLE)
    return ((const Variable *)value)->name == name;
  bool found = false;
#define SEARCH(part) found = found || ((part)->open && value_mentions(part, name))
  EACH_PART(value, SEARCH);
#undef SEARCH
  return found;
}

static uint32_t open_in_call(const Call *call, const Binding *bound, uint32_t bound_bits);

// The open bits of a value, less those of the variables that enclosing operators bind.
static uint32_t open_outside(const Value *value, const Binding *bound, uint32_t bound_bits) {
  if (!(value->open & bound_bits))
    return value->open;
  if (value->kind == VALUE_VARIABLE) {
    while (bound && bound->name != ((const Variable *)value)->name)
      bound = bound->outer;
    return bound ? 0 : value->open;
  }
  uint32_t open = value->open & ~OPEN_VARIABLES;
  if (value->kind == VALUE_OPERATION) {
    const Operation *operation = (const Operation *)value;
    Call call = {operation->op, operation->count, .items = operation->items};
    return open | open_in_call(&call, bound, bound_bits);
  }
#define GATHER(part) open |= open_outside(part, bound, bound_bits)
  EACH_PART(value, GATHER);
#undef GATHER
  return open;
}

static uint32_t open_in_call(const Call *call, const Binding *bound, uint32_t bound_bits) {
  Binding own[2];
  uint32_t open = 0;
  for (uint32_t i = 0; i < call->count; i++) {
    uint32_t first, names = i + 1 == call->count ? bound_operands(call->op, &first) : 0;
    for (uint32_t j = 0; j < names; j++) {
      own[j] = (Binding){value_symbol(call->items[first + j]), NULL, bound};
      bound = &own[j];
      bound_bits |= local_open_bits(own[j].name);
    }
    open |= open_outside(call->items[i], bound, bound_bits);
  }
  return open;
}

uint32_t call_open_bits(const Call *call) {
  return open_in_call(call, NULL, 0);
}

const Value *new_operation(Evaluator *evaluator, const Call *call) {
  Operation *operation = begin_operation(evaluator, call);
  Summary summary = NO_PARTS;
  for (uint32_t i = 0; i < call->count; i++)
    summarise(&summary, operation->items[i] = call->items[i]);

  Operator op = call->op;
  int64_t left;
  uint32_t first;
  if (op != OP_COND)
    summary.flags = 0;
  if (bound_operands(op, &first))
    summary.open = call_open_bits(call);
  else if (op == OP_ANONYMOUS)
    summary.open = OPEN_ANONYMOUS | OPEN_LATE;
  else if (op == OP_CAST ? call->type->kind == TYPE_RECORD : op == OP_EXISTS || op == OP_INSTANCES)
    summary.open |= OPEN_LATE;
  else if (decides_alone(evaluator, op, call->items[0], &left))
    summary.open |= OPEN_PENDING;
  return sealed(evaluator, &operation->value, summary);
}

const Value *new_bit_of(Evaluator *evaluator, const Value *source, uint32_t index) {
  BitOf *bit = new_node(evaluator, VALUE_BIT_OF, &evaluator->records->bit_type.type, sizeof *bit);
  bit->source = source;
  bit->index = index;
  Summary summary = NO_PARTS;
  summarise(&summary, source);
  summary.flags = 0;
  return sealed(evaluator, &bit->value, summary);
}

Symbol *next_anonymous_symbol(Evaluator *evaluator) {
  return anonymous_symbol(evaluator->records, evaluator->anonymous++);
}

const Value *new_anonymous_name(Evaluator *evaluator) {
  Call call = {OP_ANONYMOUS, 0, &evaluator->records->string_type.type,
               next_anonymous_symbol(evaluator)};
  return new_operation(evaluator, &call);
}

const Value *evaluator_take_text(Evaluator *evaluator, bool is_code) {
  if (UNLIKELY(evaluator->text.length > MOST_TEXT_BYTES))
    eval_over_limit(evaluator, "bytes in a string", MOST_TEXT_BYTES);
  check_lasting_memory(evaluator);
  Symbol *symbol = symbol_intern(evaluator->records, evaluator->text.data, evaluator->text.length);
  return is_code ? make_code(evaluator->records, symbol) : &symbol->value;
}

static const Variable *unique_variable(Evaluator *evaluator, Variable draft, uint32_t open,
                                       const Type *type) {
  draft.value = (Value){.kind = VALUE_VARIABLE, .open = open, .type = type};
  return (const Variable *)value_unique(evaluator->records, &draft.value, sizeof draft);
}

// The index of 1 makes it another value than a loop variable of the same name and type.
const Variable *field_variable(Evaluator *evaluator, Symbol *name, const Type *type) {
  symbol_meanings(evaluator->records, name)->is_field = true;
  return unique_variable(evaluator, (Variable){.name = name, .index = 1}, OPEN_FIELD, type);
}

const Variable *local_variable(Evaluator *evaluator, Symbol *name, const Type *type) {
  return unique_variable(evaluator, (Variable){.name = name}, local_bit(name), type);
}

const Variable *parameter_variable(Evaluator *evaluator, const ParameterList *template,
                                   Symbol *name, const Type *type) {
  Out *text = &evaluator->text;
  text->length = 0;
  out_printf(text, "%s%s%s", template->name->text, template->is_multiclass ? "::" : ":",
             name->text);
  Variable draft = {.name = symbol_intern(evaluator->records, text->data, text->length),
                    .owner = template,
                    .index = text_equal(name->text, "NAME") ? 0 : template->parameters.count + 1};
  return unique_variable(evaluator, draft, template->open, type);
}

static size_t node_size(const Value *value) {
  switch (value->kind) {
  case VALUE_LIST:
    return sizeof(List) + ((const List *)value)->count * sizeof(const Value *);
  case VALUE_DAG:
    return sizeof(Dag) + ((const Dag *)value)->count * sizeof(DagArg);
  case VALUE_BITS:
    return (
        size_t)((const char *)(bits_runs((const Bits *)value) + ((const Bits *)value)->run_count) -
                (const char *)value);
  case VALUE_OPERATION:
    return sizeof(Operation) + ((const Operation *)value)->count * sizeof(const Value *);
  default:
    return sizeof(BitOf);
  }
}

const Value *keep_temporary(Evaluator *evaluator, const Value *value) {
  Memo *memo = value_memo(value);
  if (memo->stamp == KEPT_STAMP)
    return memo->result;
  // A kept part means the same as the temporary one, so it can take its place.
#define KEEP(part) (part) = keep(evaluator, part)
  EACH_PART(value, KEEP);
#undef KEEP
  check_lasting_memory(evaluator);
  const Value *kept = value_unique(evaluator->records, value, node_size(value));
  if (value->kind == VALUE_OPERATION && ((const Operation *)value)->op == OP_INSTANCE &&
      !value_memo(kept)->loc)
    value_memo(kept)->loc = memo->loc;
  memo->stamp = KEPT_STAMP;
  return memo->result = kept;
}
