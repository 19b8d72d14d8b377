// The steps that build a pattern's result. The tree is evaluated like an expression, on a stack of
// slots: each node pushes the slots of its values, and an instruction or a transform first pops
// those of its operands. With $a in slot 0 and $k in slot 1, `(ADDI (NEG $a), (LO imm:$k))` gives
//
//   $a       no step                         stack: 0
//   NEG      EmitNode NEG, slot 0            stack: 2
//   imm:$k   EmitConvertToTarget, slot 1     stack: 2 3
//   LO       EmitNodeXForm LO, slot 3        stack: 2 4
//   ADDI     EmitNode ADDI, slots 2 and 4    stack: 5
//
// What is left replaces the results of the matched node. If it is just the results of the last
// node, as here, that step becomes MorphNodeTo; otherwise CompleteMatch follows.
#include "builder.h"
#include "ctblgen/target/class_hierarchy.h"

// OPFL_Variadic0 to OPFL_Variadic7.
enum { MOST_FIXED_OPERANDS = 7 };

typedef struct Evaluation {
  Builder *builder;
  const PatternNode *root;
  IndexVec stack;
  uint8_t root_flags;     // The NodeFlag masks that only the root can have.
  bool has_sole_accessor; // Exactly one instruction loads or stores.
} Evaluation;

static void evaluate(Evaluation *run, const PatternNode *node, uint32_t mode);

static ALWAYS_INLINE void push(Evaluation *run, uint32_t slot) {
  vec_push(run->builder->scratch, &run->stack, slot);
}

static const Register *find_register(const Builder *builder, const Record *record) {
  return register_of(target_registers(builder->target), record, builder->pattern->origin->record);
}

static Step integer_step(const Builder *builder, int64_t value, Mvt type) {
  if (builder->target->release->matcher_narrows_constants) {
    uint32_t size = builder->types->items[type].size, spare = (64 - size) % 64;
    if (!size && value)
      record_warning("zeroed-constant", builder->pattern->origin->record,
                     "the constant %lld is emitted as 0, as llvm-tblgen does, because its type %s "
                     "has no size; cast it to a type such as i32",
                     (long long)value, builder->types->items[type].name);
    value = size ? (int64_t)((uint64_t)value << spare) >> spare : 0;
  }
  return (Step){STEP_EMIT_INTEGER, .type = type, .value = value};
}

// The step for the number of a register class or of a subregister index.
static Step enumerator_step(const Builder *builder, const PatternSymbol *symbol) {
  Target *target = builder->target;
  const Record *def = symbol->kind == SYMBOL_REGISTER_OPERAND
                          ? record_def(symbol->record, "RegClass")
                          : symbol->record;
  uint32_t number = symbol->kind == SYMBOL_SUBREGISTER
                        ? subreg_index_number(target, def)
                        : class_number(target_class_hierarchy(target),
                                       register_class_of(target_declared_classes(target), def,
                                                         builder->pattern->origin->record));
  Mvt type = builder->types->i32;
  if (target->release->matcher_has_string_integers && number > INT8_MAX)
    return (Step){STEP_EMIT_INTEGER, .type = type, .value = number};
  return (Step){STEP_EMIT_ENUMERATOR, .type = type, .number = (uint16_t)number, .record = def};
}

static void set_instruction(StepList *list, const PatternSymbol *instruction) {
  list->instruction = instruction;
  list->captures_symbol = instruction->form->captures_symbol;
}

static Step implicit_def_step(const Builder *builder, Mvt type) {
  const Instruction *undefined = instruction_of(
      target_instructions(builder->target), records_def(builder->target->records, "IMPLICIT_DEF"),
      builder->pattern->origin->record);
  StepList *list = builder_make_list(builder, NULL, 0, 1);
  set_instruction(list, patterns_symbol(builder->patterns, builder->arena, undefined->record));
  list->items[0] = type;
  return (Step){STEP_EMIT_NODE, .list = list};
}

