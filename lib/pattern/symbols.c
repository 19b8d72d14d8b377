// Works out what a def stands for, the first time that a pattern mentions it. Two threads may do so
// at once; the first to finish wins.
#include "context.h"

#include "ctblgen/support/bitset.h"
#include "infer.h"

static const struct {
  const char *text;
  SymbolName name;
} special_names[] = {
    {"node", NAME_NODE},
    {"srcvalue", NAME_SRCVALUE},
    {"zero_reg", NAME_ZERO_REG},
    {"undef_tied_input", NAME_UNDEF_TIED_INPUT},
    {"immAllOnesV", NAME_ALL_ONES},
    {"immAllZerosV", NAME_ALL_ZEROS},
    {"set", NAME_SET},
    {"implicit", NAME_IMPLICIT},
    {"imm", NAME_IMM},
    {"fpimm", NAME_FPIMM},
    {"timm", NAME_TARGET_LEAF},
    {"tglobaltlsaddr", NAME_TARGET_LEAF},
    {"tconstpool", NAME_TARGET_LEAF},
    {"tjumptable", NAME_TARGET_LEAF},
    {"tframeindex", NAME_TARGET_LEAF},
    {"texternalsym", NAME_TARGET_LEAF},
    {"tblockaddress", NAME_TARGET_LEAF},
    {"tglobaladdr", NAME_TARGET_LEAF},
    {"bb", NAME_TARGET_LEAF},
    {"vt", NAME_TARGET_LEAF},
    {"mcsym", NAME_TARGET_LEAF},
    {"and", NAME_AND},
    {"or", NAME_OR},
    {"bitconvert", NAME_BITCONVERT},
    {"intrinsic_void", NAME_INTRINSIC},
    {"intrinsic_w_chain", NAME_INTRINSIC},
    {"intrinsic_wo_chain", NAME_INTRINSIC},
    {"INSERT_SUBREG", NAME_INSERT_SUBREG},
    {"REG_SEQUENCE", NAME_REG_SEQUENCE},
};

void symbols_name_specials(Arena *arena, PatternContext *context) {
  for (size_t i = 0; i < COUNT_OF(special_names); i++) {
    const Record *record = records_def(context->target->records, special_names[i].text);
    SymbolName name = special_names[i].name;
    if (record && (name != NAME_IMPLICIT || context->release->has_implicit_operator))
      map_insert(arena, &context->special_names, map_key(record), NULL)->value.number = name;
  }
}

static const TypeSet *types_of_list(TypeStore *store, ModeTypesVec list) {
  return type_store_list(store, list.items, list.count);
}

static const TypeSet *types_of_def(Work *work, const Record *type) {
  return type_store_by_mode(work->store, mode_types_of(work->context->types, type, work->record));
}

static ModeTypesVec list_of_register(Work *work, const Record *record) {
  const DeclaredClasses *classes = work->context->register_classes;
  return register_types(work->scratch, classes,
                        register_of(classes->registers, record, work->record));
}

// A class that is chosen by mode has, in each mode, the types that its choice has there.
static const TypeSet *types_of_choice(Work *work, const ModeSelect *select) {
  const PatternContext *context = work->context;
  TypeDraft draft = {0};
  vec_each (const ModeChoice, choice, *select) {
    const RegisterClass *rc =
        register_class_of(context->register_classes, choice->object, select->record);
    uint64_t *bits = type_draft_mode(&draft, choice->mode);
    vec_each (const ModeTypes *, type, rc->types) {
      Mvt in_mode = mode_types_get(*type, choice->mode);
      if (in_mode == MVT_INVALID) {
        record_error(select->record, "'%s' chooses '%s' in mode %s, where its type has no value",
                     select->record->name, rc->name, context->modes->items[choice->mode].name);
        record_note((*type)->record, "the type '%s' lists neither that mode nor DefaultMode",
                    (*type)->record->name);
        diag_stop();
      }
      bitset_add(bits, in_mode);
    }
  }
  return type_store_finish(work->store, &draft);
}

