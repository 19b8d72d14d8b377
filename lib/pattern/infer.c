// Type inference. Every result of every node has a set of the types that it may still have, and
// constraints remove types until nothing changes. In a target whose registers hold i16 and i32:
//
//   def : Pat<(add (zext HALF:$a), 1), (INC (ZEXT $a))>;
//
//   HALF:$a  {i16}        the types of its register class
//   zext     {i32}        SDTCisOpSmallerThanOp: it is wider than its operand
//   1        {i16, i32}   a constant is an integer
//   add, 1   {i32}        SDTCisSameAs, twice
//
// One round applies the constraints of each node of a tree, operands first, and then makes nodes of
// the same name agree. A pattern alternates between its source, its result and their two roots.
//
// iPTR meets i32 as i32, but meets {i16, i32} as iPTR. So the outcome can depend on the order of
// the constraints, and that order is llvm-tblgen's. type_rules.c has what each constraint does to
// sets.
#include "infer.h"

bool infer_commit(Work *work, TypeOperation operation, Slot a, Slot b, const TypeOutcome *outcome,
                  const Cause *cause) {
  bool is_impossible =
      type_set_is_impossible(outcome->sets[0]) || type_set_is_impossible(outcome->sets[1]);
  if (UNLIKELY((is_impossible && !work->allows_impossible) ||
               (outcome->is_incompatible && !work->is_probe)))
    explain_conflict(work, operation, a, b, cause);
  bool changes_both = type_operation_changes_both(operation);
  if (UNLIKELY(work->tracing)) {
    trace_narrowing(work, operation, a, b, outcome->sets[0], cause);
    if (changes_both)
      trace_narrowing(work, operation, b, a, outcome->sets[1], cause);
  }
  *a.types = outcome->sets[0];
  if (changes_both)
    *b.types = outcome->sets[1];
  return outcome->is_progress;
}

static ALWAYS_INLINE bool unify_inline(Work *work, Slot a, Slot b, const Cause *cause) {
  bool progress = narrow_to_match(work, a, b, cause);
  return narrow_to_match(work, b, a, cause) || progress;
}

bool infer_unify(Work *work, Slot a, Slot b, const Cause *cause) {
  return unify_inline(work, a, b, cause);
}

static ALWAYS_INLINE bool constrain_alone(Work *work, TypeOperation operation, Slot slot,
                                          const Cause *cause) {
  const TypeSet *none = NULL;
  return constrain(work, operation, slot, (Slot){&none, NULL}, cause);
}

static bool infer_operator(Work *work, PatternNode *node);

// A constant must fit each of its types, as a signed or as an unsigned number.
static void check_constant(Work *work, const PatternNode *node) {
  const PatternContext *context = work->context;
  vec_each (const TypeChoices, choices, *node->types[0]) {
    const ValueType *type = &context->types->items[choices->first];
    if (!type->size || type->size >= (context->release->checks_wide_constants ? 64U : 32U))
      continue;
    int64_t rest = node->number >> (type->size - 1);
    if (rest < -1 || rest > 1)
      work_fatal(work, "the constant %lld does not fit in its type, %s", (long long)node->number,
                 type->name);
  }
}

static bool infer_constant(Work *work, PatternNode *node) {
  static const Cause cause = {.kind = CAUSE_CONSTANT};
  bool progress = constrain_alone(work, TYPES_KEEP_INTEGER, slot_of(node, 0), &cause);
  bool fits_every_type = node->number >= -1 && node->number <= 1;
  if (!fits_every_type && type_set_is_exact(node->types[0]) && !work->is_probe)
    check_constant(work, node);
  return progress;
}

static _Noreturn void reject_leaf(const Work *work, const PatternSymbol *symbol) {
  const char *name = symbol_def(symbol)->name;
  if (symbol->kind == SYMBOL_OTHER)
    work_fatal(work,
               "'%s' cannot be an operand in a pattern: it is not a register, a register "
               "class, an Operand, a type or a ComplexPattern",
               name);
  work_fatal(work, "'%s' is an operator; write (%s ...)", name, name);
}

