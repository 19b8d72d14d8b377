// The steps that test a pattern's source. Every node, leaf or not, gives the same sequence, of
// which most parts are usually empty. For the load in `(add GPR:$a, (sextloadi8 addr:$p))`:
//
//   its name        none here; RecordNode, or CheckSame if the name has been seen
//   what it is      CheckOpcode ISD::LOAD
//   its properties  RecordMemRef, RecordNode for the chain, CheckFoldableChainNode
//   its operands    RecordChild1, which is short for MoveChild1, RecordNode, MoveParent
//   its predicates  CheckPredicate for unindexedload, sextload and sextloadi8
//   its types       none here, since the load has the type of the add
//
// The pattern's Predicates and then its ComplexPatterns follow the whole tree.
#include "builder.h"

static void hold(Builder *builder, const PatternNode *node, uint32_t slot, RecordReason reason) {
  vec_push(builder->scratch, &builder->held, (Held){node, slot, reason});
}

static uint16_t record_node(Builder *builder, const PatternNode *node, RecordReason reason) {
  return add_step(builder, (Step){STEP_RECORD, .reason = reason, .node = node});
}

static void test_same(Builder *builder, uint32_t slot) {
  add_step(builder, (Step){STEP_SAME, .value = builder_byte(builder, slot, "named nodes")});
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

// Whether the node is an `and` or `or` with a constant that the interpreter compares by itself,
// allowing for bits that the DAG combiner has dropped as known.
static bool is_mask_operation(const PatternNode *node) {
  if ((node->symbol->name != NAME_AND && node->symbol->name != NAME_OR) || node->child_count < 2)
    return false;
  const PatternNode *mask = node->children[1];
  return mask->symbol->kind == SYMBOL_INTEGER && !mask->marks->call_count &&
         !node->marks->call_count && __builtin_popcount((uint32_t)mask->number) != 1;
}

// The test for an operand that names a type, such as the i16 of `(sext_inreg x, i16)`.
static Step type_name_test(const Builder *builder, const PatternNode *node) {
  Step test = {STEP_VALUE_TYPE, .type = value_type_of(builder->types, node->symbol->record)};
  if (test.type == MVT_INVALID)
    builder_fail(builder, "the type", node, "depends on the hardware mode, so it cannot be tested");
  if (builder->target->release->matcher_tests_type_defs)
    test.record = node->symbol->record;
  return test;
}

// Finds the one step that tests what a node is. Returns false if it may be any value.
static bool find_identity_test(const Builder *builder, const PatternNode *node, Step *test) {
  const PatternSymbol *symbol = node->symbol;
  if (!node->is_leaf && symbol->kind == SYMBOL_NODE) {
    *test = is_mask_operation(node)
                ? (Step){symbol->name == NAME_AND ? STEP_AND_MASK : STEP_OR_MASK,
                         .value = node->children[1]->number}
                : (Step){STEP_OPCODE, .operator_ = symbol->node};
    return true;
  }
  switch (symbol->kind) {
  case SYMBOL_INTEGER:
    *test = (Step){STEP_INTEGER, .value = node->number};
    return true;
  case SYMBOL_CONDITION:
    *test = (Step){STEP_COND_CODE, .record = symbol->record};
    return true;
  case SYMBOL_VALUE_TYPE:
    if (!node->name)
      *test = type_name_test(builder, node);
    return !node->name;
  case SYMBOL_UNSET:
  case SYMBOL_REGISTER:
  case SYMBOL_REGISTER_CLASS:
  case SYMBOL_CLASS_BY_MODE:
  case SYMBOL_POINTER_CLASS:
  case SYMBOL_REGISTER_OPERAND:
  case SYMBOL_SUBREGISTER:
  case SYMBOL_COMPLEX:
    return false;
  default:
    break;
  }
  if (!node->is_leaf)
    builder_fail(builder, "the selector cannot match", node, "in a source, as it is no SDNode");
  if (symbol->name == NAME_SRCVALUE)
    return false;
  if (symbol->name != NAME_ALL_ONES && symbol->name != NAME_ALL_ZEROS)
    builder_fail(builder, "the selector cannot match", node,
                 "in a source; use a register class, a type, a leaf fragment or 'imm'");
  *test = (Step){symbol->name == NAME_ALL_ONES ? STEP_ALL_ONES : STEP_ALL_ZEROS};
  return true;
}

static const SdNode *needed_node(const Builder *builder, const PatternSymbol *symbol,
                                 const char *name) {
  if (!symbol)
    record_fatal(builder->pattern->origin->record,
                 "this pattern needs the SDNode '%s', which is not defined", name);
  return symbol->node;
}

// The opcode that another kind of test implies for the root, or NULL. Testing it first lets the
// pattern join the outermost switch.
static const SdNode *implied_opcode(const Builder *builder, const PatternNode *root,
                                    StepKind test) {
  const Patterns *patterns = builder->patterns;
  if (test == STEP_AND_MASK || test == STEP_OR_MASK)
    return root->symbol->node;
  if (test == STEP_INTEGER)
    return needed_node(builder, patterns->imm, "imm");
  if ((test != STEP_ALL_ONES && test != STEP_ALL_ZEROS) || !root->type_count)
    return NULL;
  return builder->types->items[node_type(root, 0, builder->pattern->mode)].is_scalable
             ? needed_node(builder, patterns->splat_vector, "splat_vector")
             : needed_node(builder, patterns->build_vector, "build_vector");
}

static bool same_complex_use(const PatternNode *a, const PatternNode *b) {
  if (a->symbol != b->symbol || a->is_leaf != b->is_leaf || a->child_count != b->child_count)
    return false;
  for (uint32_t i = 0; i < a->child_count; i++)
    if (a->children[i]->name != b->children[i]->name)
      return false;
  return true;
}

// Keeps the input of a ComplexPattern, whose function runs once the rest of the source has matched.
static void hold_complex_input(Builder *builder, const PatternNode *node) {
  if (node->is_leaf) {
    if (!node->name)
      builder_fail(builder, "the ComplexPattern", node,
                   "needs a name for its results, as in ':$x'");
    hold(builder, node, builder_slot_of(builder, node->name, 0), RECORD_COMPLEX);
    return;
  }
  // Two uses as an operator over the same names stand for one node.
  vec_each (Held, earlier, builder->held)
    if (earlier->reason == RECORD_COMPLEX && same_complex_use(node, earlier->node)) {
      test_same(builder, earlier->slot);
      return;
    }
  hold(builder, node, record_node(builder, node, RECORD_COMPLEX), RECORD_COMPLEX);
}

// Whether folding a chained node into the root could close a cycle through the root's other inputs.
static bool needs_fold_test(const Builder *builder, uint32_t depth) {
  if (depth != 1)
    return depth > 1;
  const PatternSymbol *root = builder->pattern->source->symbol;
  return root->name == NAME_INTRINSIC || root->node->operand_count > 1 ||
         root->node->properties & (SDNP_HAS_CHAIN | SDNP_IN_GLUE | SDNP_OPT_IN_GLUE);
}

// Keeps the memory operands, chain and glue of an SDNode, for the result to take over.
static void keep_properties(Builder *builder, const PatternNode *node, uint32_t depth) {
  uint32_t properties = node->symbol->properties;
  if (properties & SDNP_MEM_OPERAND)
    add_step(builder, (Step){STEP_RECORD_MEMORY});
  if (properties & SDNP_HAS_CHAIN) {
    hold(builder, node, record_node(builder, node, RECORD_CHAIN), RECORD_CHAIN);
    if (needs_fold_test(builder, depth))
      add_step(builder, (Step){STEP_FOLDABLE});
  }
  // llvm-tblgen records this node without counting its slot.
  if (properties & SDNP_OUT_GLUE && depth > 0)
    builder->next_slot = record_node(builder, node, RECORD_GLUE);
  if (properties & (SDNP_IN_GLUE | SDNP_OPT_IN_GLUE))
    add_step(builder, (Step){STEP_CAPTURE_GLUE});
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
  StepList *list = builder_make_list(builder, slots.items, slots.count, 0);
  list->fragment = fragment;
  add_step(builder, (Step){STEP_PREDICATE, .has_operands = true, .list = list});
}

typedef struct ChildForm {
  uint8_t kind;
  uint8_t children; // A mask of those that have it.
} ChildForm;

static const ChildForm child_forms[STEP_KIND_COUNT] = {
#define CHILD_FORM(kind, form, first, last)                                                        \
  [STEP_##kind] = {STEP_##form, (2 << (last)) - (1 << (first))},
#include "steps.def"
};

static bool has_child_form(const Step *step, uint32_t child) {
  return child < 8 && child_forms[step->kind].children >> child & 1 &&
         (step->kind != STEP_TYPE || step->result == 0);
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

// Makes the steps from `start` on, which test the current node, test its operand `child` instead.
// Those at the front turn into their child forms, and moves there and back surround the rest.
static void redirect_to_child(Builder *builder, uint32_t start, uint8_t child) {
  vec_reserve(builder->scratch, &builder->steps, builder->steps.count + 1);
  Step *body = builder->steps.items + start;
  uint32_t count = builder->steps.count - start, foldable = 0;
  while (foldable < count && has_child_form(&body[foldable], child))
    foldable++;

  if (body[-1].kind == STEP_MOVE_PARENT &&
      moves_to_sibling(builder->target->release, body, count, foldable)) {
    body[-1] = (Step){STEP_MOVE_SIBLING, .child = child};
  } else {
    for (; foldable; foldable--, count--, body++) {
      body->kind = child_forms[body->kind].kind;
      body->child = child;
    }
    if (!count)
      return;
    memmove(body + 1, body, count * sizeof *body);
    *body++ = (Step){STEP_MOVE_CHILD, .child = child};
    builder->steps.count++;
  }
  test_opcode_first(body, count);
  add_step(builder, (Step){STEP_MOVE_PARENT});
}

// `twin` is the node's counterpart in the TypeProbe.
static void visit(Builder *builder, const PatternNode *node, PatternNode *twin, uint32_t depth);

// Visits the first `count` children. The DAG node has `skipped` operands before them.
static void visit_operands(Builder *builder, const PatternNode *node, PatternNode *twin,
                           uint32_t depth, uint32_t count, uint32_t skipped) {
  for (uint32_t i = 0; i < count; i++) {
    uint8_t child = builder_byte(builder, skipped + i, "operands");
    uint32_t start = builder->steps.count;
    visit(builder, node->children[i], twin->children[i], depth + 1);
    redirect_to_child(builder, start, child);
  }
}

static void visit(Builder *builder, const PatternNode *node, PatternNode *twin, uint32_t depth) {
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

  Step test;
  if (find_identity_test(builder, node, &test)) {
    const SdNode *opcode = depth == 0 ? implied_opcode(builder, node, test.kind) : NULL;
    if (opcode)
      add_step(builder, (Step){STEP_OPCODE, .operator_ = opcode});
    add_step(builder, test);
    if (test.kind == STEP_OPCODE) {
      keep_properties(builder, node, depth);
      // The chain is the node's first operand, and patterns leave it out.
      visit_operands(builder, node, twin, depth, node->child_count,
                     (node->symbol->properties & SDNP_HAS_CHAIN) != 0);
    } else if (test.kind == STEP_AND_MASK || test.kind == STEP_OR_MASK) {
      visit_operands(builder, node, twin, depth, 1, 0);
    }
  } else if (node->symbol->kind == SYMBOL_REGISTER) {
    hold(builder, node, record_node(builder, node, RECORD_REGISTER), RECORD_REGISTER);
  } else if (node->symbol->kind == SYMBOL_COMPLEX) {
    hold_complex_input(builder, node);
  }

  for (uint32_t i = 0; i < node->marks->call_count; i++)
    test_predicate(builder, &node->marks->calls[i]);
  for (uint32_t i = 0; i < untested_count; i++)
    add_step(builder, (Step){STEP_TYPE, .result = untested[i],
                             .type = node_type(node, untested[i], builder->pattern->mode)});
}

// Calls a ComplexPattern's function, which fills a slot for each operand and one for its chain.
static void run_complex(Builder *builder, Held input) {
  const PatternNode *node = input.node;
  const ComplexPattern *complex = node_complex(node);
  add_step(builder, (Step){STEP_COMPLEX, .input = builder_byte(builder, input.slot, "named nodes"),
                           .node = node});
  uint32_t slot = take_slots(builder, complex->operand_count);
  if (node->is_leaf)
    vec_push(builder->scratch, &builder->selected, (Binding){node->name, 0, slot});
  for (uint32_t i = 0; i < node->child_count; i++) {
    vec_push(builder->scratch, &builder->selected, (Binding){node->children[i]->name, 0, slot});
    slot += node_operand_count(node->children[i]);
  }
  if (complex->properties & SDNP_HAS_CHAIN)
    hold(builder, node, take_slots(builder, 1), RECORD_CHAIN);
}

void builder_add_source(Builder *builder) {
  const Pattern *pattern = builder->pattern;
  builder->probe = type_probe_start(builder->scratch, builder->patterns, pattern);
  builder->source_properties = tree_properties(pattern->source);
  visit(builder, pattern->source, type_probe_root(builder->probe), 0);
  test_opcode_first(builder->steps.items, builder->steps.count);
  if (*pattern->condition)
    add_step(builder, (Step){STEP_CONDITION, .condition = pattern->condition});
  for (uint32_t i = 0; i < builder->held.count; i++)
    if (builder->held.items[i].reason == RECORD_COMPLEX)
      run_complex(builder, builder->held.items[i]);
}
