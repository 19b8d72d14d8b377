// What the defs of a description mean to GlobalISel. Each is looked up in the records once.
#include "importer.h"

#include "ctblgen/support/text.h"

static const struct {
  const char *name;
  Role role;
} roles[] = {
    {"bb", ROLE_BLOCK},
    {"imm", ROLE_IMMEDIATE},
    {"fpimm", ROLE_FLOAT_IMMEDIATE},
    {"timm", ROLE_TARGET_IMMEDIATE},
    {"tframeindex", ROLE_TARGET_FRAME_INDEX},
    {"G_CONSTANT", ROLE_CONSTANT},
    {"G_FCONSTANT", ROLE_CONSTANT},
    {"G_FRAME_INDEX", ROLE_FRAME_INDEX},
    {"G_ICMP", ROLE_INTEGER_COMPARE},
    {"G_FCMP", ROLE_FLOAT_COMPARE},
    {"G_INTRINSIC", ROLE_INTRINSIC},
    {"G_INTRINSIC_W_SIDE_EFFECTS", ROLE_INTRINSIC},
    {"G_INTRINSIC_CONVERGENT", ROLE_INTRINSIC},
    {"G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS", ROLE_INTRINSIC},
    {"COPY_TO_REGCLASS", ROLE_COPY_TO_REGCLASS},
    {"EXTRACT_SUBREG", ROLE_EXTRACT_SUBREG},
    {"INSERT_SUBREG", ROLE_INSERT_SUBREG},
    {"SUBREG_TO_REG", ROLE_SUBREG_TO_REG},
    {"REG_SEQUENCE", ROLE_REG_SEQUENCE},
};

static Role role_of(const Record *def) {
  for (size_t i = 0; i < COUNT_OF(roles); i++)
    if (*def->name == *roles[i].name && text_equal(def->name, roles[i].name))
      return roles[i].role;
  return ROLE_NONE;
}

static IndexVec typed_operand_flags(Arena *arena, const Dag *operands) {
  IndexVec flags = {0};
  vec_each (const DagArg, operand, *operands) {
    const Record *def = value_record(operand->value);
    bool is_typed = record_is(def, "TypedOperand");
    vec_push(arena, &flags,
             (is_typed && record_bool(def, "IsPointer") ? TYPED_POINTER : 0) |
                 (is_typed && record_bool(def, "IsImmediate") ? TYPED_IMMEDIATE : 0));
  }
  return flags;
}

static const Generic *read_generic(const Import *import, const Record *def, const Record *user) {
  if (!def)
    return NULL;
  const Instruction *instruction = instruction_of(import->importer->instructions, def, user);
  Generic generic = {instruction, role_of(def),
                     typed_operand_flags(import->arena, instruction->operands->outs),
                     typed_operand_flags(import->arena, instruction->operands->ins)};
  return arena_copy(import->arena, &generic, sizeof generic);
}

static const NodeEquivalent *read_node_equivalent(const Import *import, const Record *def) {
  NodeEquivalent node = {
      .plain = read_generic(import, record_def(def, "I"), def),
      .if_float = read_generic(import, record_optional_def(def, "IfFloatingPoint"), def),
      .if_convergent = read_generic(import, record_optional_def(def, "IfConvergent"), def),
      .if_sign_extends = read_generic(import, record_optional_def(def, "IfSignExtend"), def),
      .if_zero_extends = read_generic(import, record_optional_def(def, "IfZeroExtend"), def),
      .must_not_be_atomic = record_bool(def, "CheckMMOIsNonAtomic"),
      .must_be_atomic = record_bool(def, "CheckMMOIsAtomic")};
  return arena_copy(import->arena, &node, sizeof node);
}

static const uint32_t *parameter_flags(Arena *arena, const Intrinsic *intrinsic) {
  uint32_t *flags = arena_array(arena, uint32_t, intrinsic->parameter_count);
  for (uint32_t i = 0; i < intrinsic->parameter_count; i++)
    flags[i] = (intrinsic_parameter_is_pointer(intrinsic, i) ? TYPED_POINTER : 0) |
               (intrinsic_parameter_is_immediate(intrinsic, i) ? TYPED_IMMEDIATE : 0);
  return flags;
}