static const TypeSet *types_of_class(Work *work, const Record *record) {
  const PatternContext *context = work->context;
  if (record_derives(record, context->classes.RegClassByHwMode))
    return types_of_choice(work, mode_select_find(context->modes, record));
  return types_of_list(work->store,
                       register_class_of(context->register_classes, record, work->record)->types);
}

static bool is_pointer_class(const PatternContext *context, const Record *record) {
  return context->release->pointer_class_has_type &&
         record_derives(record, context->classes.PointerLikeRegClass);
}

static bool is_placeholder(SymbolName name) {
  return name == NAME_NODE || name == NAME_SRCVALUE || name == NAME_ZERO_REG ||
         name == NAME_UNDEF_TIED_INPUT || name == NAME_ALL_ONES || name == NAME_ALL_ZEROS;
}

static SymbolKind kind_of(const PatternContext *context, const PatternSymbol *symbol) {
  const PatternClasses *classes = &context->classes;
  const struct {
    const Record *base;
    SymbolKind kind;
  } kinds[] = {
      {classes->Instruction, SYMBOL_INSTRUCTION},
      {classes->PatFrags, SYMBOL_FRAGMENT},
      {classes->SDNode, SYMBOL_NODE},
      {classes->Intrinsic, SYMBOL_NODE},
      {classes->SDNodeXForm, SYMBOL_TRANSFORM},
      {classes->ComplexPattern, SYMBOL_COMPLEX},
      {classes->RegisterOperand, SYMBOL_REGISTER_OPERAND},
      {classes->RegisterClass, SYMBOL_REGISTER_CLASS},
      {classes->RegClassByHwMode, SYMBOL_CLASS_BY_MODE},
      {classes->Register, SYMBOL_REGISTER},
      {classes->SubRegIndex, SYMBOL_SUBREGISTER},
      {classes->ValueType, SYMBOL_VALUE_TYPE},
      {classes->CondCode, SYMBOL_CONDITION},
  };
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (record_derives(symbol->record, kinds[i].base))
      return kinds[i].kind;
  if (is_pointer_class(context, symbol->record))
    return SYMBOL_POINTER_CLASS;
  if (is_placeholder(symbol->name))
    return SYMBOL_PLACEHOLDER;
  return record_derives(symbol->record, classes->Operand) ? SYMBOL_OPERAND : SYMBOL_OTHER;
}

static void read_parts(Work *work, PatternSymbol *symbol) {
  const Dag *dag = record_dag(symbol->record, "MIOperandInfo");
  const PatternSymbol **parts = arena_array(work->arena, const PatternSymbol *, dag->count);
  for (uint32_t i = 0; i < dag->count; i++) {
    const Record *part = value_record(dag->items[i].value);
    // An operand may list itself as its only part.
    parts[i] = part == symbol->record ? symbol : part ? symbol_of(work, part) : NULL;
  }
  symbol->parts = parts;
  symbol->part_count = dag->count;
}

static void read_defaults(Work *work, PatternSymbol *symbol) {
  NodeVec trees = tree_parse_arguments(work, record_dag(symbol->record, "DefaultOps"));
  vec_each (PatternNode *, tree, trees) {
    infer_without_names(work, *tree);
    if (tree_first_undecided(*tree))
      explain_ambiguity(work, tree_first_undecided(*tree));
  }
  symbol->defaults = (NodeVec){0};
  vec_each (PatternNode *, tree, trees)
    vec_push(work->arena, &symbol->defaults, tree_keep(work->arena, *tree));
}

