// Takes each Instruction and Pattern def from its dags to typed trees, in parallel:
//
//   def : Pat<(sextloadi8 GPR:$p), (LB $p)>;
//
// is parsed, has its fragments inlined to `(ld GPR:$p)` with three predicates, gets its types
// together with its result, and is checked. Each alternative that inlining gave is then kept with
// its complexity and the flags that it implies, or else dropped because it can never match.
#include "compile.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "infer.h"

// Makes the transforms that fragments left on a result into nodes. Returns whether there were any.
static bool spell_out_transforms(Work *work, PatternNode **place) {
  PatternNode *node = *place;
  const PatternSymbol *transform = node->marks->transform;
  if (transform) {
    NodeMarks *marks = marks_copy(work, node->marks);
    marks->transform = NULL;
    node->marks = marks;
    *place = node_transformed(work, node, transform);
  }
  bool found = transform != NULL;
  for (uint32_t i = 0; i < node->child_count; i++)
    found |= spell_out_transforms(work, &node->children[i]);
  return found;
}

enum { CUSTOM_INSERTER_COST = 10 };

// What a walk over a typed tree finds.
typedef struct Survey {
  uint64_t modes, empty_modes;
  uint32_t properties;
  InstructionFlags effects;
  uint32_t instruction_count;
  uint32_t cost, code_size;         // Of its instructions.
  const PatternSymbol *emitter;     // The last instruction or transform.
  const Instruction *instruction;   // The last instruction.
  const PatternNode *misordered;    // A node that `node_has_constant_first`.
  const PatternNode *empty_operand; // An operand that has no result.
  bool is_impossible;               // Some node has no type in any mode.
  bool has_intrinsic;
} Survey;

static bool is_vector_constant(const PatternNode *node) {
  return node->symbol->name == NAME_ALL_ONES || node->symbol->name == NAME_ALL_ZEROS;
}

static bool is_constant(const PatternNode *node) {
  return node->symbol->name == NAME_IMM || node->symbol->kind == SYMBOL_INTEGER ||
         is_vector_constant(node);
}

bool node_has_constant_first(const PatternNode *node) {
  if (!is_commutative(node->symbol) || !node->child_count ||
      is_constant(node->children[node->child_count - 1]))
    return false;
  for (uint32_t i = node->symbol->intrinsic != NULL; i < node->child_count; i++)
    if (is_constant(node->children[i]))
      return true;
  return false;
}

static InstructionFlags effects_of(bool loads, bool stores, bool has_side_effects) {
  return (loads ? INSTRUCTION_FLAG(MAY_LOAD) : 0) | (stores ? INSTRUCTION_FLAG(MAY_STORE) : 0) |
         (has_side_effects ? INSTRUCTION_FLAG(HAS_SIDE_EFFECTS) : 0);
}

static void survey_operator(Survey *survey, const PatternNode *node) {
  const PatternSymbol *symbol = node->symbol;
  const Intrinsic *intrinsic = symbol->intrinsic;
  survey->properties |= symbol->properties;
  survey->has_intrinsic |= intrinsic != NULL;
  if (intrinsic)
    survey->effects |=
        effects_of(intrinsic->reads_memory, intrinsic->writes_memory, intrinsic->has_side_effects);
  if (is_commutative(symbol)) {
    survey->properties |= SDNP_COMMUTATIVE;
    if (node_has_constant_first(node))
      survey->misordered = node;
  }
  if (symbol->kind == SYMBOL_INSTRUCTION || symbol->kind == SYMBOL_TRANSFORM)
    survey->emitter = symbol;
  if (symbol->kind == SYMBOL_INSTRUCTION) {
    survey->instruction = symbol->form->instruction;
    survey->instruction_count++;
    survey->cost +=
        1 + (instruction_has(survey->instruction, CUSTOM_INSERTER) ? CUSTOM_INSERTER_COST : 0);
    survey->code_size += symbol->form->code_size;
  }
}

static void survey_tree(Survey *survey, const PatternNode *node) {
  for (uint32_t i = 0; i < node->type_count; i++) {
    const TypeSet *types = node->types[i];
    survey->is_impossible |= !types || !types->is_possible;
    survey->modes |= types ? types->modes : 0;
    survey->empty_modes |= types ? types->empty_modes : 0;
  }
  if (!node->is_leaf)
    survey_operator(survey, node);
  else if (node_complex(node))
    survey->properties |=
        node_properties(node) & (SDNP_MAY_LOAD | SDNP_MAY_STORE | SDNP_SIDE_EFFECT);
  for (uint32_t i = 0; i < node->child_count; i++) {
    if (!node->children[i]->type_count)
      survey->empty_operand = node->children[i];
    survey_tree(survey, node->children[i]);
  }
}

