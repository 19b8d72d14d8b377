// The steps that build a pattern's result, operands first.
#include "builder.h"
#include "ctblgen/target/class_hierarchy.h"

// OPFL_Variadic0 to OPFL_Variadic7.
enum { MOST_FIXED_OPERANDS = 7 };

typedef struct ResultBuilder {
  Builder *builder;
  uint32_t source_properties; // The NodeProperty masks of the whole source.
  // The slots of the operands made so far, for all the instructions that are under way.
  IndexVec values;
} ResultBuilder;

static void emit_value(ResultBuilder *result, const PatternNode *node, uint32_t mode);

static void push_value(ResultBuilder *result, uint32_t slot) {
  vec_push(result->builder->scratch, &result->values, slot);
}

// Adds a step that fills one slot.
static void produce(ResultBuilder *result, Step step) {
  step.slot = builder_take_slots(result->builder, 1);
  add_step(result->builder, step);
  push_value(result, step.slot);
}

static void emit_named(ResultBuilder *result, const PatternNode *node) {
  Builder *builder = result->builder;
  const Binding *selected = find_binding(&builder->selected, node->name, 0);
  uint32_t slot = selected ? selected->slot : builder_slot_of(builder, node->name, 0);
  SymbolName name = node->symbol->name;
  // An ordinary constant would be selected in its turn, so the operand must be a target constant.
  if (!selected && !node->is_leaf && (name == NAME_IMM || name == NAME_FPIMM)) {
    produce(result, (Step){STEP_CONVERT, builder_byte(builder, slot, "named nodes")});
    return;
  }
  uint32_t count = builder_byte(builder, node_operand_count(node), "operands");
  for (uint32_t i = 0; i < count; i++)
    push_value(result, slot + i);
}

static const Register *find_register(const Builder *builder, const Record *record) {
  return register_of(target_registers(builder->target), record, builder->pattern->origin->record);
}

static void emit_constant(ResultBuilder *result, int64_t value, Mvt type) {
  const Builder *builder = result->builder;
  if (builder->target->release->matcher_narrows_constants) {
    uint32_t size = builder->types->items[type].size, spare = (64 - size) % 64;
    if (!size && value)
      record_warning("zeroed-constant", builder->pattern->origin->record,
                     "the constant %lld is emitted as 0, as llvm-tblgen does, because its type %s "
                     "has no size; cast it to a type such as i32",
                     (long long)value, builder->types->items[type].name);
    value = size ? (int64_t)((uint64_t)value << spare) >> spare : 0;
  }
  produce(result, (Step){STEP_EMIT_INTEGER, .type = type, .value = value});
}

// Emits the number of a register class or a subregister index.
static void emit_enumerator(ResultBuilder *result, const Record *def, uint32_t value) {
  const Builder *builder = result->builder;
  Mvt type = builder->types->i32;
  if (builder->target->release->matcher_has_string_integers && value > INT8_MAX)
    produce(result, (Step){STEP_EMIT_INTEGER, .type = type, .value = value});
  else
    produce(result,
            (Step){STEP_EMIT_ENUMERATOR, .type = type, .extra = (uint16_t)value, .record = def});
}

static void emit_class_number(ResultBuilder *result, const Record *def) {
  const Builder *builder = result->builder;
  const RegisterClass *rc = register_class_of(target_declared_classes(builder->target), def,
                                              builder->pattern->origin->record);
  emit_enumerator(result, def, class_number(target_class_hierarchy(builder->target), rc));
}

static void set_instruction(StepList *list, const InstructionForm *form) {
  list->instruction = form->instruction;
  list->captures_symbol = form->captures_symbol;
}

static void emit_undefined(ResultBuilder *result, uint32_t type) {
  Builder *builder = result->builder;
  StepList *list = builder_make_list(builder, NULL, 0, &type, 1);
  const Instruction *undefined = instruction_of(
      target_instructions(builder->target), records_def(builder->target->records, "IMPLICIT_DEF"),
      builder->pattern->origin->record);
  set_instruction(list,
                  patterns_symbol(builder->patterns, builder->arena, undefined->record)->form);
  produce(result, (Step){STEP_EMIT_NODE, .list = list});
}

static void emit_leaf(ResultBuilder *result, const PatternNode *node, uint32_t mode) {
  Builder *builder = result->builder;
  const PatternSymbol *symbol = node->symbol;
  Mvt type = node->type_count ? node_type(node, 0, mode) : builder->types->other;
  if (symbol->kind == SYMBOL_INTEGER)
    emit_constant(result, node->number, type);
  else if (symbol->kind == SYMBOL_REGISTER)
    produce(result, (Step){STEP_EMIT_REGISTER, .type = type,
                           .reg = find_register(builder, symbol->record)});
  else if (symbol->name == NAME_ZERO_REG)
    produce(result, (Step){STEP_EMIT_REGISTER, .type = type});
  else if (symbol->name == NAME_UNDEF_TIED_INPUT)
    emit_undefined(result, type);
  else if (symbol->kind == SYMBOL_REGISTER_CLASS)
    emit_class_number(result, symbol->record);
  else if (symbol->kind == SYMBOL_REGISTER_OPERAND)
    emit_class_number(result, record_def(symbol->record, "RegClass"));
  else if (symbol->kind == SYMBOL_SUBREGISTER)
    emit_enumerator(result, symbol->record, subreg_index_number(builder->target, symbol->record));
  else
    builder_fail(builder, "the result's operand", node,
                 "has no value; name a node of the source, as in ':$x'");
}

