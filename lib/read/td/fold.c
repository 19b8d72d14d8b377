// The table of operators, and those that choose a value or ask about a record.
#include "fold.h"

#include "ctblgen/support/text.h"

static const Value *fold_if(const Scope *scope, const Call *call) {
  (void)scope;
  int64_t condition;
  return number_of(call->items[0], &condition) ? call->items[condition ? 1 : 2] : NULL;
}

static const Value *fold_cond(const Scope *scope, const Call *call) {
  for (uint32_t i = 0; i < call->count; i += 2) {
    int64_t condition;
    if (!number_of(call->items[i], &condition))
      return NULL;
    if (!condition)
      continue;
    const Value *converted = value_convert(scope->evaluator, call->items[i + 1], call->type);
    return converted ? converted : call->items[i + 1];
  }
  eval_fatal(scope, "none of the conditions is true in %s",
             show_value(scope->evaluator, new_operation(scope->evaluator, call)));
}

static const Value *fold_field(const Scope *scope, const Call *call) {
  const Record *record = value_record(call->items[0]);
  if (!record)
    return NULL;
  const Symbol *name = call->subject;
  if (UNLIKELY(layout_slot(record->layout, name) == NO_SLOT))
    eval_fatal(scope, "'%s' has no field '%s'", record->name, name->text);
  if (UNLIKELY(scope->draft && record == scope->draft->record))
    eval_fatal(scope, "'%s' cannot read its own field '%s' through its name", record->name,
               name->text);
  return known_field(scope, record, name);
}

// A def can be found by its own name only in its last stage, when all of its classes are known.
static const Record *find_def(const Scope *scope, const Symbol *name) {
  if (name->def)
    return name->def;
  const Draft *draft = scope->draft;
  return scope->is_last && draft && draft->name == &name->value ? draft->record : NULL;
}

static const Value *cast_to_record(const Scope *scope, const Symbol *name, const Type *type) {
  Evaluator *evaluator = scope->evaluator;
  const Record *def = find_def(scope, name);
  if (def && !type_is_a(def->value.type, type))
    eval_fatal(scope, "cannot cast '%s' to '%s': it is a '%s'", name->text,
               show_type(evaluator, type), show_type(evaluator, def->value.type));
  if (def || !scope->is_last)
    return (const Value *)def;
  if (evaluator->lacks_defs || (name->meanings && name->meanings->is_broken))
    diag_stop();
  Spelling spelling = {.word = name->text};
  vec_each (const Record *, other, evaluator->records->defs) {
    if (type_is_a((*other)->value.type, type))
      spelling_offer(&spelling, (*other)->name);
  }
  eval_fatal(scope, "no record is named '%s' at this point%s", name->text,
             spelling_hint(evaluator->arena, &spelling));
}

static const Value *fold_cast(const Scope *scope, const Call *call) {
  Evaluator *evaluator = scope->evaluator;
  const Value *value = call->items[0];
  int64_t number;
  if (call->type->kind == TYPE_RECORD && value_symbol(value))
    return cast_to_record(scope, value_symbol(value), call->type);
  if (call->type->kind == TYPE_STRING && value->kind == VALUE_RECORD)
    return &symbol_of_text(value_record(value)->name)->value;
  if (call->type->kind == TYPE_STRING && number_of(value, &number)) {
    evaluator->text.length = 0;
    out_signed(&evaluator->text, number);
    return evaluator_take_text(evaluator, false);
  }
  return value_convert(evaluator, value, call->type);
}

static const Value *fold_isa(const Scope *scope, const Call *call) {
  const Value *value = call->items[0];
  const Type *wanted = call->subject;
  if (value->kind == VALUE_UNSET)
    return NULL;
  bool is = type_converts(value->type, wanted);
  // An expression may yet turn out to be a record of a class below its type.
  if (!is && wanted->kind == TYPE_RECORD && value->kind != VALUE_RECORD &&
      (type_converts(wanted, value->type) ||
       (scope->evaluator->release->isa_waits && !(value->flags & VALUE_CONCRETE))))
    return NULL;
  return int_value(scope->evaluator->records, is);
}