static ALWAYS_INLINE bool infer_node(Work *work, PatternNode *node) {
  const PatternSymbol *symbol = node->symbol;
  if (!node->is_leaf)
    return infer_operator(work, node);
  if (symbol->kind == SYMBOL_INTEGER)
    return infer_constant(work, node);
  if (UNLIKELY(symbol->kind == SYMBOL_OTHER ||
               (symbol_kind_is_operator(symbol->kind) && symbol->kind != SYMBOL_COMPLEX)))
    reject_leaf(work, symbol);
  const TypeSet *const *types = work->is_probe ? symbol->implied_types : symbol->leaf_types;
  return narrow(work, node, 0, types[node->name != NULL], &(Cause){CAUSE_LEAF, .symbol = symbol});
}

static ALWAYS_INLINE bool infer_child(Work *work, PatternNode *child) {
  return !(work->is_probe && child->child_count) && infer_node(work, child);
}

static bool infer_children(Work *work, PatternNode *node) {
  bool progress = false;
  for (uint32_t i = 0; i < node->child_count; i++)
    progress |= infer_child(work, node->children[i]);
  return progress;
}

static bool infer_intrinsic(Work *work, PatternNode *node) {
  const PatternSymbol *symbol = node->symbol;
  const Intrinsic *intrinsic = symbol->intrinsic;
  Cause cause = {CAUSE_INTRINSIC, .symbol = symbol};
  bool progress = false;
  for (; cause.index < intrinsic->result_count; cause.index++)
    progress |= narrow(work, node, cause.index, symbol->rule_types[cause.index], &cause);
  if (node->child_count != intrinsic->parameter_count + 1)
    explain_operand_count(work, node, intrinsic->parameter_count);
  if (!node->children[0]->types[0]) {
    node->children[0]->types[0] = type_store_single(work->store, work->context->types->iptr);
    progress = true;
  }
  for (uint32_t i = 1; i < node->child_count; i++, cause.index++) {
    progress |= infer_child(work, node->children[i]);
    progress |= narrow(work, node->children[i], 0, symbol->rule_types[cause.index], &cause);
  }
  return progress;
}

// The rules of an SDTypeProfile count positions through the results and then the operands.
static _Noreturn void reject_position(const Work *work, const PatternNode *node,
                                      uint32_t position) {
  const SdNode *info = node->symbol->node;
  record_error(work->record,
               "'%s' has %u results and %u operands here, but its profile "
               "constrains position %u",
               info->record->name, info->result_count, (unsigned)node->child_count, position);
  record_note(profile_place(info), "the profile counts from 0, results first");
  diag_stop();
}

static ALWAYS_INLINE Slot slot_at(const Work *work, PatternNode *node, uint32_t position) {
  if (position < node->type_count)
    return slot_of(node, position);
  if (UNLIKELY(position - node->type_count >= node->child_count))
    reject_position(work, node, position);
  return slot_of(node->children[position - node->type_count], 0);
}

// The type that an operand names, such as the i16 of `(sext_inreg x, i16)`.
static const TypeSet *named_type(const Work *work, const PatternNode *node,
                                 const PatternNode *leaf) {
  if (!leaf->is_leaf || leaf->symbol->kind != SYMBOL_VALUE_TYPE)
    work_fatal(work, "'%s' needs a value type such as i16 in place of '%s'",
               node->symbol->record->name, tree_text(work->scratch, leaf));
  return leaf->symbol->leaf_types[true];
}

// Applies rule `cause->index` of an SDNode's type profile.
static ALWAYS_INLINE bool apply_rule(Work *work, PatternNode *node, const Cause *cause) {
  static const TypeOperation operations[] = {
      [RULE_IS_INTEGER] = TYPES_KEEP_INTEGER,
      [RULE_IS_FLOAT] = TYPES_KEEP_FLOAT,
      [RULE_IS_VECTOR] = TYPES_KEEP_VECTOR,
      [RULE_NAMES_SMALLER] = TYPES_NAMES_NARROWER,
      [RULE_SMALLER] = TYPES_NARROWER,
      [RULE_ELEMENT_OF] = TYPES_ELEMENT,
      [RULE_ELEMENT_IS_TYPE] = TYPES_ELEMENT,
      [RULE_SUBVECTOR_OF] = TYPES_SUBVECTOR,
      [RULE_SAME_LANE_COUNT] = TYPES_SAME_LANE_COUNT,
      [RULE_SAME_SIZE] = TYPES_SAME_SIZE,
  };
  const TypeRule *rule = &node->symbol->node->rules[cause->index];
  // The type that the rule itself states, if any.
  const TypeSet *stated = node->symbol->rule_types[cause->index];
  Slot own = slot_at(work, node, rule->position);
  Slot other = slot_at(work, node, rule->other);
  switch (rule->kind) {
  case RULE_IS_TYPE:
  case RULE_IS_POINTER:
    return narrow_to_match(work, own, (Slot){&stated, NULL}, cause);
  case RULE_SAME_AS:
    return unify_inline(work, own, other, cause);
  case RULE_IS_INTEGER:
  case RULE_IS_FLOAT:
  case RULE_IS_VECTOR:
    other = (Slot){&stated, NULL};
    break;
  case RULE_NAMES_SMALLER:
    stated = named_type(work, node, own.node);
    own = (Slot){&stated, NULL};
    break;
  case RULE_ELEMENT_IS_TYPE:
    own = (Slot){&stated, NULL};
    break;
  default:
    break;
  }
  return constrain(work, operations[rule->kind], own, other, cause);
}

