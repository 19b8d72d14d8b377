// Operators on strings and code.
#include "fold.h"

#include "ctblgen/support/regex.h"
#include "ctblgen/support/text.h"

static Out *begin_text(Evaluator *evaluator) {
  evaluator->text.length = 0;
  return &evaluator->text;
}

static inline void add_text(Evaluator *evaluator, const char *bytes, size_t length) {
  if (UNLIKELY(evaluator->text.length + length > MOST_TEXT_BYTES))
    eval_over_limit(evaluator, "bytes in a string", MOST_TEXT_BYTES);
  out_bytes(&evaluator->text, bytes, length);
}

const Value *values_join(Evaluator *evaluator, const Value *const *items, uint32_t count) {
  begin_text(evaluator);
  bool is_code = false;
  const Value *only = items[0];
  for (uint32_t i = 0; i < count; i++) {
    const Symbol *symbol = value_symbol(items[i]);
    if (!symbol)
      return NULL;
    if (symbol->length)
      only = evaluator->text.length ? NULL : items[i];
    add_text(evaluator, symbol->text, symbol->length);
    is_code |= items[i]->kind == VALUE_CODE;
  }
  return only && !is_code ? only : evaluator_take_text(evaluator, is_code);
}

const Value *fold_strconcat(const Scope *scope, const Call *call) {
  return values_join(scope->evaluator, call->items, 2);
}

const Value *fold_interleave(const Scope *scope, const Call *call) {
  Evaluator *evaluator = scope->evaluator;
  const List *list = value_list(call->items[0]);
  const Symbol *separator = value_symbol(call->items[1]);
  if (!list || !separator)
    return NULL;
  Out *text = begin_text(evaluator);
  bool of_strings = list->value.type->element->kind == TYPE_STRING, is_code = false;
  for (uint32_t i = 0; i < list->count; i++) {
    const Symbol *item = value_symbol(list->items[i]);
    int64_t number;
    if (i)
      add_text(evaluator, separator->text, separator->length);
    if (of_strings && item)
      add_text(evaluator, item->text, item->length);
    else if (!of_strings && number_of(list->items[i], &number))
      out_signed(text, number);
    else
      return NULL;
    // The result is code if any item but the first is.
    is_code |= i && list->items[i]->kind == VALUE_CODE;
  }
  return evaluator_take_text(evaluator, is_code);
}

// The same as memmem, which is slow to start on texts as short as names. `wanted` is not empty.
static const char *find_text(const char *at, const char *end, const Symbol *wanted) {
  if (end - at > 256)
    return memmem(at, (size_t)(end - at), wanted->text, wanted->length);
  for (; (at = memchr(at, wanted->text[0], (size_t)(end - at))); at++)
    if (wanted->length <= end - at && same_bytes(at, wanted->text, wanted->length))
      return at;
  return NULL;
}

const Value *fold_subst(const Scope *scope, const Call *call) {
  const Value *target = call->items[0], *replacement = call->items[1], *value = call->items[2];
  if (target->kind == replacement->kind && target->kind == value->kind) {
    if (value->kind == VALUE_RECORD)
      return value == target ? replacement : value;
    if (value->kind == VALUE_VARIABLE)
      return value_variable(value) == value_variable(target) ? replacement : value;
  }
  const Symbol *old = value_symbol(target), *new = value_symbol(replacement);
  const Symbol *whole = value_symbol(value);
  if (!old || !new || !whole)
    return NULL;
  if (!old->length)
    eval_fatal(scope, "!subst cannot replace an empty string");
  Evaluator *evaluator = scope->evaluator;
  begin_text(evaluator);
  const char *at = whole->text, *end = at + whole->length;
  for (const char *found; (found = find_text(at, end, old));) {
    add_text(evaluator, at, (size_t)(found - at));
    add_text(evaluator, new->text, new->length);
    at = found + old->length;
  }
  if (at == whole->text)
    return &whole->value;
  add_text(evaluator, at, (size_t)(end - at));
  return evaluator_take_text(evaluator, false);
}

static void check_start(const Scope *scope, const Call *call, const Symbol *text, int64_t start) {
  if (start < 0 || start > text->length)
    eval_fatal(scope, "!%s starts at %ld, outside a string of %u bytes",
               operator_spellings[call->op], (long)start, text->length);
}

