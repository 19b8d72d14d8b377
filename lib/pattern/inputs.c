// Finds the names that a pattern reads and sets. For an instruction's own pattern they are matched
// with its operands, which gives the result that a Pat would spell out.
#include "infer.h"

#include "ctblgen/support/text.h"

// What a pattern reads and sets.
typedef struct Scan {
  Work *work;
  NodeVec inputs;  // The first use of each name.
  NodeVec outputs; // The named destinations of `set`.
  RecordVec implicit_results;
} Scan;

static PatternNode **find_named(NodeVec nodes, const char *name) {
  vec_each (PatternNode *, node, nodes) {
    if (*node && (*node)->name == name)
      return node;
  }
  return NULL;
}

// Inlines and infers a subtree by itself. Gives its first alternative, or NULL if it has none.
static PatternNode *resolve(Work *work, PatternNode *node) {
  if (!node->child_count && node->symbol->kind != SYMBOL_FRAGMENT) {
    infer_without_names(work, node);
    return node;
  }
  NodeVec trees = {0};
  fragments_inline(work, node, true, &trees);
  Forest forest = forest_of(work, trees);
  infer_forest(work, &forest, NULL);
  return trees.count ? trees.items[0] : NULL;
}

static bool is_register_operand(const PatternSymbol *symbol) {
  return symbol->kind == SYMBOL_REGISTER_CLASS || symbol->kind == SYMBOL_REGISTER_OPERAND;
}

static void check_same_input(Work *work, PatternNode *first, PatternNode *again) {
  bool agree = first->symbol->record == again->symbol->record;
  if (agree)
    infer_unify(work, slot_of(first, 0), slot_of(again, 0), &(Cause){.kind = CAUSE_NAME});
  if (!agree || !type_sets_agree(first->types[0], again->types[0]))
    work_fatal(work, "the uses of $%s must agree, but one is '%s' and another '%s'", first->name,
               tree_text(work->scratch, first), tree_text(work->scratch, again));
}

static void note_input(Scan *scan, PatternNode *node) {
  Work *work = scan->work;
  const PatternSymbol *symbol = node->symbol;
  if (!node->name && is_register_operand(symbol))
    work_fatal(work, "the input '%s' needs a name; write %s:$name", symbol->record->name,
               symbol->record->name);
  if (!node->name || symbol->name == NAME_SRCVALUE) {
    if (node->marks->transform)
      work_fatal(work, "'%s' has the transform '%s', so it needs a name",
                 tree_text(work->scratch, node), node->marks->transform->record->name);
    return;
  }
  if (!symbol->record)
    work_fatal(work, "the input $%s needs a register class or a type; write Class:$%s", node->name,
               node->name);
  PatternNode **first = find_named(scan->inputs, node->name);
  if (first)
    check_same_input(work, *first, node);
  else
    vec_push(work->scratch, &scan->inputs, node);
}

static bool can_be_set(const PatternSymbol *symbol) {
  return is_register_operand(symbol) || symbol->kind == SYMBOL_CLASS_BY_MODE ||
         symbol->kind == SYMBOL_POINTER_CLASS || symbol->kind == SYMBOL_VALUE_TYPE;
}

static void note_output(Scan *scan, PatternNode *written) {
  Work *work = scan->work;
  PatternNode *node = resolve(work, written);
  if (node && node->symbol->kind == SYMBOL_REGISTER) {
    vec_push(work->scratch, &scan->implicit_results, node->symbol->record);
    return;
  }
  if (!node || !can_be_set(node->symbol))
    work_fatal(work, "'set' takes registers and register classes before its value, not '%s'",
               tree_text(work->scratch, written));
  if (!node->name)
    work_fatal(work, "the destination '%s' needs the name of one of the outs",
               node->symbol->record->name);
  if (find_named(scan->outputs, node->name))
    work_fatal(work, "the pattern sets $%s twice", node->name);
  vec_push(work->scratch, &scan->outputs, node);
}

static void note_implicit(Scan *scan, const PatternNode *node) {
  for (uint32_t i = 0; i < node->child_count; i++) {
    const PatternNode *child = node->children[i];
    if (child->symbol->kind != SYMBOL_REGISTER)
      work_fatal(scan->work, "'implicit' takes registers, not '%s'",
                 tree_text(scan->work->scratch, child));
    vec_push(scan->work->scratch, &scan->implicit_results, child->symbol->record);
  }
}