// Fills in what the def is as an operand of an instruction, which is apart from its kind: an
// Operand is often an ImmLeaf or a ComplexPattern too.
static void read_as_operand(Work *work, PatternSymbol *symbol) {
  const PatternContext *context = work->context;
  const PatternClasses *classes = &context->classes;
  const Record *record = symbol->record;
  symbol->is_operand = true;
  if (record_derives(record, classes->Operand)) {
    symbol->operand_types = types_of_def(work, record_def(record, "Type"));
    read_parts(work, symbol);
  } else if (is_pointer_class(context, record)) {
    symbol->operand_types = type_store_single(work->store, context->types->iptr);
  } else if (record_derives(record, classes->RegisterOperand)) {
    symbol->operand_types = types_of_class(work, record_def(record, "RegClass"));
  } else if (record_derives(record, classes->RegisterClass) ||
             record_derives(record, classes->RegClassByHwMode)) {
    symbol->operand_types = types_of_class(work, record);
  } else {
    symbol->is_operand = record_derives(record, classes->unknown_class);
  }
  if (record_derives(record, classes->OperandWithDefaultOps))
    read_defaults(work, symbol);
}

// Sets the types of a leaf. Matching it establishes them only if it is not in a register.
static void set_leaf_types(PatternSymbol *symbol, const TypeSet *types, bool is_implied) {
  for (int is_named = 0; is_named < 2; is_named++) {
    symbol->leaf_types[is_named] = types;
    symbol->implied_types[is_named] = is_implied ? types : NULL;
  }
}

static void read_as_leaf(Work *work, PatternSymbol *symbol) {
  const ValueTypes *types = work->context->types;
  const Record *record = symbol->record;
  switch (symbol->kind) {
  case SYMBOL_REGISTER:
    set_leaf_types(symbol, types_of_list(work->store, list_of_register(work, record)), false);
    break;
  case SYMBOL_REGISTER_CLASS:
    // Without a name it stands for its own number, as in COPY_TO_REGCLASS.
    set_leaf_types(symbol, type_store_single(work->store, types->i32), true);
    symbol->leaf_types[true] = symbol->operand_types;
    symbol->implied_types[true] = NULL;
    break;
  case SYMBOL_VALUE_TYPE:
    // Without a name it is a node that spells out a type, as in sext_inreg.
    set_leaf_types(symbol, type_store_single(work->store, types->other), true);
    symbol->leaf_types[true] = types_of_def(work, record);
    symbol->implied_types[true] = NULL;
    break;
  case SYMBOL_CLASS_BY_MODE:
  case SYMBOL_REGISTER_OPERAND:
    set_leaf_types(symbol, symbol->operand_types, false);
    break;
  case SYMBOL_POINTER_CLASS:
  case SYMBOL_OPERAND:
    set_leaf_types(symbol, symbol->operand_types, true);
    break;
  case SYMBOL_SUBREGISTER:
    set_leaf_types(symbol, type_store_single(work->store, types->i32), true);
    break;
  case SYMBOL_CONDITION:
    set_leaf_types(symbol, type_store_single(work->store, types->other), true);
    break;
  default:
    break;
  }
}

static void read_node(Work *work, PatternSymbol *symbol) {
  const SdNode *node = sd_node_read(work->arena, work->context->types, symbol->record);
  const TypeSet **types = arena_array(work->arena, const TypeSet *, node->rule_count);
  for (uint32_t i = 0; i < node->rule_count; i++) {
    if (node->rules[i].type)
      types[i] = type_store_by_mode(work->store, node->rules[i].type);
    else if (node->rules[i].kind == RULE_IS_POINTER)
      types[i] = work->context->pointer;
  }
  symbol->node = node;
  symbol->rule_types = types;
  symbol->properties = node->properties;
  symbol->result_count = node->result_count;
}