static InstructionFlags source_effects(const Survey *survey, const PatternNode *root) {
  uint32_t properties = survey->properties;
  InstructionFlags effects =
      survey->effects | effects_of(properties & SDNP_MAY_LOAD, properties & SDNP_MAY_STORE,
                                   properties & SDNP_SIDE_EFFECT);
  if (effects || properties & SDNP_VARIADIC || root->symbol->kind != SYMBOL_NODE ||
      root->child_count != 1 || !root->children[0]->is_leaf)
    return effects;
  const SdNode *info = root->symbol->node;
  bool is_bitcast = info->result_count == 1 && info->operand_count == 1 &&
                    text_equal(info->opcode, "ISD::BITCAST");
  return is_bitcast ? INSTRUCTION_FLAG(BITCAST) : 0;
}

// How much of a DAG a source covers: 3 for each node, 2 more for a given constant, and 1 for having
// predicates. Nodes that only label something, such as a basic block, do not count.
static int source_size(const PatternNode *node, Mvt label, uint32_t mode) {
  if (node_complex(node))
    return 3 + (int)node_complex(node)->complexity;
  int size = 3 + (node->symbol->kind == SYMBOL_INTEGER ? 2 : 0) + (node->marks->call_count > 0);
  for (uint32_t i = 0; i < node->child_count; i++) {
    const PatternNode *child = node->children[i];
    if (child->is_leaf ? node_complex(child) != NULL
                       : child->type_count && node_type(child, 0, mode) != label)
      size += source_size(child, label, mode);
    else if (child->symbol->kind == SYMBOL_INTEGER)
      size += 5;
    else if (child->is_leaf)
      size += is_vector_constant(child) ? 4 : child->marks->call_count > 0;
  }
  return size;
}

static void check_repeated_names(Work *work, const Forest *forest) {
  const NameUse *uses = forest->uses.items;
  vec_each (const NameUse, use, forest->uses) {
    const PatternNode *again = use->next ? uses[use->next].node : use->node;
    bool agree = again->type_count == use->node->type_count;
    for (uint32_t i = 0; agree && i < again->type_count; i++)
      agree = type_sets_agree(again->types[i], use->node->types[i]);
    if (!agree)
      work_fatal(work, "the uses of $%s have different types", again->name);
  }
}

// Each name of a source must be emitted, or else tie two of its nodes together.
static void check_names(Work *work, const Forest *source, const Forest *result) {
  check_repeated_names(work, source);
  vec_each (const Name, name, result->names) {
    if (!forest_find(source, name->text))
      explain_unknown_name(work, name->text, source);
  }
  vec_each (const Name, name, source->names) {
    if (name->first == name->last && !forest_find(result, name->text))
      work_fatal(work, "the result never uses $%s; drop the name, or emit the value", name->text);
  }
}

// A def whose types have been inferred.
typedef struct Typed {
  CompiledDef *def;
  Forest source, result;
  Survey of_result;
} Typed;

static void drop(Work *work, CompiledDef *def, const PatternNode *tree, DropReason reason) {
  DroppedPattern dropped = {work->record, tree_keep(work->arena, tree), reason, false};
  vec_push(work->arena, &def->dropped, dropped);
}

static void add_alternative(Work *work, Typed *typed, PatternNode **tree) {
  CompiledDef *def = typed->def;
  Survey survey = {0};
  survey_tree(&survey, *tree);
  if (survey.is_impossible || typed->of_result.is_impossible) {
    drop(work, def, *tree, DROP_IMPOSSIBLE_TYPE);
    return;
  }
  if (survey.emitter)
    work_fatal(work, "'%s' belongs in a result, not in what a pattern matches",
               survey.emitter->record->name);
  if (survey.misordered) {
    drop(work, def, *tree, DROP_CONSTANT_FIRST);
    return;
  }
  if (node_complex(*tree) && !node_complex(*tree)->root_count)
    work_fatal(work, "the ComplexPattern '%s' is at the root, so it must list its root nodes",
               (*tree)->symbol->record->name);
  Forest own =
      typed->source.trees.count == 1 ? typed->source : forest_of(work, (NodeVec){tree, 1, 1});
  check_names(work, &own, &typed->result);

  Alternative alternative = {.tree = tree_keep(work->arena, *tree),
                             .modes = (survey.modes | typed->of_result.modes),
                             .effects = source_effects(&survey, *tree),
                             .properties = survey.properties,
                             .has_intrinsic = survey.has_intrinsic};
  if (!alternative.modes)
    alternative.modes = 1 << DEFAULT_MODE;
  alternative.viable_modes =
      alternative.modes & ~(survey.empty_modes | typed->of_result.empty_modes);
  if (alternative.viable_modes)
    alternative.size = source_size(*tree, work->context->types->other,
                                   (uint32_t)__builtin_ctzll(alternative.viable_modes));
  else
    drop(work, def, *tree, DROP_IMPOSSIBLE_TYPE);
  def->alternatives.items[def->alternatives.count++] = alternative;
}