static void emit_transform(ResultBuilder *result, const PatternNode *node, uint32_t mode) {
  uint32_t start = result->values.count;
  if (node->child_count)
    emit_value(result, node->children[0], mode);
  if (result->values.count == start)
    builder_fail(result->builder, "the transform", node, "has no value to work on");
  uint8_t input = builder_byte(result->builder, result->values.items[start], "values");
  result->values.count = start;
  produce(result, (Step){STEP_TRANSFORM, input, .transform = node->symbol});
}

// Gives each input of an instruction its values, from the node's children or from defaults.
static void emit_operands(ResultBuilder *result, const PatternNode *node, uint32_t mode) {
  const InstructionForm *form = node->symbol->form;
  const Operands *operands = form->instruction->operands;
  uint32_t next = 0;
  for (uint32_t i = form->result_count; i < operands->count; i++) {
    const PatternSymbol *operand = form->operands[i];
    if (operand->defaults.count && (i < form->first_optional || next >= node->child_count)) {
      vec_each (PatternNode *, value, operand->defaults)
        emit_value(result, *value, DEFAULT_MODE);
      continue;
    }
    for (uint32_t end = result->values.count + MAX(operand->part_count, 1);
         result->values.count < end;) {
      if (next >= node->child_count)
        builder_fail(result->builder, "the result", node, "gives its instruction too few operands");
      const PatternNode *child = node->children[next++];
      uint32_t start = result->values.count;
      emit_value(result, child, mode);
      // An instruction is worth one operand, however many results it has.
      if (child->symbol->kind == SYMBOL_INSTRUCTION) {
        push_value(result, 0);
        result->values.count = start + 1;
      }
    }
  }
  while (operands->is_variadic && next < node->child_count)
    emit_value(result, node->children[next++], mode);
}

// Whether a register that the pattern sets needs a result of its own, which the root's node lacks.
static bool is_further_result(const Builder *builder, const Record *reg) {
  const PatternNode *root = builder->pattern->origin->result;
  if (!record_is(reg, "Register"))
    return false;
  return root->symbol->kind != SYMBOL_INSTRUCTION ||
         root->symbol->form->implicit_type == builder->types->other ||
         reg != root->symbol->form->instruction->implicit_defs.items[0];
}

static IndexVec result_types(const Builder *builder, const PatternNode *node, uint32_t mode) {
  IndexVec types = {0};
  for (uint32_t i = 0; i < node->type_count; i++)
    vec_push(builder->scratch, &types, node_type(node, i, mode));
  const PatternOrigin *origin = builder->pattern->origin;
  if (node != origin->result)
    return types;
  vec_each (const Record *const, reg, origin->implicit_results) {
    if (!is_further_result(builder, *reg))
      continue;
    const RegisterClass *rc = register_first_class(target_declared_classes(builder->target),
                                                   find_register(builder, *reg));
    bool has_type = rc && rc->types.items[0]->count;
    vec_push(builder->scratch, &types,
             has_type ? rc->types.items[0]->items[0].type : builder->types->other);
  }
  return types;
}

static const InferredFlags *inferred_flags(const Builder *builder, const PatternNode *node) {
  return &builder->patterns->flags[node->symbol->form->instruction->index];
}

static bool touches_memory(const Builder *builder, const PatternNode *node) {
  return inferred_flags(builder, node)->flags &
         (INSTRUCTION_FLAG(MAY_LOAD) | INSTRUCTION_FLAG(MAY_STORE));
}