static void scan_tree(Scan *scan, PatternNode *node) {
  Work *work = scan->work;
  if (node->name)
    node = resolve(work, node);
  if (!node)
    return;
  if (node->symbol->name == NAME_IMPLICIT && !node->is_leaf) {
    note_implicit(scan, node);
  } else if (node->symbol->name == NAME_SET && !node->is_leaf) {
    if (!node->child_count)
      work_fatal(work, "'set' needs a value");
    for (uint32_t i = 0; i + 1 < node->child_count; i++)
      note_output(scan, node->children[i]);
    scan_tree(scan, node->children[node->child_count - 1]);
  } else {
    for (uint32_t i = 0; i < node->child_count; i++) {
      if (!node->children[i]->type_count)
        work_fatal(work, "'%s' has no result, so it cannot be an operand",
                   tree_text(work->scratch, node->children[i]));
      scan_tree(scan, node->children[i]);
    }
    note_input(scan, node);
  }
}

WrittenPattern pattern_read_standalone(Work *work) {
  const Value *source = &record_dag(work->record, "PatternToMatch")->value;
  if (pattern_mentions_null_frag(work->context, source))
    return (WrittenPattern){0};
  PatternNode *tree = tree_parse_all(work, &source, 1, SIDE_SOURCE).items[0];
  const List *results = record_list(work->record, "ResultInstrs");
  if (!results->count)
    return (WrittenPattern){0};
  if (results->count > 1)
    work_fatal(work, "a pattern has one result, not %u; nest its instructions", results->count);
  PatternNode *result = tree_parse_all(work, results->items, 1, SIDE_RESULT).items[0];
  Scan scan = {.work = work};
  scan_tree(&scan, tree);
  return (WrittenPattern){.source = tree, .result = result};
}

const List *pattern_of_instruction(const PatternContext *context, const Record *record) {
  const List *list = value_list(record_find(record, "Pattern"));
  if (!list || !list->count)
    return NULL;
  vec_each (const Value *const, item, *list) {
    if (pattern_mentions_null_frag(context, *item))
      return NULL;
  }
  return list;
}

// Whether a destination of `set` is a physical register, behind any casts and fragments.
static bool is_physical(Work *work, const Value *value) {
  for (const Dag *dag = value_dag(value); dag; dag = value_dag(value))
    value = dag->count ? dag->items[0].value : dag->op;
  if (!value_record(value))
    return false;
  const PatternSymbol *symbol = symbol_of(work, value_record(value));
  while (symbol->kind == SYMBOL_FRAGMENT && symbol->fragment->written.count)
    symbol = symbol->fragment->written.items[0]->symbol;
  return symbol->kind == SYMBOL_REGISTER;
}

uint32_t pattern_count_outputs(Work *work, const List *pattern) {
  uint32_t count = 0;
  vec_each (const Value *const, item, *pattern) {
    const Dag *dag = value_dag(*item);
    const Record *op = dag ? value_record(dag->op) : NULL;
    if (!op || !text_equal(op->name, "set"))
      continue;
    for (uint32_t i = 0; i + 1 < dag->count; i++)
      count += !is_physical(work, dag->items[i].value);
  }
  return count;
}

static const char *operand_hint(Work *work, const Operands *operands, const char *name) {
  Spelling spelling = {.word = name};
  vec_each (const Operand, operand, *operands)
    spelling_offer(&spelling, operand->name);
  return spelling_hint(work->scratch, &spelling);
}

static void check_operand_class(Work *work, const Operand *operand, const PatternNode *node) {
  const PatternSymbol *symbol = node->symbol;
  if (node->is_leaf && symbol->record != operand->record && symbol->kind != SYMBOL_VALUE_TYPE &&
      symbol->kind != SYMBOL_COMPLEX)
    work_fatal(work, "$%s is '%s' in the operands of '%s', but '%s' in its pattern", operand->name,
               operand->record->name, work->record->name, symbol->record->name);
}

