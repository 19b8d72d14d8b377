// The steps that test a pattern's source. They are written in their final, contracted form: when
// the walk leaves a child, it chooses how the matcher gets there and back.
#include "builder.h"

static void match_node(Builder *builder, const PatternNode *node, PatternNode *twin,
                       uint32_t depth);

static uint16_t record_node(Builder *builder, const PatternNode *node, RecordReason reason) {
  uint16_t slot = builder_take_slots(builder, 1);
  add_step(builder, (Step){STEP_RECORD, .slot = slot, .extra = reason, .node = node});
  return slot;
}

static void test_same(Builder *builder, uint32_t slot) {
  add_step(builder, (Step){STEP_SAME, .value = builder_byte(builder, slot, "named nodes")});
}

static void test_opcode(Builder *builder, const PatternSymbol *symbol, const char *name) {
  if (!symbol)
    record_fatal(builder->pattern->origin->record,
                 "this pattern needs the SDNode '%s', which is not defined", name);
  add_step(builder, (Step){STEP_OPCODE, .operator_ = symbol->node});
}

// The kind of step that does the same for child `child` without moving there, or SCOPE if none.
static StepKind child_form(const Step *step, uint32_t child) {
  switch (step->kind) {
  case STEP_RECORD:
    return child < SHORT_FORMS ? STEP_RECORD_CHILD : STEP_SCOPE;
  case STEP_TYPE:
    return child < SHORT_FORMS && step->extra == 0 ? STEP_CHILD_TYPE : STEP_SCOPE;
  case STEP_SAME:
    return child < 4 ? STEP_CHILD_SAME : STEP_SCOPE;
  case STEP_INTEGER:
    return child < 5 ? STEP_CHILD_INTEGER : STEP_SCOPE;
  case STEP_COND_CODE:
    return child == 2 ? STEP_CHILD_COND_CODE : STEP_SCOPE;
  default:
    return STEP_SCOPE;
  }
}

// Whether to reach a child straight from its sibling, though that gives up the child forms of the
// first `foldable` of its `count` steps.
static bool moves_to_sibling(const Release *release, const Step *body, uint32_t count,
                             uint32_t foldable) {
  if (!release->matcher_prefers_siblings)
    return foldable < count && (foldable == 0 || (foldable == 1 && body->kind == STEP_RECORD));
  bool is_typed_leaf = count == 2 && body[1].kind == STEP_TYPE && body->kind != STEP_COND_CODE;
  return foldable < count || (count > 1 && !is_typed_leaf);
}

// An opcode test goes before the Record step of the same node, where more patterns can share it.
static void test_opcode_first(Step *steps, uint32_t count) {
  if (count >= 2 && steps[0].kind == STEP_RECORD && steps[1].kind == STEP_OPCODE) {
    Step record = steps[0];
    steps[0] = steps[1];
    steps[1] = record;
  }
}

static void match_child(Builder *builder, const PatternNode *node, PatternNode *twin,
                        uint32_t depth, uint32_t number) {
  uint8_t child = builder_byte(builder, number, "operands");
  uint32_t start = builder->steps.count;
  match_node(builder, node, twin, depth + 1);
  uint32_t count = builder->steps.count - start, foldable = 0;
  vec_reserve(builder->scratch, &builder->steps, builder->steps.count + 1);
  Step *body = builder->steps.items + start;
  while (foldable < count && child_form(&body[foldable], child) != STEP_SCOPE)
    foldable++;

  if (body[-1].kind == STEP_MOVE_PARENT &&
      moves_to_sibling(builder->target->release, body, count, foldable)) {
    body[-1] = (Step){STEP_MOVE_SIBLING, child};
  } else {
    for (; foldable; foldable--, count--, body++) {
      body->kind = child_form(body, child);
      body->place = child;
    }
    if (!count)
      return;
    memmove(body + 1, body, count * sizeof *body);
    *body++ = (Step){STEP_MOVE_CHILD, child};
    builder->steps.count++;
  }
  test_opcode_first(body, count);
  add_step(builder, (Step){STEP_MOVE_PARENT});
}

static void match_splat(Builder *builder, const PatternNode *node, uint32_t depth) {
  // At the root, an opcode test lets the pattern join the outermost switch.
  if (depth == 0 && node->type_count) {
    if (builder->types->items[node_type(node, 0, builder->pattern->mode)].is_scalable)
      test_opcode(builder, builder->patterns->splat_vector, "splat_vector");
    else
      test_opcode(builder, builder->patterns->build_vector, "build_vector");
  }
  add_step(builder, (Step){node->symbol->name == NAME_ALL_ONES ? STEP_ALL_ONES : STEP_ALL_ZEROS});
}

static void match_type_name(Builder *builder, const PatternNode *node) {
  Mvt type = value_type_of(builder->types, node->symbol->record);
  if (type == MVT_INVALID)
    builder_fail(builder, "the type", node, "depends on the hardware mode, so it cannot be tested");
  add_step(builder, (Step){STEP_VALUE_TYPE, .type = type});
}