static void read_class(const Import *import, const Record *def, Meaning *meaning) {
  const Record *rc = operand_unwrap(def);
  const ModeSelect *by_mode = mode_select_find(target_modes(import->importer->target), rc);
  meaning->is_class_by_mode = by_mode != NULL;
  if (by_mode)
    rc = by_mode->count ? by_mode->written[0].object : NULL;
  meaning->rc = rc ? register_class_of(import->importer->classes, rc, def) : NULL;
  meaning->zero_register = value_record(record_find(def, "GIZeroRegister"));
}

static void read_result_names(const Import *import, const Operands *operands, Meaning *meaning) {
  meaning->result_names = arena_array(import->arena, const char *, operands->def_count);
  for (uint32_t i = 0; i < operands->def_count; i++)
    meaning->result_names[i] = gi_text(
        import->importer->steps, text_format(import->scratch, "DstI[%s]", operands->items[i].name));
}

// A default operand may be any def in older releases, and is then written as a register.
static const char *register_name(const Import *import, const Record *def) {
  if (is_zero_register(def))
    return text_format(import->arena, "%s::NoRegister",
                       import->importer->classes->registers->name_space);
  const char *name_space = value_text(record_find(def, "Namespace"));
  return text_format(import->arena, "%s::%s", name_space ? name_space : "", def->name);
}

// COPY_TO_REGCLASS and the pseudos for subregisters all have one result and two or more children.
static bool may_be_register_pseudo(const Instruction *instruction) {
  const Operands *operands = instruction->operands;
  return instruction->is_generic && operands->def_count == 1 &&
         (operands->count > 2 || operands->is_variadic);
}

static void read_meaning(const Import *import, const PatternSymbol *symbol, Meaning *meaning) {
  const Importer *importer = import->importer;
  const Record *def = symbol->record;
  const MapEntry *entry = map_find(&importer->equivalents, map_key(def));
  const Record *equivalent = entry ? entry->value.constant : NULL;
  if (symbol->kind != SYMBOL_INSTRUCTION || may_be_register_pseudo(symbol->form->instruction))
    meaning->role = role_of(def);
  switch (symbol->kind) {
  case SYMBOL_NODE:
    meaning->node = equivalent ? read_node_equivalent(import, equivalent) : NULL;
    if (symbol->intrinsic)
      meaning->parameters = parameter_flags(import->arena, symbol->intrinsic);
    if (importer->release->gi_blocks_go_by_class &&
        text_equal(symbol->node->class_name, "BasicBlockSDNode"))
      meaning->role = ROLE_BLOCK;
    return;
  case SYMBOL_INSTRUCTION:
    read_result_names(import, symbol->form->instruction->operands, meaning);
    return;
  case SYMBOL_TRANSFORM:
    meaning->renders_operand = role_of(record_def(def, "Opcode")) == ROLE_TARGET_IMMEDIATE;
    meaning->equivalent = equivalent;
    meaning->lacks_function = equivalent && !value_text(record_find(equivalent, "RendererFn"));
    return;
  case SYMBOL_COMPLEX:
    meaning->equivalent = equivalent;
    break;
  case SYMBOL_REGISTER_CLASS:
  case SYMBOL_CLASS_BY_MODE:
  case SYMBOL_REGISTER_OPERAND:
    read_class(import, def, meaning);
    break;
  case SYMBOL_SUBREGISTER:
    meaning->subregister = subreg_index_number(importer->target, def);
    meaning->qualified_name = record_qualified_name(import->arena, def);
    return;
  default:
    break;
  }
  meaning->qualified_name = register_name(import, def);
}

const Meaning *meaning_make(const Import *import, const PatternSymbol *symbol) {
  Meaning *meaning = arena_new(import->arena, Meaning);
  if (symbol->record)
    read_meaning(import, symbol, meaning);
  return shared_map_add(&import->importer->meanings, map_key(symbol), meaning);
}