static uint32_t count_memory_instructions(const Builder *builder, const PatternNode *node) {
  if (node->symbol->kind != SYMBOL_INSTRUCTION)
    return 0;
  uint32_t count = touches_memory(builder, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    count += count_memory_instructions(builder, node->children[i]);
  return count;
}

// Which of the source's chain, glue and memory references an instruction takes over.
static uint8_t node_flags(const ResultBuilder *result, const PatternNode *node) {
  const Builder *builder = result->builder;
  const PatternNode *root = builder->pattern->origin->result;
  uint32_t properties = result->source_properties;
  uint8_t flags = 0;
  if (properties & SDNP_HAS_CHAIN) {
    const InferredFlags *inferred = inferred_flags(builder, node);
    InstructionFlags ordered = INSTRUCTION_FLAG(CONTROL_DEPENDENCE) |
                               INSTRUCTION_FLAG(FOLDS_AS_LOAD) | INSTRUCTION_FLAG(HAS_SIDE_EFFECTS);
    if (inferred->flags & ordered || touches_memory(builder, node) ||
        (inferred->knows_chain ? inferred->has_chain : node == root))
      flags |= NODE_CHAIN;
  }
  // The references go to the only instruction that can use them, or else to the root.
  if (properties & SDNP_MEM_OPERAND &&
      (count_memory_instructions(builder, root) == 1 ? touches_memory(builder, node)
                                                     : node == root))
    flags |= NODE_MEMORY;
  if (node != root)
    return flags;
  if (properties & (SDNP_IN_GLUE | SDNP_OPT_IN_GLUE) || builder->register_inputs.count)
    flags |= NODE_GLUE_INPUT;
  if (properties & SDNP_OUT_GLUE)
    flags |= NODE_GLUE_OUTPUT;
  if (node_properties(builder->pattern->source) & SDNP_VARIADIC)
    flags |= NODE_VARIADIC;
  return flags;
}

static void emit_instruction(ResultBuilder *result, const PatternNode *node, uint32_t mode) {
  Builder *builder = result->builder;
  uint32_t start = result->values.count;
  emit_operands(result, node, mode);
  if (node == builder->pattern->origin->result)
    vec_each (Recorded, input, builder->register_inputs)
      add_step(builder, (Step){STEP_COPY_TO_REGISTER, builder_byte(builder, input->slot, "values"),
                               .reg = find_register(builder, input->node->symbol->record)});

  IndexVec types = result_types(builder, node, mode);
  StepList *list = builder_make_list(builder, result->values.items + start,
                                     result->values.count - start, types.items, types.count);
  result->values.count = start;
  set_instruction(list, node->symbol->form);
  list->flags = node_flags(result, node);
  if (list->flags & NODE_VARIADIC) {
    const PatternNode *source = builder->pattern->source;
    if (source->child_count > MOST_FIXED_OPERANDS)
      builder_fail(builder, "the variadic node", source, "has more than 7 fixed operands");
    list->fixed_count = (uint8_t)source->child_count;
  }
  add_step(builder, (Step){STEP_EMIT_NODE, .slot = (uint16_t)builder->next_slot, .list = list});
  vec_each (uint32_t, type, types) {
    if (*type == builder->types->other || *type == builder->types->glue)
      break;
    push_value(result, builder_take_slots(builder, 1));
  }
}

static void emit_value(ResultBuilder *result, const PatternNode *node, uint32_t mode) {
  if (node->name)
    emit_named(result, node);
  else if (node->is_leaf)
    emit_leaf(result, node, mode);
  else if (node->symbol->kind == SYMBOL_INSTRUCTION)
    emit_instruction(result, node, mode);
  else if (node->symbol->kind == SYMBOL_TRANSFORM)
    emit_transform(result, node, mode);
  else
    builder_fail(result->builder, "the result's operand", node,
                 "has no value; name a node of the source, as in ':$x'");
}

// The slots whose values replace the results of the matched node.
static IndexVec replacements(const ResultBuilder *result) {
  const Builder *builder = result->builder;
  const Pattern *pattern = builder->pattern;
  const PatternOrigin *origin = pattern->origin;
  uint32_t count = pattern->source->type_count;
  vec_each (const Record *const, reg, origin->implicit_results)
    count += is_further_result(builder, *reg);
  IndexVec slots = {0};
  for (uint32_t i = 0; i < count; i++) {
    bool is_moved = !pattern->is_by_mode && i < origin->result_order_count;
    uint32_t from = is_moved ? origin->result_order[i] : i;
    vec_push(builder->scratch, &slots,
             from < result->values.count ? result->values.items[from] : 0);
  }
  return slots;
}

// Whether the matched node can be turned into the last node of the result, in place.
static bool can_morph(const Builder *builder, IndexVec slots) {
  if (!builder->steps.count || vec_last(builder->steps).kind != STEP_EMIT_NODE)
    return false;
  const Step *last = &vec_last(builder->steps);
  for (uint32_t i = 0; i < slots.count; i++)
    if (slots.items[i] != last->slot + i)
      return false;
  uint32_t properties = node_properties(builder->pattern->source);
  return (!(properties & SDNP_HAS_CHAIN) || last->list->flags & NODE_CHAIN) &&
         (!(properties & SDNP_OUT_GLUE) || last->list->flags & NODE_GLUE_OUTPUT);
}

void builder_add_result(Builder *builder) {
  const Pattern *pattern = builder->pattern;
  IndexVec chains = builder->chains;
  if (chains.count) {
    builder_byte(builder, vec_last(chains), "values");
    add_step(builder, (Step){STEP_MERGE_CHAINS, .list = builder_make_list(builder, chains.items,
                                                                          chains.count, NULL, 0)});
  }
  ResultBuilder result = {builder, tree_properties(pattern->source)};
  vec_reserve(builder->scratch, &result.values, 32);
  emit_value(&result, pattern->origin->result, pattern->mode);

  IndexVec slots = replacements(&result);
  if (can_morph(builder, slots))
    vec_last(builder->steps).kind = STEP_MORPH;
  else
    add_step(builder, (Step){STEP_COMPLETE, .list = builder_make_list(builder, slots.items,
                                                                      slots.count, NULL, 0)});
}
