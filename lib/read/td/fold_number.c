// Arithmetic and comparisons. Overflow wraps around.
#include "fold.h"

static int64_t divide(const Scope *scope, int64_t a, int64_t b) {
  if (!b)
    eval_fatal(scope, "!div divides %ld by zero", (long)a);
  if (a == INT64_MIN && b == -1)
    eval_fatal(scope, "!div of the lowest integer by -1 does not fit in 64 bits");
  return a / b;
}

const Value *fold_arithmetic(const Scope *scope, const Call *call) {
  int64_t a, b;
  if (!number_of(call->items[0], &a) || !number_of(call->items[1], &b))
    return NULL;
  Operator op = call->op;
  uint64_t x = (uint64_t)a, y = (uint64_t)b;
  uint64_t result = op == OP_AND   ? x & y
                    : op == OP_OR  ? x | y
                    : op == OP_ADD ? x + y
                    : op == OP_SUB ? x - y
                    : op == OP_MUL ? x * y
                    : op == OP_XOR ? x ^ y
                                   : (uint64_t)divide(scope, a, b);
  return int_value(scope->evaluator->records, (int64_t)result);
}

const Value *fold_shift(const Scope *scope, const Call *call) {
  int64_t a, by;
  if (!number_of(call->items[0], &a) || !number_of(call->items[1], &by))
    return NULL;
  if ((by < 0 || by > 63) && scope->evaluator->release->checked_shifts)
    eval_fatal(scope, "!%s shifts by %ld, which is not from 0 to 63", operator_spellings[call->op],
               (long)by);
  by &= 63;
  int64_t result = call->op == OP_SRA   ? a >> by
                   : call->op == OP_SHL ? (int64_t)((uint64_t)a << by)
                                        : (int64_t)((uint64_t)a >> by);
  return int_value(scope->evaluator->records, result);
}

const Value *fold_not(const Scope *scope, const Call *call) {
  int64_t number;
  return number_of(call->items[0], &number) ? int_value(scope->evaluator->records, !number) : NULL;
}

const Value *fold_logtwo(const Scope *scope, const Call *call) {
  int64_t number;
  if (!number_of(call->items[0], &number))
    return NULL;
  if (number <= 0)
    eval_fatal(scope, "!logtwo needs a positive number, but got %ld", (long)number);
  return int_value(scope->evaluator->records, bit_length((uint64_t)number) - 1);
}

bool values_compare(const Value *a, const Value *b, int *order) {
  int64_t x, y;
  if (a->kind == VALUE_RECORD) {
    *order = a != b;
    return b->kind == VALUE_RECORD;
  }
  if (number_of(a, &x) && number_of(b, &y)) {
    *order = COMPARE(x, y);
    return true;
  }
  const Symbol *left = value_symbol(a), *right = value_symbol(b);
  if (!left || !right)
    return false;
  // The zero after the shorter text makes it the lesser.
  *order =
      left == right ? 0 : memcmp(left->text, right->text, MIN(left->length, right->length) + 1);
  return true;
}

const Value *fold_compare(const Scope *scope, const Call *call) {
  Operator op = call->op;
  int order;
  if (!values_compare(call->items[0], call->items[1], &order) ||
      (call->items[0]->kind == VALUE_RECORD && op != OP_EQ && op != OP_NE))
    return NULL;
  bool holds = order == 0  ? op == OP_EQ || op == OP_LE || op == OP_GE
               : order < 0 ? op == OP_NE || op == OP_LE || op == OP_LT
                           : op == OP_NE || op == OP_GE || op == OP_GT;
  return &scope->evaluator->records->bit_values[holds].value;
}