// The one step that makes the value of a node which has neither a name nor operands to evaluate.
static Step constant_step(const Builder *builder, const PatternNode *node, uint32_t mode) {
  const PatternSymbol *symbol = node->symbol;
  Mvt type = node->type_count ? node_type(node, 0, mode) : builder->types->other;
  switch (symbol->kind) {
  case SYMBOL_INTEGER:
    return integer_step(builder, node->number, type);
  case SYMBOL_REGISTER:
    return (Step){STEP_EMIT_REGISTER, .type = type, .reg = find_register(builder, symbol->record)};
  case SYMBOL_REGISTER_CLASS:
  case SYMBOL_REGISTER_OPERAND:
  case SYMBOL_SUBREGISTER:
    return enumerator_step(builder, symbol);
  default:
    if (symbol->name == NAME_ZERO_REG)
      return (Step){STEP_EMIT_REGISTER, .type = type};
    if (symbol->name == NAME_UNDEF_TIED_INPUT)
      return implicit_def_step(builder, type);
    builder_fail(builder, "the result's operand", node,
                 "has no value; name a node of the source, as in ':$x'");
  }
}

// Pushes what the source, or one of its ComplexPatterns, has left under a name.
static void push_named(Evaluation *run, const PatternNode *node) {
  Builder *builder = run->builder;
  const Binding *selected = find_binding(&builder->selected, node->name, 0);
  uint32_t slot = selected ? selected->slot : builder_slot_of(builder, node->name, 0);
  SymbolName name = node->symbol->name;
  // An ordinary constant would be selected in its turn, so the operand must be a target constant.
  if (!selected && !node->is_leaf && (name == NAME_IMM || name == NAME_FPIMM)) {
    uint8_t input = builder_byte(builder, slot, "named nodes");
    push(run, add_step(builder, (Step){STEP_CONVERT, .input = input}));
    return;
  }
  uint32_t count = builder_byte(builder, node_operand_count(node), "operands");
  for (uint32_t i = 0; i < count; i++)
    push(run, slot + i);
}

// Pushes the values of each input of an instruction, from the node's children or from defaults.
static void push_operands(Evaluation *run, const PatternNode *node, uint32_t mode) {
  const InstructionForm *form = node->symbol->form;
  const Operands *operands = form->instruction->operands;
  uint32_t next = 0;
  for (uint32_t i = form->result_count; i < operands->count; i++) {
    const PatternSymbol *operand = form->operands[i];
    if (operand_takes_defaults(form, i, next < node->child_count)) {
      vec_each (PatternNode *, value, operand->defaults)
        evaluate(run, *value, DEFAULT_MODE);
      continue;
    }
    for (uint32_t end = run->stack.count + MAX(operand->part_count, 1); run->stack.count < end;) {
      if (next >= node->child_count)
        builder_fail(run->builder, "the result", node, "gives its instruction too few operands");
      const PatternNode *child = node->children[next++];
      uint32_t start = run->stack.count;
      evaluate(run, child, mode);
      // An instruction is worth one operand, however many results it has.
      if (child->symbol->kind == SYMBOL_INSTRUCTION) {
        push(run, 0);
        run->stack.count = start + 1;
      }
    }
  }
  while (operands->is_variadic && next < node->child_count)
    evaluate(run, node->children[next++], mode);
}

// Whether a register that the pattern sets needs a result of its own, which the root's node lacks.
static bool is_further_result(const Evaluation *run, const Record *reg) {
  if (!record_is(reg, "Register"))
    return false;
  const PatternSymbol *root = run->root->symbol;
  return root->kind != SYMBOL_INSTRUCTION ||
         root->form->implicit_type == run->builder->types->other ||
         reg != root->form->instruction->implicit_defs.items[0];
}

static uint32_t count_further_results(const Evaluation *run) {
  uint32_t count = 0;
  vec_each (const Record *const, reg, run->builder->pattern->origin->implicit_results)
    count += is_further_result(run, *reg);
  return count;
}