static void match_leaf(Builder *builder, const PatternNode *node, uint32_t depth) {
  const PatternSymbol *symbol = node->symbol;
  switch (symbol->kind) {
  case SYMBOL_INTEGER:
    if (depth == 0)
      test_opcode(builder, builder->patterns->imm, "imm");
    add_step(builder, (Step){STEP_INTEGER, .value = node->number});
    break;
  case SYMBOL_VALUE_TYPE:
    // With a name it is any value of that type; without, it is an operand that names the type.
    if (!node->name)
      match_type_name(builder, node);
    break;
  case SYMBOL_UNSET:
  case SYMBOL_REGISTER_CLASS:
  case SYMBOL_CLASS_BY_MODE:
  case SYMBOL_POINTER_CLASS:
  case SYMBOL_REGISTER_OPERAND:
  case SYMBOL_SUBREGISTER:
    break;
  case SYMBOL_REGISTER:
    vec_push(builder->scratch, &builder->register_inputs,
             (Recorded){node, record_node(builder, node, RECORD_REGISTER)});
    break;
  case SYMBOL_CONDITION:
    add_step(builder, (Step){STEP_COND_CODE, .record = symbol->record});
    break;
  case SYMBOL_COMPLEX:
    if (!node->name)
      builder_fail(builder, "the ComplexPattern", node,
                   "needs a name for its results, as in ':$x'");
    vec_push(builder->scratch, &builder->complex_inputs,
             (Recorded){node, builder_slot_of(builder, node->name, 0)});
    break;
  default:
    if (symbol->name == NAME_ALL_ONES || symbol->name == NAME_ALL_ZEROS)
      match_splat(builder, node, depth);
    else if (symbol->name != NAME_SRCVALUE)
      builder_fail(builder, "the selector cannot match", node,
                   "in a source; use a register class, a type, a leaf fragment or 'imm'");
  }
}

static bool same_complex_use(const PatternNode *a, const PatternNode *b) {
  if (a->symbol != b->symbol || a->is_leaf != b->is_leaf || a->child_count != b->child_count)
    return false;
  for (uint32_t i = 0; i < a->child_count; i++)
    if (a->children[i]->name != b->children[i]->name)
      return false;
  return true;
}

// Two uses of a ComplexPattern over the same names stand for one node.
static void match_complex_operator(Builder *builder, const PatternNode *node) {
  vec_each (Recorded, earlier, builder->complex_inputs)
    if (same_complex_use(node, earlier->node)) {
      test_same(builder, earlier->slot);
      return;
    }
  vec_push(builder->scratch, &builder->complex_inputs,
           (Recorded){node, record_node(builder, node, RECORD_COMPLEX)});
}

// Whether the node is an `and` or `or` with a constant that the interpreter compares by itself,
// allowing for bits that the DAG combiner has dropped as known.
static bool is_mask_operation(const PatternNode *node) {
  if ((node->symbol->name != NAME_AND && node->symbol->name != NAME_OR) || node->child_count < 2)
    return false;
  const PatternNode *mask = node->children[1];
  return mask->symbol->kind == SYMBOL_INTEGER && !mask->marks->call_count &&
         !node->marks->call_count && __builtin_popcount((uint32_t)mask->number) != 1;
}

// Whether folding a chained node into the root could close a cycle through the root's other inputs.
static bool needs_fold_test(const Builder *builder, uint32_t depth) {
  if (depth != 1)
    return depth > 1;
  const PatternSymbol *root = builder->pattern->source->symbol;
  return root->name == NAME_INTRINSIC || root->node->operand_count > 1 ||
         root->node->properties & (SDNP_HAS_CHAIN | SDNP_IN_GLUE | SDNP_OPT_IN_GLUE);
}

static void match_operator(Builder *builder, const PatternNode *node, PatternNode *twin,
                           uint32_t depth) {
  if (node->symbol->kind != SYMBOL_NODE)
    builder_fail(builder, "the selector cannot match", node, "in a source, as it is no SDNode");
  Step opcode = {STEP_OPCODE, .operator_ = node->symbol->node};
  if (is_mask_operation(node)) {
    if (depth == 0)
      add_step(builder, opcode);
    add_step(builder, (Step){node->symbol->name == NAME_AND ? STEP_AND_MASK : STEP_OR_MASK,
                             .value = node->children[1]->number});
    match_child(builder, node->children[0], twin->children[0], depth, 0);
    return;
  }

  add_step(builder, opcode);
  uint32_t properties = node_properties(node);
  bool has_chain = properties & SDNP_HAS_CHAIN;
  if (properties & SDNP_MEM_OPERAND)
    add_step(builder, (Step){STEP_RECORD_MEMORY});
  if (has_chain) {
    vec_push(builder->scratch, &builder->chains, record_node(builder, node, RECORD_CHAIN));
    if (needs_fold_test(builder, depth))
      add_step(builder, (Step){STEP_FOLDABLE});
  }
  // llvm-tblgen records this node without counting its slot.
  if (properties & SDNP_OUT_GLUE && depth > 0)
    builder->next_slot = record_node(builder, node, RECORD_GLUE);
  if (properties & (SDNP_IN_GLUE | SDNP_OPT_IN_GLUE))
    add_step(builder, (Step){STEP_CAPTURE_GLUE});
  // The chain is the node's first operand, and patterns leave it out.
  for (uint32_t i = 0; i < node->child_count; i++)
    match_child(builder, node->children[i], twin->children[i], depth, i + has_chain);
}