static void keep_origin(Work *work, Typed *typed, const WrittenPattern *written) {
  PatternOrigin *origin = &typed->def->origin;
  origin->result = tree_keep(work->arena, typed->result.trees.items[0]);
  RecordVec implicit = record_list_copy(work->arena, record_list_of(written->implicit_results));
  origin->implicit_results = record_list_of(implicit);
  origin->result_order_count = written->result_order.count;
  if (written->result_order.count)
    origin->result_order = arena_copy(work->arena, written->result_order.items,
                                      written->result_order.count * sizeof(uint32_t));
  origin->added_complexity = (int)record_int(work->record, "AddedComplexity");
  origin->cost = typed->of_result.cost;
  origin->code_size = typed->of_result.code_size;
  origin->predicate_list = record_list(work->record, "Predicates");
  typed->def->emits_instruction = typed->of_result.instruction_count > 0;
  if (typed->of_result.instruction_count == 1)
    typed->def->only_instruction = typed->of_result.instruction;
}

static void infer_types(Work *work, Typed *typed, const WrittenPattern *written) {
  NodeVec sources = {0};
  NodeVec results = {0};
  fragments_inline(work, written->source, false, &sources);
  fragments_inline(work, written->result, false, &results);
  if (results.count != 1)
    work_fatal(work, "the fragments in a result must have one alternative, but these give %u",
               results.count);
  typed->source = forest_of(work, sources);
  typed->result = forest_of(work, results);
  infer_pattern(work, &typed->source, &typed->result);
  if (spell_out_transforms(work, &results.items[0])) {
    typed->result = forest_of(work, results);
    infer_forest(work, &typed->result, NULL);
  }
  check_repeated_names(work, &typed->result);
  survey_tree(&typed->of_result, results.items[0]);
  if (typed->of_result.empty_operand)
    work_fatal(work, "'%s' has no result, so it cannot be an operand",
               tree_text(work->scratch, typed->of_result.empty_operand));
}

static void compile_def(Work *work) {
  CompiledDef *def = work->subject;
  work->last_scope = def->scopes_before[PASS_INPUTS];
  WrittenPattern written =
      def->origin.is_instruction ? pattern_read_instruction(work) : pattern_read_standalone(work);
  if (!written.source)
    return;
  def->scope_count[PASS_INPUTS] = work->last_scope - def->scopes_before[PASS_INPUTS];

  Typed typed = {.def = def};
  work->last_scope = def->scopes_before[PASS_INLINE];
  infer_types(work, &typed, &written);
  def->scope_count[PASS_INLINE] = work->last_scope - def->scopes_before[PASS_INLINE];

  keep_origin(work, &typed, &written);
  def->alternatives.items = arena_array(work->arena, Alternative, typed.source.trees.count);
  def->alternatives.count = def->dropped.count = 0;
  vec_each (PatternNode *, tree, typed.source.trees)
    add_alternative(work, &typed, tree);
}

typedef Vec(CompiledDef *) DefVec;

// The defs that one parallel loop compiles.
typedef struct Batch {
  PatternContext *context;
  DefVec defs;
} Batch;

static void compile_item(void *data, uint32_t index, Worker *worker) {
  Batch *batch = data;
  CompiledDef *def = batch->defs.items[index];
  Work work = work_for(batch->context, worker->arena, worker->scratch, def->origin.record);
  work_run(&work, compile_def, def);
}

static bool def_less_by_name(const void *a, const void *b, void *unused) {
  return record_less_by_name(&(*(CompiledDef *const *)a)->origin.record,
                             &(*(CompiledDef *const *)b)->origin.record, unused);
}