static bool infer_sd_node(Work *work, PatternNode *node) {
  const SdNode *info = node->symbol->node;
  if (info->operand_count >= 0 && node->child_count != info->operand_count)
    explain_operand_count(work, node, (uint32_t)info->operand_count);
  work->saw_bitconvert |= node->symbol->name == NAME_BITCONVERT;
  bool progress = infer_children(work, node);
  for (Cause cause = {CAUSE_RULE, .symbol = node->symbol}; cause.index < info->rule_count;
       cause.index++)
    progress |= apply_rule(work, node, &cause);
  return progress;
}

static void check_register_sequence(const Work *work, const PatternNode *node) {
  bool is_good = node->child_count >= 3 && node->child_count % 2 &&
                 node->children[0]->symbol->kind == SYMBOL_REGISTER_CLASS;
  for (uint32_t i = 2; i < node->child_count; i += 2)
    is_good &= node->children[i]->symbol->kind == SYMBOL_SUBREGISTER;
  if (!is_good)
    work_fatal(work, "REG_SEQUENCE takes a RegisterClass, and then one or more pairs of a value "
                     "and a SubRegIndex");
}

// Narrows a node to what an operand of an instruction, or a part of one, allows.
static ALWAYS_INLINE bool narrow_to_operand(Work *work, PatternNode *node, uint32_t result,
                                            const Cause *cause) {
  const PatternSymbol *operand = cause->part;
  if (UNLIKELY(!operand || !operand->is_operand))
    work_fatal(work, "operand $%s of '%s' has no type that a pattern can use",
               cause->symbol->form->instruction->operands->items[cause->index].name,
               cause->symbol->record->name);
  return narrow(work, node, result, operand->operand_types, cause);
}

static bool infer_results(Work *work, PatternNode *node) {
  const InstructionForm *form = node->symbol->form;
  uint32_t count = MIN(form->instruction->operands->def_count, form->result_count);
  bool progress = false;
  for (uint32_t i = 0; i < MIN(count, node->type_count); i++)
    progress |= narrow_to_operand(work, node, i,
                                  &(Cause){CAUSE_OPERAND, i, node->symbol, form->operands[i]});
  if (form->implicit_type != work->context->types->other && count < node->type_count)
    progress |= narrow(work, node, count, type_store_single(work->store, form->implicit_type),
                       &(Cause){CAUSE_DEFS, .symbol = node->symbol});
  return progress;
}

// Pairs the children of an instruction with its operands. An operand with parts takes one child for
// each, unless one child provides them all.
static bool infer_operands(Work *work, PatternNode *node) {
  const InstructionForm *form = node->symbol->form;
  const Operands *operands = form->instruction->operands;
  bool progress = false;
  uint32_t next = 0;
  for (uint32_t i = form->result_count; i < operands->count; i++) {
    const PatternSymbol *operand = form->operands[i];
    if (operand_takes_defaults(form, i, next < node->child_count))
      continue;
    bool is_split =
        operand->part_count > 1 && (next >= node->child_count ||
                                    node_operand_count(node->children[next]) < operand->part_count);
    for (uint32_t k = 0; k < (is_split ? operand->part_count : 1); k++, next++) {
      Cause cause = {CAUSE_OPERAND, i, node->symbol, is_split ? operand->parts[k] : operand};
      if (next < node->child_count)
        progress |= narrow_to_operand(work, node->children[next], 0, &cause);
    }
  }
  if (next > node->child_count || (next < node->child_count && !operands->is_variadic))
    explain_operand_count(work, node, next);
  return progress;
}