const Value *fold_substr(const Scope *scope, const Call *call) {
  const Symbol *text = value_symbol(call->items[0]);
  int64_t start, length;
  if (!text || !int_of(call->items[1], &start) || !int_of(call->items[2], &length))
    return NULL;
  check_start(scope, call, text, start);
  if (length < 0)
    eval_fatal(scope, "!substr is given the negative length %ld", (long)length);
  out_bytes(begin_text(scope->evaluator), text->text + start,
            (size_t)MIN(length, text->length - start));
  return evaluator_take_text(scope->evaluator, call->items[0]->kind == VALUE_CODE);
}

const Value *fold_find(const Scope *scope, const Call *call) {
  const Symbol *text = value_symbol(call->items[0]), *wanted = value_symbol(call->items[1]);
  int64_t start;
  if (!text || !wanted || !int_of(call->items[2], &start))
    return NULL;
  check_start(scope, call, text, start);
  const char *found =
      memmem(text->text + start, (size_t)(text->length - start), wanted->text, wanted->length);
  return int_value(scope->evaluator->records, found ? found - text->text : -1);
}

const Value *fold_case(const Scope *scope, const Call *call) {
  const Symbol *symbol = value_symbol(call->items[0]);
  if (!symbol)
    return NULL;
  char *copy = out_extend(begin_text(scope->evaluator), symbol->length);
  for (uint32_t i = 0; i < symbol->length; i++) {
    char c = symbol->text[i];
    copy[i] = (char)(!is_letter(c) ? c : call->op == OP_TOLOWER ? c | 32 : c & ~32);
  }
  return evaluator_take_text(scope->evaluator, false);
}

static void drain_to_text(void *evaluator, const char *bytes, size_t length) {
  add_text(evaluator, bytes, length);
}

const Value *fold_repr(const Scope *scope, const Call *call) {
  Evaluator *evaluator = scope->evaluator;
  const Value *value = call->items[0];
  if (!(value->flags & VALUE_CONCRETE))
    return NULL;
  // Shared parts can make the text far longer than the value, so its length is checked as it grows.
  Out *out = &evaluator->printed;
  *out = (Out){evaluator->arena, out->data, 0, out->capacity, drain_to_text, evaluator, true};
  begin_text(evaluator);
  if (value->kind == VALUE_RECORD)
    record_emit(out, value_record(value));
  else
    value_emit(out, value);
  out_flush(out);
  return evaluator_take_text(evaluator, false);
}

static Regex *compiled(const Scope *scope, const Symbol *pattern) {
  Evaluator *evaluator = scope->evaluator;
  MapValue *known =
      &map_insert(evaluator->arena, &evaluator->regexes, map_key(pattern), NULL)->value;
  const char *problem = NULL;
  if (!known->pointer)
    known->pointer = regex_compile(evaluator->arena, pattern->text, pattern->length, &problem);
  if (problem)
    eval_fatal(scope, "%s is not a regular expression: %s", show_value(evaluator, &pattern->value),
               problem);
  return known->pointer;
}

static bool matches(const Scope *scope, Regex *regex, const Symbol *text) {
  RegexResult result = regex_search(regex, text->text, text->length);
  if (result == REGEX_TOO_HARD)
    eval_over_limit(scope->evaluator, "tries of a regular expression with back references",
                    REGEX_MOST_TRIES);
  return result == REGEX_MATCH;
}

const Value *fold_match(const Scope *scope, const Call *call) {
  const Symbol *text = value_symbol(call->items[0]), *pattern = value_symbol(call->items[1]);
  if (!text || !pattern)
    return NULL;
  return make_bit(scope->evaluator->records, matches(scope, compiled(scope, pattern), text));
}

// Inside a record this waits for the last stage, so as to see the defs that exist by then.
const Value *fold_instances(const Scope *scope, const Call *call) {
  Evaluator *evaluator = scope->evaluator;
  const Symbol *pattern = value_symbol(call->items[0]);
  const Type *type = call->type->element;
  if (!pattern || (scope->draft && !scope->is_last))
    return NULL;
  Regex *regex = compiled(scope, pattern);
  RecordVec *defs = &evaluator->gathered;
  defs->count = 0;
  records_gather(evaluator->records, type, evaluator->arena, defs);
  uint32_t count = 0;
  vec_each (const Record *, def, *defs) {
    if (matches(scope, regex, symbol_of_text((*def)->name)))
      defs->items[count++] = *def;
  }
  record_sort_by_name(defs->items, count, true);
  return list_from(evaluator, type, (const Value *const *)defs->items, count);
}
