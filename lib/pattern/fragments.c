// Reading fragments, and inlining them. A use of a fragment becomes a copy of each of its trees,
// with the arguments in place of its operands and its predicate as a mark on the root:
//
//   def any_or : PatFrags<(ops node:$x, node:$y), [(or node:$x, node:$y), (add node:$x, node:$y)],
//                         [{ return disjoint(N); }]>;
//
// turns `(not (any_or $a, $b))` into `(xor (or $a, $b)<<any_or>>, -1)` and the same with `add`.
#include "infer.h"

#include "ctblgen/support/text.h"

static bool is_parameter(const PatternNode *node) {
  return node->is_leaf && (node->symbol->name == NAME_NODE || node->symbol->kind == SYMBOL_UNSET);
}

static int find_name(TextVec names, const char *name) {
  for (uint32_t i = 0; i < names.count; i++)
    if (names.items[i] == name)
      return (int)i;
  return -1;
}

static void read_parameters(Work *work, Fragment *fragment) {
  const Dag *operands = record_dag(work->record, "Operands");
  const char *op = value_record(operands->op) ? value_record(operands->op)->name : "";
  if (!text_equal(op, "ops") && !text_equal(op, "outs") && !text_equal(op, "ins"))
    work_fatal(work, "the operands of a fragment are written (ops node:$a, ...)");
  vec_each (const DagArg, operand, *operands) {
    const Record *def = value_record(operand->value);
    if (!def || !text_equal(def->name, "node") || !operand->name)
      work_fatal(work, "operand %u of the fragment '%s' must be written node:$%s",
                 fragment->parameters.count + 1, work->record->name,
                 operand->name ? operand->name : "name");
    if (find_name(fragment->parameters, operand->name) >= 0)
      work_fatal(work, "the fragment '%s' has two operands named $%s", work->record->name,
                 operand->name);
    vec_push(work->arena, &fragment->parameters, operand->name);
  }
}

