// Turns dags into trees. Casts are applied on the way, and leave no node.
#include "infer.h"

// Where a ComplexPattern defines a name.
typedef struct ComplexOperand {
  const char *name;
  const PatternSymbol *symbol;
  uint32_t position;
} ComplexOperand;

typedef struct Parser {
  Work *work;
  Side side;
  uint32_t name_count;
  Vec(ComplexOperand) complex_operands;
} Parser;

static PatternNode *parse_value(Parser *parser, const Value *value, const char *name);

static const char *name_or_null(const char *name) {
  return name && *name ? name : NULL;
}

static PatternNode *parse_argument(Parser *parser, const DagArg *argument) {
  if (argument->name && ++parser->name_count > NAME_LIMIT)
    work_fatal(parser->work, "the pattern has more than %d named operands", NAME_LIMIT);
  return parse_value(parser, argument->value, name_or_null(argument->name));
}

static PatternNode *make_leaf(Work *work, const PatternSymbol *symbol, const char *name,
                              int64_t number) {
  PatternNode *node = node_make(work, symbol, 0, 1);
  node->is_leaf = true;
  node->name = name;
  node->number = number;
  return node;
}

static void apply_cast(Work *work, PatternNode *node, uint32_t result, const Value *type) {
  const PatternSymbol *symbol = value_record(type) ? symbol_of(work, value_record(type)) : NULL;
  if (!symbol || symbol->kind != SYMBOL_VALUE_TYPE)
    work_fatal(work, "a cast lists '%s', which is not a value type",
               value_to_text(work->scratch, type));
  narrow(work, node, result, symbol->leaf_types[true], &(Cause){CAUSE_CAST, .symbol = symbol});
}

static PatternNode *parse_cast(Parser *parser, const Dag *dag, const char *name) {
  Work *work = parser->work;
  if (dag->count != 1)
    work_fatal(work, "the cast to %s takes one operand, not %u; write (%s Class:$%s)",
               value_to_text(work->scratch, dag->op), dag->count,
               value_to_text(work->scratch, dag->op), name ? name : "name");
  if (name)
    work_fatal(work, "the cast to %s cannot be named; put :$%s on its operand",
               value_to_text(work->scratch, dag->op), name);
  PatternNode *node = parse_argument(parser, &dag->items[0]);
  const List *list = value_list(dag->op);
  uint32_t count = list ? list->count : 1;
  if (node->type_count != count || !count)
    work_fatal(work, "the cast to %s gives %u type%s, but '%s' has %u result%s",
               value_to_text(work->scratch, dag->op), count, count == 1 ? "" : "s",
               tree_text(work->scratch, node), (unsigned)node->type_count,
               node->type_count == 1 ? "" : "s");
  for (uint32_t i = 0; i < count; i++)
    apply_cast(work, node, i, list ? list->items[i] : dag->op);
  return node;
}

static void check_operator(const Parser *parser, const PatternSymbol *symbol) {
  const Work *work = parser->work;
  const char *name = symbol_def(symbol)->name;
  if (!symbol_kind_is_operator(symbol->kind) && symbol->name != NAME_SET &&
      symbol->name != NAME_IMPLICIT)
    work_fatal(work,
               "'%s' cannot be an operator: it is not an SDNode, a fragment, an intrinsic, a "
               "ComplexPattern, an instruction or an SDNodeXForm",
               name);
  if (parser->side == SIDE_SOURCE &&
      (symbol->kind == SYMBOL_INSTRUCTION || symbol->kind == SYMBOL_TRANSFORM))
    work_fatal(work, "the %s '%s' belongs in a result, not in what a pattern matches",
               symbol->kind == SYMBOL_INSTRUCTION ? "instruction" : "SDNodeXForm", name);
  if (parser->side == SIDE_RESULT && symbol->kind == SYMBOL_NODE && symbol->name != NAME_IMM &&
      symbol->name != NAME_FPIMM && symbol->name != NAME_TARGET_LEAF)
    work_fatal(work, "the %s '%s' cannot be in a result, which is made of instructions",
               symbol->intrinsic ? "intrinsic" : "SDNode", name);
}

// A name can be the operand of just one ComplexPattern, at one position.
static void check_complex_operands(Parser *parser, const PatternNode *node) {
  Work *work = parser->work;
  for (uint32_t i = 0; i < node->child_count; i++) {
    ComplexOperand operand = {node->children[i]->name, node->symbol, i};
    if (!operand.name)
      work_fatal(work, "operand %u of the ComplexPattern '%s' needs a name", i + 1,
                 node->symbol->record->name);
    vec_each (ComplexOperand, earlier, parser->complex_operands) {
      if (earlier->name == operand.name &&
          (earlier->symbol != operand.symbol || earlier->position != i))
        work_fatal(work, "$%s is both operand %u of '%s' and operand %u of '%s'", operand.name,
                   earlier->position + 1, earlier->symbol->record->name, i + 1,
                   operand.symbol->record->name);
    }
    vec_push(work->scratch, &parser->complex_operands, operand);
  }
}