static bool infer_instruction(Work *work, PatternNode *node) {
  bool progress = infer_results(work, node);
  if (node->symbol->name == NAME_INSERT_SUBREG && node->child_count)
    progress |= infer_unify(work, slot_of(node, 0), slot_of(node->children[0], 0),
                            &(Cause){CAUSE_INSERTION, .symbol = node->symbol});
  else if (node->symbol->name == NAME_REG_SEQUENCE)
    check_register_sequence(work, node);
  progress |= infer_operands(work, node);
  return infer_children(work, node) || progress;
}

static bool infer_complex(Work *work, PatternNode *node) {
  // An untyped ComplexPattern leaves its type to a cast.
  const TypeSet *types = node->symbol->leaf_types[false];
  bool progress = !work->is_probe &&
                  types != type_store_single(work->store, work->context->types->untyped) &&
                  narrow(work, node, 0, types, &(Cause){CAUSE_LEAF, .symbol = node->symbol});
  return infer_children(work, node) || progress;
}

static bool infer_operator(Work *work, PatternNode *node) {
  const PatternSymbol *symbol = node->symbol;
  switch (symbol->kind) {
  case SYMBOL_NODE:
    return symbol->intrinsic ? infer_intrinsic(work, node) : infer_sd_node(work, node);
  case SYMBOL_INSTRUCTION:
    return infer_instruction(work, node);
  case SYMBOL_COMPLEX:
    return infer_complex(work, node);
  case SYMBOL_TRANSFORM:
    if (node->child_count != 1)
      explain_operand_count(work, node, 1);
    return infer_children(work, node);
  case SYMBOL_FRAGMENT:
    work_fatal(work, "the fragment '%s' cannot be a default operand", symbol->record->name);
  default:
    work_fatal(work, "'%s' belongs only at the top of an instruction's pattern",
               symbol->record->name);
  }
}

// Each round removes a type from some set, so inference ends, unless iPTR and a set of integers
// keep replacing each other.
enum { ROUND_LIMIT = 20000 };

void infer_count_round(const Work *work, uint32_t *rounds) {
  if (++*rounds > ROUND_LIMIT)
    work_fatal(work, "the types of the pattern do not settle; cast its pointers to a plain type");
}

bool infer_cluster(Work *work, PatternNode *node) {
  return infer_node(work, node);
}

void infer_without_names(Work *work, PatternNode *tree) {
  for (uint32_t rounds = 0; infer_node(work, tree);)
    infer_count_round(work, &rounds);
}

static bool is_needless_bitconvert(const PatternNode *node) {
  return node->symbol->name == NAME_BITCONVERT && node->child_count && !node->name &&
         node->types[0] && type_set_is_exact(node->types[0]) &&
         type_sets_agree(node->types[0], node->children[0]->types[0]);
}

static bool drop_bitconverts(Work *work, PatternNode **place) {
  bool changed = false;
  for (; is_needless_bitconvert(*place); changed = true) {
    const NodeMarks *marks = (*place)->marks;
    if (marks->call_count && work->context->release->checks_dropped_predicates)
      work_fatal(work,
                 "a bitconvert between equal types is dropped, which would lose the "
                 "predicate of '%s'",
                 marks->calls[0].fragment->record->name);
    *place = (*place)->children[0];
  }
  for (uint32_t i = 0; i < (*place)->child_count; i++)
    changed |= drop_bitconverts(work, &(*place)->children[i]);
  return changed;
}

Name *forest_find(const Forest *forest, const char *name) {
  vec_each (Name, known, forest->names) {
    if (known->text == name)
      return known;
  }
  return NULL;
}