const FragmentCode *fragment_code(const Importer *importer, const Fragment *fragment) {
  const MapEntry *entry = map_find(&importer->fragment_codes, map_key(fragment->record));
  return entry ? entry->value.constant : NULL;
}

const char *fragment_code_for(const Release *release, const Record *def, GiSubject subject) {
  if (subject == GI_SUBJECT_INSN)
    return record_text(def, "GISelPredicateCode");
  if (subject == GI_SUBJECT_OPERAND) {
    const char *code = record_optional_text(def, "GISelLeafPredicateCode");
    return code && release->gi_has_leaf_predicates ? code : "";
  }
  const char *code = record_text(def, "ImmediateCode");
  if (!*code)
    return code;
  bool is_float = record_optional_bool(def, "IsAPFloat") == 1,
       is_wide = record_bool(def, "IsAPInt");
  bool applies = subject == GI_SUBJECT_APFLOAT ? is_float
                 : subject == GI_SUBJECT_APINT ? is_wide
                                               : !is_float && !is_wide;
  return applies ? code : "";
}

// The enumerator is that of the first of these for which the fragment has code.
static const GiSubject preferred_subjects[] = {
    GI_SUBJECT_INSN, GI_SUBJECT_OPERAND, GI_SUBJECT_APINT, GI_SUBJECT_APFLOAT, GI_SUBJECT_I64};

static void read_fragment_code(Importer *importer, Arena *arena, const Record *def) {
  const Release *release = importer->release;
  for (size_t i = 0; i < COUNT_OF(preferred_subjects); i++) {
    GiSubject subject = preferred_subjects[i];
    if (!*fragment_code_for(release, def, subject))
      continue;
    FragmentCode code = {
        text_format(arena, "GICXXPred_%s_Predicate_%s", gi_subject_tag(subject), def->name),
        subject == GI_SUBJECT_INSN, *fragment_code_for(release, def, GI_SUBJECT_OPERAND) != 0};
    map_insert(arena, &importer->fragment_codes, map_key(def), NULL)->value.constant =
        arena_copy(arena, &code, sizeof code);
    return;
  }
}

// Of two equivalents for one def, that with the later name counts.
static void add_equivalents(Importer *importer, Arena *arena, const char *class_name,
                            const char *field) {
  RecordList defs = records_derived(importer->target->records, class_name);
  vec_each (const Record *const, def, defs)
    map_insert(arena, &importer->equivalents, map_key(record_def(*def, field)), NULL)
        ->value.constant = *def;
}

static const Instruction *generic_named(const Importer *importer, const char *name) {
  return instruction_of(importer->instructions, records_def(importer->target->records, name),
                        target_record(importer->target));
}

Importer *importer_create(Target *target, Arena *arena) {
  const Records *records = target->records;
  Importer *importer = arena_new(arena, Importer);
  importer->target = target;
  importer->release = target->release;
  importer->patterns = target_patterns(target);
  importer->types = target_value_types(target);
  importer->instructions = target_instructions(target);
  importer->classes = target_declared_classes(target);
  importer->steps = gi_steps_create(arena, target->release);
  shared_map_init(&importer->meanings, arena);
  shared_map_init(&importer->answers, arena);
  importer->constant = generic_named(importer, "G_CONSTANT");
  importer->build_vector = generic_named(importer, "G_BUILD_VECTOR");
  importer->build_vector_trunc = generic_named(importer, "G_BUILD_VECTOR_TRUNC")->record;
  importer->copy = generic_named(importer, "COPY");
  importer->implicit_def = generic_named(importer, "IMPLICIT_DEF");
  importer->flags_class = records_class(records, "GISelFlags");
  importer->bfloat = value_type_of(importer->types, records_def(records, "bf16"));

  add_equivalents(importer, arena, "GINodeEquiv", "Node");
  add_equivalents(importer, arena, "GIComplexPatternEquiv", "SelDAGEquivalent");
  add_equivalents(importer, arena, "GISDNodeXFormEquiv", "SelDAGEquivalent");
  RecordList fragments = records_derived(records, "PatFrags");
  vec_each (const Record *const, def, fragments)
    read_fragment_code(importer, arena, *def);
  return importer;
}