static void read_intrinsic(Work *work, PatternSymbol *symbol) {
  Intrinsic *intrinsic = intrinsic_read(work->arena, work->context->target, symbol->record);
  const char *name = "intrinsic_wo_chain";
  if (!intrinsic->result_count)
    name = "intrinsic_void";
  else if (intrinsic->reads_memory || intrinsic->writes_memory || intrinsic->has_side_effects)
    name = "intrinsic_w_chain";
  const Record *def = records_def(work->context->target->records, name);
  if (!record_derives(def, work->context->classes.SDNode))
    work_fatal(work, "the intrinsic '%s' needs the SDNode '%s'", symbol->record->name, name);
  const PatternSymbol *carrier = symbol_of(work, def);

  uint32_t count = intrinsic->result_count + intrinsic->parameter_count;
  const TypeSet **types = arena_array(work->arena, const TypeSet *, count);
  for (uint32_t i = 0; i < count; i++)
    types[i] = type_store_single(work->store, intrinsic->types[i]);
  symbol->record = def;
  symbol->text = carrier->text;
  symbol->name = NAME_INTRINSIC;
  symbol->node = carrier->node;
  symbol->intrinsic = intrinsic;
  symbol->rule_types = types;
  symbol->properties =
      (intrinsic->properties & ~(uint32_t)SDNP_HAS_CHAIN) | (carrier->properties & SDNP_HAS_CHAIN);
  symbol->result_count = intrinsic->result_count;
}

static uint32_t complex_properties(const Release *release, const Record *record) {
  uint32_t allowed = SDNP_HAS_CHAIN | SDNP_OPT_IN_GLUE | SDNP_MAY_STORE | SDNP_MAY_LOAD |
                     SDNP_SIDE_EFFECT | SDNP_MEM_OPERAND | SDNP_VARIADIC;
  if (release->wants_root_is_property)
    return node_properties_read(record, allowed | SDNP_WANT_ROOT | SDNP_WANT_PARENT);
  return node_properties_read(record, allowed) |
         (record_bool(record, "WantsRoot") ? SDNP_WANT_ROOT : 0) |
         (record_bool(record, "WantsParent") ? SDNP_WANT_PARENT : 0);
}

static void read_complex(Work *work, PatternSymbol *symbol) {
  const Record *record = symbol->record;
  RecordList root_defs = record_defs(record, "RootNodes");
  const PatternSymbol **roots = arena_array(work->arena, const PatternSymbol *, root_defs.count);
  for (uint32_t i = 0; i < root_defs.count; i++) {
    roots[i] = symbol_of(work, root_defs.items[i]);
    if (roots[i]->kind != SYMBOL_NODE)
      work_fatal(work, "the root '%s' is not an SDNode", root_defs.items[i]->name);
  }
  int64_t operands = record_int(record, "NumOperands");
  if (operands < 0 || operands > CHILD_LIMIT)
    work_fatal(work, "'%s' cannot have %lld operands", record->name, (long long)operands);
  int64_t complexity = record_int(record, "Complexity");

  ComplexPattern *complex = arena_new(work->arena, ComplexPattern);
  *complex =
      (ComplexPattern){.record = record,
                       .function = record_text(record, "SelectFunc"),
                       .roots = roots,
                       .root_count = root_defs.count,
                       .operand_count = (uint32_t)operands,
                       .complexity = (uint32_t)(complexity == -1 ? operands * 3 : complexity),
                       .properties = complex_properties(work->context->release, record)};
  symbol->complex = complex;
  set_leaf_types(symbol, types_of_def(work, record_def(record, "Ty")), false);
}

static Mvt implicit_type(Work *work, const Instruction *instruction) {
  if (instruction->implicit_defs.count) {
    ModeTypesVec list = list_of_register(work, instruction->implicit_defs.items[0]);
    if (list.count == 1 && mode_types_is_simple(list.items[0]))
      return list.items[0]->items[0].type;
  }
  return work->context->types->other;
}