// Records a node under its names. If one of them is taken, it tests that the node is the same
// instead, and returns false.
static bool bind_names(Builder *builder, const PatternNode *node) {
  const NodeMarks *marks = node->marks;
  const Binding *earlier = node->name ? find_binding(&builder->names, node->name, 0) : NULL;
  for (uint32_t i = 0; i < marks->name_count && !earlier; i++)
    earlier = find_binding(&builder->names, marks->names[i].name, marks->names[i].scope);
  bool is_new = !earlier;
  uint32_t slot = is_new ? record_node(builder, node, RECORD_NAMED) : earlier->slot;
  if (!is_new)
    test_same(builder, slot);
  if (node->name)
    vec_push(builder->scratch, &builder->names, (Binding){node->name, 0, slot});
  for (uint32_t i = 0; i < marks->name_count; i++)
    vec_push(builder->scratch, &builder->names,
             (Binding){marks->names[i].name, marks->names[i].scope, slot});
  return is_new;
}

static void test_predicate(Builder *builder, const PredicateCall *call) {
  const Fragment *fragment = call->fragment;
  if (!fragment->uses_operands) {
    add_step(builder, (Step){STEP_PREDICATE, .fragment = fragment});
    return;
  }
  IndexVec slots = {0};
  vec_each (const char *, name, fragment->parameters)
    vec_push(builder->scratch, &slots,
             builder_byte(builder, builder_slot_of(builder, *name, call->scope), "named nodes"));
  StepList *list = builder_make_list(builder, slots.items, slots.count, NULL, 0);
  list->fragment = fragment;
  add_step(builder, (Step){STEP_PREDICATE, .extra = true, .list = list});
}

static void match_node(Builder *builder, const PatternNode *node, PatternNode *twin,
                       uint32_t depth) {
  // Types are tested last, but what follows from them already spares tests in the operands.
  uint8_t untested[UINT8_MAX + 1];
  uint32_t untested_count = 0;
  for (uint32_t i = 0; i < node->type_count; i++)
    if (type_probe_learn(builder->probe, twin, node, i)) {
      uint8_t result = builder_byte(builder, i, "results");
      untested[untested_count++] = result;
    }

  if ((node->name || node->marks->name_count) && !bind_names(builder, node))
    return;
  if (node->is_leaf)
    match_leaf(builder, node, depth);
  else if (node_complex(node))
    match_complex_operator(builder, node);
  else
    match_operator(builder, node, twin, depth);

  for (uint32_t i = 0; i < node->marks->call_count; i++)
    test_predicate(builder, &node->marks->calls[i]);
  for (uint32_t i = 0; i < untested_count; i++)
    add_step(builder, (Step){STEP_TYPE, .extra = untested[i],
                             .type = node_type(node, untested[i], builder->pattern->mode)});
}

// Calls a ComplexPattern's function, which fills a slot for each operand and one for its chain.
static void test_complex(Builder *builder, const Recorded *input) {
  const PatternNode *node = input->node;
  const ComplexPattern *complex = node_complex(node);
  uint16_t first = builder_take_slots(builder, complex->operand_count);
  if (node->is_leaf)
    vec_push(builder->scratch, &builder->selected, (Binding){node->name, 0, first});
  for (uint32_t i = 0, slot = first; i < node->child_count; i++) {
    vec_push(builder->scratch, &builder->selected, (Binding){node->children[i]->name, 0, slot});
    slot += node_operand_count(node->children[i]);
  }
  add_step(builder, (Step){STEP_COMPLEX, builder_byte(builder, input->slot, "named nodes"),
                           .slot = first, .node = node});
  if (complex->properties & SDNP_HAS_CHAIN)
    vec_push(builder->scratch, &builder->chains, builder_take_slots(builder, 1));
}

void builder_add_source(Builder *builder) {
  const Pattern *pattern = builder->pattern;
  builder->probe = type_probe_start(builder->scratch, builder->patterns, pattern);
  match_node(builder, pattern->source, type_probe_root(builder->probe), 0);
  test_opcode_first(builder->steps.items, builder->steps.count);
  if (*pattern->condition)
    add_step(builder, (Step){STEP_CONDITION, .condition = pattern->condition});
  vec_each (Recorded, input, builder->complex_inputs)
    test_complex(builder, input);
}