static void collect_names(Work *work, Forest *forest, PatternNode *node, uint32_t depth) {
  if (UNLIKELY(depth > DEPTH_LIMIT))
    work_fatal(work, "the pattern is more than %d levels deep", DEPTH_LIMIT);
  if (node->name) {
    uint32_t position = forest->uses.count;
    vec_push(work->scratch, &forest->uses, (NameUse){node, 0});
    Name *name = forest_find(forest, node->name);
    if (name) {
      forest->uses.items[name->last].next = position;
      name->last = position;
    } else {
      vec_push(work->scratch, &forest->names, (Name){node->name, position, position, NULL});
    }
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    collect_names(work, forest, node->children[i], depth + 1);
}

Forest forest_of(Work *work, NodeVec trees) {
  Forest forest = {.trees = trees};
  vec_each (PatternNode *, tree, trees)
    collect_names(work, &forest, *tree, 1);
  return forest;
}

// A result that is just a register may give it another type, which is how a pattern says that a
// bitconvert costs nothing.
static bool may_change_type(const Forest *forest, const PatternNode *node) {
  return node == forest->trees.items[0] && node->is_leaf &&
         (node->symbol->kind == SYMBOL_REGISTER_CLASS ||
          node->symbol->kind == SYMBOL_REGISTER_OPERAND);
}

static bool infer_name(Work *work, const Forest *forest, const Name *name) {
  static const Cause cause = {.kind = CAUSE_NAME};
  const NameUse *uses = forest->uses.items;
  bool progress = false;
  for (const NameUse *use = &uses[name->first]; name->input; use = &uses[use->next]) {
    if (!may_change_type(forest, use->node))
      progress |= narrow_to_match(work, slot_of(use->node, 0), slot_of(name->input, 0), &cause);
    if (!use->next)
      break;
  }
  for (const NameUse *use = &uses[name->first]; use->next; use = &uses[use->next])
    progress |= infer_unify(work, slot_of(use->node, 0), slot_of(uses[use->next].node, 0), &cause);
  return progress;
}

static void link_inputs(Work *work, Forest *forest, const Forest *inputs) {
  vec_each (Name, name, forest->names) {
    if (name->input)
      return;
    const Name *found = inputs == forest ? name : forest_find(inputs, name->text);
    if (!found)
      explain_unknown_name(work, name->text, inputs);
    name->input = inputs->uses.items[found->first].node;
  }
}

void infer_forest(Work *work, Forest *forest, const Forest *inputs) {
  if (inputs)
    link_inputs(work, forest, inputs);
  uint32_t rounds = 0;
  for (bool progress = true; progress; infer_count_round(work, &rounds)) {
    progress = false;
    vec_each (PatternNode *, tree, forest->trees) {
      work->saw_bitconvert = false;
      progress |= infer_node(work, *tree);
      progress |= work->saw_bitconvert && drop_bitconverts(work, tree);
    }
    vec_each (Name, name, forest->names)
      progress |= infer_name(work, forest, name);
  }
}

const PatternNode *tree_first_undecided(const PatternNode *tree) {
  for (uint32_t i = 0; i < tree->type_count; i++)
    if (tree->types[i] && !tree->types[i]->is_decided)
      return tree;
  for (uint32_t i = 0; i < tree->child_count; i++) {
    const PatternNode *found = tree_first_undecided(tree->children[i]);
    if (found)
      return found;
  }
  return NULL;
}

static const PatternNode *first_undecided_of(const Forest *forest) {
  vec_each (PatternNode *, tree, forest->trees) {
    const PatternNode *found = tree_first_undecided(*tree);
    if (found)
      return found;
  }
  return NULL;
}

// A value that passes between two instructions needs a register class more than a type, so any of
// its types will do. Settles the innermost such value, and returns whether there was one.
static bool choose_a_type(Work *work, PatternNode *node) {
  static const Cause cause = {.kind = CAUSE_CHOICE};
  for (uint32_t i = 0; i < node->child_count; i++)
    if (choose_a_type(work, node->children[i]))
      return true;
  for (uint32_t i = 0; node->symbol->kind == SYMBOL_INSTRUCTION && i < node->type_count; i++)
    if (node->types[i] && !node->types[i]->is_decided)
      return constrain_alone(work, TYPES_KEEP_LOWEST, slot_of(node, i), &cause);
  return false;
}

static bool unify_roots(Work *work, const Forest *source, PatternNode *result) {
  static const Cause cause = {.kind = CAUSE_ROOTS};
  bool progress = false;
  vec_each (PatternNode *, tree, source->trees) {
    for (uint32_t i = 0; i < MIN((*tree)->type_count, result->type_count); i++)
      progress |= infer_unify(work, slot_of(*tree, i), slot_of(result, i), &cause);
  }
  return progress;
}

void infer_pattern(Work *work, Forest *source, Forest *result) {
  for (uint32_t rounds = 0;; infer_count_round(work, &rounds)) {
    infer_forest(work, source, source);
    infer_forest(work, result, source);
    if (unify_roots(work, source, result->trees.items[0]))
      continue;
    const PatternNode *undecided = first_undecided_of(source);
    if (undecided)
      explain_ambiguity(work, undecided);
    undecided = first_undecided_of(result);
    if (!undecided)
      return;
    if (!choose_a_type(work, result->trees.items[0]))
      explain_ambiguity(work, undecided);
  }
}