static void take_scopes(CompiledDef *def, unsigned pass, uint32_t *last_scope) {
  def->scopes_before[pass] = *last_scope;
  *last_scope += def->scope_count[pass];
}

// Now that it is known how many scopes each def takes, compiles those that take any once more with
// their real numbers. The inputs of all instructions are found, by name, before any is inlined.
static void number_scopes(Arena *arena, Compiled *compiled, uint32_t last_scope) {
  Batch batch = {compiled->context, {0}};
  DefVec instructions = {0};
  vec_each (CompiledDef, def, compiled->defs) {
    if (def->scope_count[PASS_INPUTS] || def->scope_count[PASS_INLINE])
      vec_push(arena, &batch.defs, def);
    if (def->scope_count[PASS_INPUTS] && def->origin.is_instruction)
      vec_push(arena, &instructions, def);
  }
  vec_sort(&instructions, def_less_by_name, NULL);
  vec_each (CompiledDef *, def, instructions)
    take_scopes(*def, PASS_INPUTS, &last_scope);
  vec_each (CompiledDef *, def, batch.defs) {
    if (!(*def)->origin.is_instruction)
      take_scopes(*def, PASS_INPUTS, &last_scope);
    take_scopes(*def, PASS_INLINE, &last_scope);
  }
  pool_for(compiled->context->target->pool, batch.defs.count, compile_item, &batch);
}

typedef struct RankedDef {
  const Record *record;
  uint32_t rank;
} RankedDef;

static bool ranks_lower(const void *a, const void *b, void *unused) {
  (void)unused;
  return ((const RankedDef *)a)->rank < ((const RankedDef *)b)->rank;
}

static void list_defs(Arena *arena, Compiled *compiled) {
  const PatternContext *context = compiled->context;
  const DefOrder *order = target_def_order(context->target);
  Vec(RankedDef) instructions = {0};
  for (uint32_t i = 0; i < context->instructions->total; i++) {
    const Record *record = context->instructions->items[i].record;
    const List *pattern = value_list(record_find(record, "Pattern"));
    if (pattern && pattern->count)
      vec_push(arena, &instructions, (RankedDef){record, def_order_rank(order, record)});
  }
  vec_sort(&instructions, ranks_lower, NULL);
  RecordList patterns = records_derived(context->target->records, "Pattern");
  vec_reserve(arena, &compiled->defs, (size_t)instructions.count + patterns.count);
  vec_each (RankedDef, def, instructions)
    vec_push(arena, &compiled->defs,
             (CompiledDef){.origin = {.record = def->record, .is_instruction = true}});
  vec_each (const Record *const, record, patterns)
    vec_push(arena, &compiled->defs, (CompiledDef){.origin = {.record = *record}});
}

static void report_dropped(Arena *arena, CompiledDef *def) {
  bool is_whole = true;
  vec_each (Alternative, alternative, def->alternatives)
    is_whole &= !alternative->viable_modes;
  bool has_warned = false;
  vec_each (DroppedPattern, dropped, def->dropped) {
    dropped->is_whole = is_whole;
    if (dropped->reason != DROP_CONSTANT_FIRST || has_warned)
      continue;
    record_warning("constant-first", dropped->record,
                   "'%s' can never match: the constant of a commutative operator comes last",
                   tree_text(arena, dropped->source));
    has_warned = true;
  }
}

static void *build(void *data, Arena *arena) {
  Target *target = data;
  Compiled *compiled = arena_new(arena, Compiled);
  uint32_t last_scope = 0;
  compiled->context = pattern_context_create(arena, target, &last_scope);
  list_defs(arena, compiled);

  Batch batch = {compiled->context, {0}};
  vec_reserve(arena, &batch.defs, compiled->defs.count);
  vec_each (CompiledDef, def, compiled->defs)
    vec_push(arena, &batch.defs, def);
  bool is_complete = pool_for(target->pool, batch.defs.count, compile_item, &batch);
  if (is_complete)
    number_scopes(arena, compiled, last_scope);
  vec_each (CompiledDef, def, compiled->defs) {
    if (def->dropped.count)
      report_dropped(arena, def);
  }
  compiled->flags = infer_flags(arena, compiled, is_complete);
  return compiled;
}

const Compiled *target_compiled_patterns(Target *target) {
  static const char key;
  return pool_once(target->pool, &key, build, target);
}