static const Value *fold_exists(const Scope *scope, const Call *call) {
  const Symbol *name = value_symbol(call->items[0]);
  const Record *def = name ? find_def(scope, name) : NULL;
  if (!def && !(name && scope->is_last))
    return NULL;
  return int_value(scope->evaluator->records, def && type_is_a(def->value.type, call->subject));
}

static const Value *fold_initialized(const Scope *scope, const Call *call) {
  const Value *value = call->items[0];
  return value->flags & VALUE_CONCRETE
             ? int_value(scope->evaluator->records, value->kind != VALUE_UNSET)
             : NULL;
}

Fold *const folds[OPERATOR_COUNT] = {
    [OP_FIELD] = fold_field,
    [OP_ELEMENT] = fold_element,
    [OP_SLICE] = fold_slice,
    [OP_INTERVAL] = fold_range,
    [OP_ADD] = fold_arithmetic,
    [OP_SUB] = fold_arithmetic,
    [OP_MUL] = fold_arithmetic,
    [OP_DIV] = fold_arithmetic,
    [OP_AND] = fold_arithmetic,
    [OP_OR] = fold_arithmetic,
    [OP_XOR] = fold_arithmetic,
    [OP_SHL] = fold_shift,
    [OP_SRA] = fold_shift,
    [OP_SRL] = fold_shift,
    [OP_NOT] = fold_not,
    [OP_LOGTWO] = fold_logtwo,
    [OP_EQ] = fold_compare,
    [OP_NE] = fold_compare,
    [OP_LE] = fold_compare,
    [OP_LT] = fold_compare,
    [OP_GE] = fold_compare,
    [OP_GT] = fold_compare,
    [OP_IF] = fold_if,
    [OP_COND] = fold_cond,
    [OP_CAST] = fold_cast,
    [OP_ISA] = fold_isa,
    [OP_EXISTS] = fold_exists,
    [OP_INSTANCES] = fold_instances,
    [OP_INITIALIZED] = fold_initialized,
    [OP_SIZE] = fold_size,
    [OP_EMPTY] = fold_size,
    [OP_STRCONCAT] = fold_strconcat,
    [OP_INTERLEAVE] = fold_interleave,
    [OP_SUBST] = fold_subst,
    [OP_SUBSTR] = fold_substr,
    [OP_FIND] = fold_find,
    [OP_MATCH] = fold_match,
    [OP_TOLOWER] = fold_case,
    [OP_TOUPPER] = fold_case,
    [OP_REPR] = fold_repr,
    [OP_HEAD] = fold_head,
    [OP_TAIL] = fold_head,
    [OP_LISTCONCAT] = fold_listconcat,
    [OP_LISTSPLAT] = fold_listsplat,
    [OP_LISTREMOVE] = fold_listremove,
    [OP_LISTFLATTEN] = fold_listflatten,
    [OP_RANGE] = fold_range,
    [OP_FOREACH] = fold_foreach,
    [OP_FILTER] = fold_filter,
    [OP_SORT] = fold_sort,
    [OP_FOLDL] = fold_foldl,
    [OP_DAG] = fold_dag,
    [OP_CON] = fold_con,
    [OP_GETDAGOP] = fold_getdagop,
    [OP_SETDAGOP] = fold_setdagop,
    [OP_GETDAGOPNAME] = fold_getdagop,
    [OP_SETDAGOPNAME] = fold_setdagop,
    [OP_GETDAGARG] = fold_dag_argument,
    [OP_SETDAGARG] = fold_dag_argument,
    [OP_GETDAGNAME] = fold_dag_argument,
    [OP_SETDAGNAME] = fold_dag_argument,
};

const Value *call_apply(const Scope *scope, const Call *call) {
  const Value *result = folds[call->op](scope, call);
  return result ? result : new_operation(scope->evaluator, call);
}