// The outputs must be the first operands, in any order.
static void match_outputs(Scan *scan, const PatternSymbol *symbol, WrittenPattern *pattern) {
  Work *work = scan->work;
  const Operands *operands = symbol->form->instruction->operands;
  uint32_t count = scan->outputs.count;
  vec_each (PatternNode *, output, scan->outputs) {
    const char *name = (*output)->name;
    int index = operands_find(operands, name);
    // One of the ins can pass for the result that the first of the Defs adds.
    if (index < 0 || (uint32_t)index >= MAX(operands->def_count, pattern->result->type_count))
      work_fatal(work, "the pattern sets $%s, which is not among the outs of '%s'%s", name,
                 work->record->name, index < 0 ? operand_hint(work, operands, name) : "");
  }
  for (uint32_t i = 0; i < count; i++) {
    const Operand *operand = &operands->items[i];
    PatternNode **output = find_named(scan->outputs, operand->name);
    if (!output || i >= pattern->result->type_count)
      work_fatal(work, "the pattern sets a later operand but not $%s; put those that it sets first",
                 operand->name);
    check_operand_class(work, operand, *output);
    narrow_to_match(work, slot_of(pattern->result, i), slot_of(*output, 0),
                    &(Cause){.kind = CAUSE_NAME});
    vec_push(work->scratch, &pattern->result_order, (uint32_t)(output - scan->outputs.items));
  }
}

// An input as an operand of the result: matching has already tested its predicates.
static PatternNode *emitted_input(Work *work, const PatternNode *input) {
  PatternNode *node = tree_copy(work, input);
  if (node->marks == &marks_none)
    return node;
  const PatternSymbol *transform = node->marks->transform;
  NodeMarks *marks = marks_copy(work, node->marks);
  marks->call_count = 0;
  marks->transform = NULL;
  node->marks = marks->name_count || marks->written ? marks : &marks_none;
  return transform ? node_transformed(work, node, transform) : node;
}

static void match_inputs(Scan *scan, const PatternSymbol *symbol, PatternNode *result) {
  Work *work = scan->work;
  const Operands *operands = symbol->form->instruction->operands;
  vec_each (PatternNode *, input, scan->inputs) {
    const char *name = (*input)->name;
    int index = operands_find(operands, name);
    if (index < (int)scan->outputs.count)
      work_fatal(work, "the pattern reads $%s, which is not among the ins of '%s'%s", name,
                 work->record->name, index < 0 ? operand_hint(work, operands, name) : "");
  }
  result->child_count = 0;
  for (uint32_t i = scan->outputs.count; i < operands->count; i++) {
    const Operand *operand = &operands->items[i];
    PatternNode **input = find_named(scan->inputs, operand->name);
    if (!input && symbol->form->operands[i]->defaults.count)
      continue;
    if (!input)
      work_fatal(work, "the pattern of '%s' never %s its operand $%s", work->record->name,
                 i < operands->def_count ? "sets" : "reads", operand->name);
    check_operand_class(work, operand, *input);
    result->children[result->child_count++] = emitted_input(work, *input);
  }
}

WrittenPattern pattern_read_instruction(Work *work) {
  const List *list = pattern_of_instruction(work->context, work->record);
  if (!list)
    return (WrittenPattern){0};
  NodeVec trees = tree_parse_all(work, list->items, list->count, SIDE_SOURCE);
  Scan scan = {.work = work};
  vec_each (PatternNode *, tree, trees) {
    if ((*tree)->type_count)
      work_fatal(work, "the result of '%s' goes nowhere; write (set Class:$name, ...) around it",
                 tree_text(work->scratch, *tree));
    scan_tree(&scan, *tree);
  }

  const PatternSymbol *symbol = symbol_of(work, work->record);
  WrittenPattern pattern = {.implicit_results = scan.implicit_results};
  pattern.result =
      node_make(work, symbol, symbol->form->instruction->operands->count, symbol->result_count);
  pattern.result->child_count = 0;
  match_outputs(&scan, symbol, &pattern);
  match_inputs(&scan, symbol, pattern.result);

  // Only the first tree is matched. The others just name what else the instruction defines.
  PatternNode *first = trees.items[0];
  pattern.source =
      first->symbol->name == NAME_SET ? first->children[first->child_count - 1] : first;
  return pattern;
}