// `(intrinsic_wo_chain 123, ...)` names an intrinsic by its number.
static const PatternSymbol *numbered_intrinsic(Work *work, const PatternSymbol *carrier,
                                               const DagArg *arguments, uint32_t count) {
  int64_t number = 0;
  const Record *def = NULL;
  if (count && value_int(arguments[0].value, &number))
    def = intrinsic_with_number(work->scratch, work->context->target->records, number);
  if (!def || symbol_of(work, def)->record != carrier->record)
    work_fatal(work, "'%s' must start with the number of such an intrinsic; write (int_name ...)",
               carrier->record->name);
  return symbol_of(work, def);
}

static PatternNode *parse_operator(Parser *parser, const PatternSymbol *symbol,
                                   const DagArg *arguments, uint32_t count) {
  Work *work = parser->work;
  check_operator(parser, symbol);
  if (symbol->name == NAME_INTRINSIC && !symbol->intrinsic)
    symbol = numbered_intrinsic(work, symbol, arguments++, count--);
  uint32_t first = symbol->intrinsic != NULL;
  uint32_t results =
      symbol->kind == SYMBOL_FRAGMENT ? symbol->fragment->result_count : symbol->result_count;
  PatternNode *node = node_make(work, symbol, first + count, results);
  if (first)
    node->children[0] = make_leaf(work, &work->context->integer, NULL, 0);
  for (uint32_t i = 0; i < count; i++)
    node->children[first + i] = parse_argument(parser, &arguments[i]);
  if (symbol->kind == SYMBOL_COMPLEX)
    check_complex_operands(parser, node);
  return node;
}

static PatternNode *parse_dag(Parser *parser, const Dag *dag, const char *name) {
  Work *work = parser->work;
  const Record *op = value_record(dag->op);
  if (!op && value_list(dag->op) && work->context->release->has_list_casts)
    return parse_cast(parser, dag, name);
  if (!op)
    work_fatal(work, "'%s' cannot be an operator", value_to_text(work->scratch, dag->op));
  const PatternSymbol *symbol = symbol_of(work, op);
  if (symbol->kind == SYMBOL_VALUE_TYPE)
    return parse_cast(parser, dag, name);
  PatternNode *node = parse_operator(parser, symbol, dag->items, dag->count);
  node->name = name_or_null(dag->name) ? dag->name : name;
  return node;
}

static PatternNode *parse_value(Parser *parser, const Value *value, const char *name) {
  Work *work = parser->work;
  if (value_record(value)) {
    const PatternSymbol *symbol = symbol_of(work, value_record(value));
    // `imm` is short for `(imm)`.
    if (symbol->kind != SYMBOL_FRAGMENT && (symbol->kind != SYMBOL_NODE || symbol->intrinsic))
      return make_leaf(work, symbol, name, 0);
    PatternNode *node = parse_operator(parser, symbol, NULL, 0);
    node->name = name;
    return node;
  }
  if (value_dag(value))
    return parse_dag(parser, value_dag(value), name);
  if (value_is_unset(value)) {
    if (!name)
      work_fatal(work, "an operand of the pattern is unset and has no name");
    return make_leaf(work, &work->context->unset, name, 0);
  }
  int64_t number = 0;
  if (!value_int(value, &number))
    work_fatal(work, "a pattern holds defs, dags and constants, but not '%s'",
               value_to_text(work->scratch, value));
  if (name)
    work_fatal(work, "the constant %lld cannot have the name $%s", (long long)number, name);
  return make_leaf(work, &work->context->integer, NULL, number);
}

NodeVec tree_parse_all(Work *work, const Value *const *values, uint32_t count, Side side) {
  Parser parser = {.work = work, .side = side};
  NodeVec trees = {arena_raw(work->scratch, count * sizeof(PatternNode *)), count, count};
  for (uint32_t i = 0; i < count; i++)
    trees.items[i] = parse_value(&parser, values[i], NULL);
  return trees;
}

NodeVec tree_parse_arguments(Work *work, const Dag *dag) {
  Parser parser = {.work = work, .side = SIDE_RESULT};
  NodeVec trees = {0};
  vec_each (const DagArg, argument, *dag)
    vec_push(work->scratch, &trees, parse_argument(&parser, argument));
  return trees;
}

static bool find_null_frag(const Record *null_frag, const Value *value, uint32_t *budget) {
  const Dag *dag = value_dag(value);
  if (!dag)
    return value == &null_frag->value;
  // A dag that outlasts the budget is too large to be parsed, and will be refused for that.
  if (!value_record(dag->op) || !*budget)
    return false;
  --*budget;
  if (dag->op == &null_frag->value)
    return true;
  for (uint32_t i = 0; i < dag->count; i++)
    if (find_null_frag(null_frag, dag->items[i].value, budget))
      return true;
  return false;
}

bool pattern_mentions_null_frag(const PatternContext *context, const Value *value) {
  uint32_t budget = 2 * NODE_LIMIT;
  return context->null_frag && find_null_frag(context->null_frag, value, &budget);
}