static void count_uses(Work *work, Fragment *fragment, const PatternNode *node, uint32_t *uses) {
  if (node->symbol->kind == SYMBOL_FRAGMENT)
    fragment->nesting = MAX(fragment->nesting, node->symbol->fragment->nesting + 1);
  if (is_parameter(node) && node->name) {
    int index = find_name(fragment->parameters, node->name);
    if (index < 0) {
      Spelling spelling = {.word = node->name};
      vec_each (const char *const, name, fragment->parameters)
        spelling_offer(&spelling, *name);
      work_fatal(work, "the fragment '%s' uses $%s, which is not among its operands%s",
                 work->record->name, node->name, spelling_hint(work->scratch, &spelling));
    }
    uses[index]++;
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    count_uses(work, fragment, node->children[i], uses);
}

static void check_uses(Work *work, Fragment *fragment, NodeVec trees) {
  uint32_t *uses = arena_array(work->scratch, uint32_t, fragment->parameters.count);
  vec_each (PatternNode *, tree, trees)
    count_uses(work, fragment, *tree, uses);
  if (fragment->nesting > NESTING_LIMIT)
    work_fatal(work, "fragments are nested more than %d deep", NESTING_LIMIT);
  for (uint32_t i = 0; i < fragment->parameters.count; i++)
    if (!uses[i])
      work_fatal(work, "the fragment '%s' never uses its operand $%s", work->record->name,
                 fragment->parameters.items[i]);
}

// Copies the trees out of the scratch arena, and notes how many results they have.
static NodeVec keep_trees(Work *work, Fragment *fragment, NodeVec trees) {
  NodeVec kept = {arena_array(work->arena, PatternNode *, trees.count), trees.count, trees.count};
  fragment->result_count = 0;
  for (uint32_t i = 0; i < trees.count; i++) {
    kept.items[i] = tree_keep(work->arena, trees.items[i]);
    fragment->result_count = MAX(fragment->result_count, trees.items[i]->type_count);
  }
  return kept;
}

Fragment *fragment_read(Work *work) {
  const Record *record = work->record;
  Fragment *fragment = arena_new(work->arena, Fragment);
  fragment->record = record;
  fragment->is_output = record_derives(record, work->context->classes.OutPatFrag);
  fragment->has_gisel_flags = record_derives(record, work->context->classes.GISelFlags);
  predicate_read(work->arena, fragment);
  read_parameters(work, fragment);

  const List *list = record_list(record, "Fragments");
  NodeVec trees = tree_parse_all(work, list->items, list->count,
                                 fragment->is_output ? SIDE_RESULT : SIDE_SOURCE);
  check_uses(work, fragment, trees);
  const PatternSymbol *transform = symbol_of(work, record_def(record, "OperandTransform"));
  if (transform->kind == SYMBOL_TRANSFORM && *transform->code) {
    vec_each (PatternNode *, tree, trees) {
      NodeMarks *marks = marks_copy(work, (*tree)->marks);
      marks->transform = transform;
      (*tree)->marks = marks;
    }
  }
  fragment->written = keep_trees(work, fragment, trees);
  if (pattern_is_stock(work->context, record))
    fragment_finish(work, fragment);
  return fragment;
}

static const NodeMarks *add_calls(Work *work, const NodeMarks *marks, const PredicateCall *added,
                                  uint32_t count) {
  if (!count)
    return marks;
  PredicateCall *calls = arena_array(work->scratch, PredicateCall, marks->call_count + count);
  for (uint32_t i = 0; i < marks->call_count + count; i++)
    calls[i] = i < marks->call_count ? marks->calls[i] : added[i - marks->call_count];
  NodeMarks *copy = marks_copy(work, marks);
  copy->calls = calls;
  copy->call_count += count;
  return copy;
}

static void finish(Work *work) {
  Fragment *fragment = work->subject;
  work->fragment = fragment;
  work->allows_impossible = false;
  NodeVec trees = {0};
  vec_each (PatternNode *, tree, fragment->written)
    fragments_inline(work, tree_copy(work, *tree), false, &trees);

  // A fragment that needs types which the target lacks is a mistake only if it is used.
  work->allows_impossible = true;
  Forest forest = forest_of(work, trees);
  infer_forest(work, &forest, NULL);

  fragment->trees = keep_trees(work, fragment, trees);
  fragment->root_marks = arena_array(work->arena, const NodeMarks *, trees.count);
  for (uint32_t i = 0; i < trees.count; i++) {
    const NodeMarks *marks = add_calls(work, fragment->trees.items[i]->marks,
                                       &(PredicateCall){fragment, 0}, fragment->has_predicate);
    fragment->root_marks[i] = marks_keep(work->arena, marks);
  }
}

void fragment_finish(Work *work, Fragment *fragment) {
  fragment->is_broken = true;
  Work own = *work;
  work_run(&own, finish, fragment);
  work->last_scope = own.last_scope;
  fragment->is_broken = false;
  fragment->is_finished = true;
}

// Fragments are finished in the order of their names, and one that comes earlier sees the later
// ones as written. That shows in which types survive and in the numbers of scopes.
static bool is_seen_finished(const Work *work, const Fragment *fragment) {
  const Fragment *user = work->fragment;
  if (work->tracing == TRACING_INTO_FRAGMENTS)
    return false;
  if (!user)
    return true;
  if (user->is_output != fragment->is_output)
    return user->is_output && fragment->is_finished;
  return fragment->is_finished &&
         text_compare_numeric(fragment->record->name, user->record->name) < 0;
}

// One use of a fragment.
typedef struct Use {
  Work *work;
  const PatternSymbol *symbol;
  PatternNode **arguments;
  uint64_t used;     // Which of the first 64 arguments have been put in.
  bool is_repeating; // Some argument has been put in twice, or may have been.
} Use;

// Copies a tree of a fragment, with the arguments in place of the parameters below its root.
static PatternNode *instantiate(Use *use, const PatternNode *model) {
  const Fragment *fragment = use->symbol->fragment;
  PatternNode *node = node_copy(use->work, model);
  if (UNLIKELY(use->work->tracing))
    trace_known_types(use->work, node, &(Cause){CAUSE_FRAGMENT, .symbol = use->symbol});
  for (uint32_t i = 0; i < node->child_count; i++) {
    const PatternNode *child = node->children[i];
    int index = is_parameter(child) ? find_name(fragment->parameters, child->name) : -1;
    if (index < 0) {
      node->children[i] = instantiate(use, child);
      continue;
    }
    use->is_repeating |= index >= 64 || use->used >> index & 1;
    use->used |= UINT64_C(1) << index % 64;
    node->children[i] = use->arguments[index];
  }
  return node;
}

// Copies the arguments, giving each the name by which the fragment's predicate knows it.
static PatternNode **name_arguments(Work *work, const PatternNode *node, uint32_t scope) {
  PatternNode **arguments = arena_array(work->scratch, PatternNode *, node->child_count);
  for (uint32_t i = 0; i < node->child_count; i++) {
    arguments[i] = tree_copy(work, node->children[i]);
    NodeMarks *marks = marks_copy(work, arguments[i]->marks);
    ScopedName *names = arena_array(work->scratch, ScopedName, marks->name_count + 1);
    for (uint32_t k = 0; k < marks->name_count; k++)
      names[k] = marks->names[k];
    names[marks->name_count++] = (ScopedName){node->symbol->fragment->parameters.items[i], scope};
    marks->names = names;
    arguments[i]->marks = marks;
  }
  return arguments;
}

static void inline_use(Work *work, PatternNode *node, bool is_shared, NodeVec *alternatives) {
  const Fragment *fragment = node->symbol->fragment;
  if (fragment->is_broken)
    diag_stop();
  if (node->child_count != fragment->parameters.count)
    explain_operand_count(work, node, fragment->parameters.count);
  uint32_t scope = fragment->uses_operands ? ++work->last_scope : 0;
  Use use = {work, node->symbol, scope ? name_arguments(work, node, scope) : node->children, 0, 0};

  bool is_finished = is_seen_finished(work, fragment);
  NodeVec models = is_finished ? fragment->trees : fragment->written;
  for (uint32_t i = 0; i < models.count; i++) {
    PatternNode *tree = instantiate(&use, models.items[i]);
    if (is_finished && !scope)
      tree->marks = fragment->root_marks[i];
    else if (fragment->has_predicate)
      tree->marks = add_calls(work, tree->marks, &(PredicateCall){fragment, scope}, 1);
    tree->marks = add_calls(work, tree->marks, node->marks->calls, node->marks->call_count);
    tree->name = node->name;
    if (fragment->has_gisel_flags) {
      NodeMarks *marks = marks_copy(work, tree->marks);
      marks->gisel_flags = fragment->record;
      tree->marks = marks;
    }
    if (UNLIKELY(work->tracing)) {
      NodeMarks *marks = marks_copy(work, tree->marks);
      marks->written = node->marks->written ? node->marks->written : node;
      tree->marks = marks;
    }
    for (uint32_t k = 0; k < MIN(tree->type_count, node->type_count); k++)
      narrow_to_match(work, slot_of(tree, k), slot_of(node, k),
                      &(Cause){CAUSE_FRAGMENT, .symbol = node->symbol});
    if (is_finished && !node->child_count)
      vec_push(work->scratch, alternatives, tree);
    else
      fragments_inline(work, tree, is_shared || models.count > 1 || use.is_repeating, alternatives);
  }
}

void node_combine_children(Work *work, const PatternNode *model, const NodeVec *choices,
                           NodeVec *combinations) {
  uint32_t count = model->child_count;
  uint32_t *picks = arena_array(work->scratch, uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    if (!choices[i].count)
      return;
  for (bool has_more = true; has_more;) {
    PatternNode *node = node_copy(work, model);
    for (uint32_t i = 0; i < count; i++)
      node->children[i] = choices[i].items[picks[i]];
    vec_push(work->scratch, combinations, node);
    has_more = false;
    for (uint32_t i = count; i-- > 0 && !has_more;) {
      has_more = ++picks[i] < choices[i].count;
      if (!has_more)
        picks[i] = 0;
    }
  }
}

void fragments_inline(Work *work, PatternNode *tree, bool is_shared, NodeVec *alternatives) {
  if (tree->symbol->kind == SYMBOL_FRAGMENT) {
    inline_use(work, tree, is_shared, alternatives);
    return;
  }
  if (is_shared && tree->child_count)
    tree = node_copy(work, tree);

  // Most children have one alternative, which takes their place. The end of `alternatives` holds
  // those of the child at hand.
  uint32_t start = alternatives->count;
  NodeVec *choices = NULL;
  for (uint32_t i = 0; i < tree->child_count; i++) {
    if (tree->children[i]->is_leaf)
      continue;
    fragments_inline(work, tree->children[i], is_shared, alternatives);
    uint32_t count = alternatives->count - start;
    alternatives->count = start;
    if (!count)
      return;
    tree->children[i] = alternatives->items[start];
    if (count == 1)
      continue;
    if (!choices) {
      choices = arena_array(work->scratch, NodeVec, tree->child_count);
      for (uint32_t k = 0; k < tree->child_count; k++)
        choices[k] = (NodeVec){&tree->children[k], 1, 1};
    }
    choices[i] = (NodeVec){0};
    vec_append(work->scratch, &choices[i], alternatives->items + start, count);
  }
  if (choices)
    node_combine_children(work, tree, choices, alternatives);
  else
    vec_push(work->scratch, alternatives, tree);
}