// Each has the first type of the first class that holds its register.
static void list_further_types(const Evaluation *run, uint16_t *types) {
  const Builder *builder = run->builder;
  vec_each (const Record *const, reg, builder->pattern->origin->implicit_results) {
    if (!is_further_result(run, *reg))
      continue;
    const RegisterClass *rc = register_first_class(target_declared_classes(builder->target),
                                                   find_register(builder, *reg));
    bool has_type = rc && rc->types.items[0]->count;
    *types++ = has_type ? rc->types.items[0]->items[0].type : builder->types->other;
  }
}

static const InferredFlags *inferred_flags(const Builder *builder, const PatternNode *node) {
  return &builder->patterns->flags[node->symbol->form->instruction->index];
}

static bool accesses_memory(const Builder *builder, const PatternNode *node) {
  return inferred_flags(builder, node)->flags &
         (INSTRUCTION_FLAG(MAY_LOAD) | INSTRUCTION_FLAG(MAY_STORE));
}

static uint32_t count_accessors(const Builder *builder, const PatternNode *node) {
  if (node->symbol->kind != SYMBOL_INSTRUCTION)
    return 0;
  uint32_t count = accesses_memory(builder, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    count += count_accessors(builder, node->children[i]);
  return count;
}

// Which of the source's chain, glue and memory references an instruction takes over.
static uint8_t node_flags(const Evaluation *run, const PatternNode *node) {
  const Builder *builder = run->builder;
  bool is_root = node == run->root;
  uint8_t flags = is_root ? run->root_flags : 0;
  if (builder->source_properties & SDNP_HAS_CHAIN) {
    const InferredFlags *inferred = inferred_flags(builder, node);
    InstructionFlags ordered = INSTRUCTION_FLAG(CONTROL_DEPENDENCE) |
                               INSTRUCTION_FLAG(FOLDS_AS_LOAD) | INSTRUCTION_FLAG(HAS_SIDE_EFFECTS);
    if (inferred->flags & ordered || accesses_memory(builder, node) ||
        (inferred->knows_chain ? inferred->has_chain : is_root))
      flags |= NODE_CHAIN;
  }
  // The references go to the only instruction that can use them, or else to the root.
  if (builder->source_properties & SDNP_MEM_OPERAND &&
      (run->has_sole_accessor ? accesses_memory(builder, node) : is_root))
    flags |= NODE_MEMORY;
  return flags;
}

// The root is glued to copies into the physical registers that the source reads.
static void copy_register_inputs(Evaluation *run) {
  Builder *builder = run->builder;
  vec_each (const Held, held, builder->held) {
    if (held->reason != RECORD_REGISTER)
      continue;
    add_step(builder,
             (Step){STEP_COPY_TO_REGISTER, .input = builder_byte(builder, held->slot, "values"),
                    .reg = find_register(builder, held->node->symbol->record)});
    run->root_flags |= NODE_GLUE_INPUT;
  }
}

// Replaces the stack from `base` on by the results of a new node.
static void apply_instruction(Evaluation *run, const PatternNode *node, uint32_t mode,
                              uint32_t base) {
  Builder *builder = run->builder;
  uint32_t further = 0;
  if (node == run->root) {
    copy_register_inputs(run);
    further = count_further_results(run);
  }
  StepList *list = builder_make_list(builder, run->stack.items + base, run->stack.count - base,
                                     node->type_count + further);
  uint16_t *types = list->items + list->slot_count;
  for (uint32_t i = 0; i < node->type_count; i++)
    types[i] = node_type(node, i, mode);
  if (further)
    list_further_types(run, types + node->type_count);
  set_instruction(list, node->symbol);
  list->flags = node_flags(run, node);
  if (list->flags & NODE_VARIADIC) {
    const PatternNode *source = builder->pattern->source;
    if (source->child_count > MOST_FIXED_OPERANDS)
      builder_fail(builder, "the variadic node", source, "has more than 7 fixed operands");
    list->fixed_count = (uint8_t)source->child_count;
  }
  add_step(builder, (Step){STEP_EMIT_NODE, .list = list});

  run->stack.count = base;
  for (uint32_t i = 0; i < list->type_count; i++) {
    if (types[i] == builder->types->other || types[i] == builder->types->glue)
      break;
    push(run, take_slots(builder, 1));
  }
}

static void evaluate(Evaluation *run, const PatternNode *node, uint32_t mode) {
  Builder *builder = run->builder;
  uint32_t base = run->stack.count;
  if (node->name) {
    push_named(run, node);
  } else if (node->symbol->kind == SYMBOL_INSTRUCTION && !node->is_leaf) {
    push_operands(run, node, mode);
    apply_instruction(run, node, mode, base);
  } else if (node->symbol->kind == SYMBOL_TRANSFORM && !node->is_leaf) {
    if (node->child_count)
      evaluate(run, node->children[0], mode);
    if (run->stack.count == base)
      builder_fail(builder, "the transform", node, "has no value to work on");
    uint8_t input = builder_byte(builder, run->stack.items[base], "values");
    run->stack.count = base;
    push(run, add_step(builder, (Step){STEP_TRANSFORM, .input = input, .transform = node->symbol}));
  } else {
    Step step = constant_step(builder, node, mode);
    push(run, add_step(builder, step));
    if (step.kind == STEP_EMIT_NODE)
      take_slots(builder, 1);
  }
}

// Joins the input chains of the source's chained nodes, for the result's nodes to hang from.
static void merge_chains(Evaluation *run) {
  Builder *builder = run->builder;
  vec_each (const Held, held, builder->held)
    if (held->reason == RECORD_CHAIN)
      push(run, builder_byte(builder, held->slot, "values"));
  if (run->stack.count)
    add_step(builder, (Step){STEP_MERGE_CHAINS, .list = builder_make_list(builder, run->stack.items,
                                                                          run->stack.count, 0)});
  run->stack.count = 0;
}

// Whether the matched node can be turned into the last node of the result, in place.
static bool can_morph(const Builder *builder, const uint32_t *slots, uint32_t count) {
  if (!builder->steps.count || vec_last(builder->steps).kind != STEP_EMIT_NODE)
    return false;
  const Step *last = &vec_last(builder->steps);
  for (uint32_t i = 0; i < count; i++)
    if (slots[i] != last->slot + i)
      return false;
  uint32_t properties = node_properties(builder->pattern->source);
  return (!(properties & SDNP_HAS_CHAIN) || last->list->flags & NODE_CHAIN) &&
         (!(properties & SDNP_OUT_GLUE) || last->list->flags & NODE_GLUE_OUTPUT);
}

// Gives each result of the matched node its value from the stack.
static void replace_matched_node(Evaluation *run) {
  Builder *builder = run->builder;
  const Pattern *pattern = builder->pattern;
  const PatternOrigin *origin = pattern->origin;
  uint32_t made = run->stack.count;
  uint32_t count = pattern->source->type_count + count_further_results(run);
  for (uint32_t i = 0; i < count; i++) {
    bool is_moved = !pattern->is_by_mode && i < origin->result_order_count;
    uint32_t from = is_moved ? origin->result_order[i] : i;
    push(run, from < made ? run->stack.items[from] : 0);
  }
  const uint32_t *slots = run->stack.items + made;
  if (can_morph(builder, slots, count))
    vec_last(builder->steps).kind = STEP_MORPH;
  else
    add_step(builder, (Step){STEP_COMPLETE, .list = builder_make_list(builder, slots, count, 0)});
}

void builder_add_result(Builder *builder) {
  const Pattern *pattern = builder->pattern;
  uint32_t properties = builder->source_properties;
  Evaluation run = {builder, pattern->origin->result};
  if (properties & (SDNP_IN_GLUE | SDNP_OPT_IN_GLUE))
    run.root_flags |= NODE_GLUE_INPUT;
  if (properties & SDNP_OUT_GLUE)
    run.root_flags |= NODE_GLUE_OUTPUT;
  if (node_properties(pattern->source) & SDNP_VARIADIC)
    run.root_flags |= NODE_VARIADIC;
  run.has_sole_accessor = properties & SDNP_MEM_OPERAND && count_accessors(builder, run.root) == 1;
  vec_reserve(builder->scratch, &run.stack, 32);

  merge_chains(&run);
  evaluate(&run, run.root, pattern->mode);
  replace_matched_node(&run);
}