static void read_instruction(Work *work, PatternSymbol *symbol) {
  const PatternContext *context = work->context;
  const Instruction *instruction =
      instruction_of(context->instructions, symbol->record, symbol->record);
  const Operands *listed = instruction->operands;
  const PatternSymbol **operands = arena_array(work->arena, const PatternSymbol *, listed->count);
  symbol->result_count = 0;
  for (uint32_t i = 0; i < listed->count; i++) {
    operands[i] = symbol_of(work, listed->items[i].record);
    symbol->result_count += i < listed->def_count && !operands[i]->defaults.count;
  }

  const List *pattern = pattern_of_instruction(context, symbol->record);
  InstructionForm *form = arena_new(work->arena, InstructionForm);
  form->instruction = instruction;
  form->name_space = instruction->name_space;
  form->operands = operands;
  form->result_count =
      pattern ? MIN(pattern_count_outputs(work, pattern), listed->count) : listed->def_count;
  form->first_optional = listed->count;
  while (form->first_optional > form->result_count &&
         operands[form->first_optional - 1]->defaults.count)
    form->first_optional--;
  form->implicit_type = implicit_type(work, instruction);
  int64_t captures = 0;
  value_int(record_find(symbol->record, "supportsDeactivationSymbol"), &captures);
  form->captures_symbol = captures;
  form->code_size = (uint32_t)record_int(symbol->record, "CodeSize");
  symbol->result_count += form->implicit_type != context->types->other;
  symbol->form = form;
}

static void read_symbol(Work *work) {
  const PatternContext *context = work->context;
  PatternSymbol *symbol = work->subject;
  *symbol = (PatternSymbol){
      .record = work->record, .result_count = 1, .text = short_text(work->record->name)};
  const MapEntry *special = map_find(&context->special_names, map_key(work->record));
  symbol->name = special ? (SymbolName)special->value.number : NAME_ORDINARY;
  symbol->kind = kind_of(context, symbol);
  if (symbol->kind == SYMBOL_INSTRUCTION) {
    read_instruction(work, symbol);
    return;
  }
  read_as_operand(work, symbol);
  if (symbol->kind == SYMBOL_FRAGMENT)
    symbol->fragment = fragment_read(work);
  else if (symbol->kind == SYMBOL_NODE && record_derives(work->record, context->classes.Intrinsic))
    read_intrinsic(work, symbol);
  else if (symbol->kind == SYMBOL_NODE)
    read_node(work, symbol);
  else if (symbol->kind == SYMBOL_COMPLEX)
    read_complex(work, symbol);
  else if (symbol->kind == SYMBOL_TRANSFORM)
    symbol->code = record_text(work->record, "XFormFunction");
  else if (symbol->name == NAME_SET || symbol->name == NAME_IMPLICIT)
    symbol->result_count = 0;
  else
    read_as_leaf(work, symbol);
}

static void run_read_symbol(void *data) {
  Work *work = data;
  work_run(work, read_symbol, arena_new(work->arena, PatternSymbol));
}

static void check_for_cycle(const Work *work, const Record *record) {
  for (const Pending *pending = work->pending; pending; pending = pending->outer) {
    if (pending->record != record)
      continue;
    record_error(record, "'%s' is defined in terms of itself", record->name);
    for (const Pending *link = work->pending; link != pending; link = link->outer)
      record_note(link->record, "the cycle goes through '%s'", link->record->name);
    diag_stop();
  }
  if (work->pending && work->pending->depth == NESTING_LIMIT)
    record_fatal(record, "fragments and operands are nested more than %d deep", NESTING_LIMIT);
}

const PatternSymbol *symbol_make(Work *work, const Record *record) {
  PatternContext *context = work->context;
  uint64_t key = (uint64_t)record->id + 1;
  if (shared_map_find(&context->symbols, key) == &context->broken)
    diag_stop();
  check_for_cycle(work, record);

  Pending pending = {record, work->pending, work->pending ? work->pending->depth + 1 : 1};
  Work own = work_for(context, work->arena, work->scratch, record);
  own.pending = &pending;
  DiagList reports = {0};
  if (diag_run(&reports, run_read_symbol, &own))
    return shared_map_add(&context->symbols, key, own.subject);

  // Only the first to find the error reports it.
  bool is_first = reports.first && !shared_map_find(&context->symbols, key);
  shared_map_add(&context->symbols, key, &context->broken);
  if (is_first) {
    diag_adopt(&reports);
    if (work->record != record && (!work->pending || pattern_is_stock(context, record)))
      record_note(work->record, "'%s' is used here", record->name);
  }
  diag_discard(&reports);
  diag_stop();
}
