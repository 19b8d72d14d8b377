// The source of a pattern as the checks of a rule. An operator is a generic instruction, whose
// operands are its results and then its children. An operator among the children is the instruction
// that defines that operand:
//
//   (add GPR:$a, (shl GPR:$b, 2))     MIs[0] G_ADD: s32;  s32 in GPR's bank;  s32, which records
//                                     MIs[1] G_SHL: s32;  s32 in GPR's bank;  s32, the constant 2
#include "importer.h"

static bool match_instruction(Import *import, GiInsn *insn, const PatternNode *node);

// Takes GIIgnoreCopies from a pattern or a fragment that sets it.
static void take_flags(Import *import, const Record *def) {
  if (!record_derives(def, import->importer->flags_class))
    return;
  int ignores_copies = record_optional_bool(def, "GIIgnoreCopies");
  if (ignores_copies >= 0)
    import->draft->ignores_copies = ignores_copies;
}

static uint32_t flags_at(IndexVec flags, uint32_t index) {
  return index < flags.count ? flags.items[index] : 0;
}

static GiOperand *add_operand(GiInsn *insn, const char *name) {
  return gi_operand(insn, insn->operand_count, name);
}

// SelectionDAG has integers where GlobalISel has pointers, so the opcode says which is meant.
static bool check_type(Import *import, GiOperand *operand, const PatternNode *node, uint32_t result,
                       bool is_pointer) {
  const ValueTypes *types = import->importer->types;
  Mvt type = import_type(import, node, result);
  if (is_pointer && type != MVT_INVALID && (type == types->iptr || type == types->cptr)) {
    gi_check(operand, (GiStep){GI_CHECK_POINTER, .value = 0});
    return true;
  }
  GiType low_level = import_low_level_type(import, type);
  if (!low_level)
    return false;
  if (is_pointer) {
    gi_check(operand, (GiStep){GI_CHECK_POINTER, .value = gi_type_bits(low_level)});
    return true;
  }
  if (node->types[result]->is_pointer)
    low_level = gi_pointer_type(node->types[result]->address_space, gi_type_bits(low_level));
  gi_check(operand, (GiStep){GI_CHECK_TYPE, .type = low_level});
  return true;
}

static bool match_complex(Import *import, GiOperand *operand, const PatternNode *node) {
  const Record *matcher = meaning_of(import, node->symbol)->equivalent;
  if (!matcher)
    return skip_node(import, SKIP_COMPLEX, node);
  gi_check(operand,
           (GiStep){GI_CHECK_COMPLEX, .index = import->renderer_count++, .record = matcher});
  for (uint16_t i = 0; i < node->child_count; i++) {
    const char *name = node->children[i]->name;
    vec_each (const ComplexPart, part, import->parts)
      if (part->name == name && part->whole->name != operand->name)
        return skip(import, SKIP_SHARED_PART, name);
    if (name)
      vec_push(import->scratch, &import->parts, (ComplexPart){name, operand, i});
  }
  return true;
}

// immAllOnesV and immAllZerosV are a G_BUILD_VECTOR of any length.
static bool match_splat(Import *import, GiOperand *operand, const PatternNode *leaf) {
  GiInsn *insn = gi_nested(operand, leaf->name);
  insn->has_more_operands = true;
  gi_check_insn(insn,
                (GiStep){GI_CHECK_EITHER_OPCODE, .instruction = import->importer->build_vector,
                         .record = import->importer->build_vector_trunc});
  gi_check_insn(insn, (GiStep){.kind = leaf->symbol->name == NAME_ALL_ONES ? GI_CHECK_ALL_ONES
                                                                           : GI_CHECK_ALL_ZEROS});
  return check_type(import, add_operand(insn, NULL), leaf, 0, false);
}

static bool match_leaf_predicates(Import *import, GiOperand *operand, const NodeMarks *marks) {
  for (const PredicateCall *call = marks->calls; call < marks->calls + marks->call_count; call++) {
    const FragmentCode *code = fragment_code(import->importer, call->fragment);
    if (!code || !code->tests_leaf)
      return skip(import, SKIP_LEAF_PREDICATE, call->fragment->record->name);
    gi_check(operand, (GiStep){GI_CHECK_LEAF_PREDICATE, .name = code->enumerator});
  }
  return true;
}

static bool match_bank(Import *import, GiOperand *operand, const PatternNode *leaf) {
  bool is_register = leaf->symbol->kind == SYMBOL_REGISTER;
  const RegisterClass *rc =
      is_register ? class_of_register(import, leaf) : meaning_of(import, leaf->symbol)->rc;
  if (!rc)
    return skip_node(import, is_register ? SKIP_REGISTER : SKIP_CLASS, leaf);
  gi_check(operand, class_step(GI_CHECK_BANK, rc));
  return true;
}

static bool match_leaf(Import *import, GiOperand *operand, const PatternNode *leaf,
                       bool is_immediate) {
  if (leaf->marks->call_count)
    return match_leaf_predicates(import, operand, leaf->marks);
  switch (leaf->symbol->kind) {
  case SYMBOL_INTEGER:
    gi_check(operand,
             (GiStep){is_immediate ? GI_CHECK_LITERAL : GI_CHECK_CONSTANT, .value = leaf->number});
    return true;
  case SYMBOL_REGISTER:
  case SYMBOL_REGISTER_CLASS:
  case SYMBOL_CLASS_BY_MODE:
  case SYMBOL_REGISTER_OPERAND:
    return match_bank(import, operand, leaf);
  case SYMBOL_VALUE_TYPE:
    return true;
  case SYMBOL_COMPLEX:
    return match_complex(import, operand, leaf);
  default:
    if (leaf->symbol->name == NAME_ALL_ONES || leaf->symbol->name == NAME_ALL_ZEROS)
      return match_splat(import, operand, leaf);
    return leaf->symbol->name == NAME_SRCVALUE || skip_node(import, SKIP_SOURCE_LEAF, leaf);
  }
}

// Matches a child that is in the instruction itself rather than in a register, if it is one.
static bool matches_in_place(Import *import, GiOperand *operand, const PatternNode *child) {
  const Importer *importer = import->importer;
  if (child->is_leaf) {
    if (child->symbol->kind != SYMBOL_VALUE_TYPE || child->name ||
        !importer->release->gi_types_match_as_sizes)
      return false;
    const ValueType *type =
        &importer->types->items[value_type_of(importer->types, child->symbol->record)];
    gi_check(operand,
             (GiStep){GI_CHECK_LITERAL, .value = importer->types->items[type->scalar].size});
    return true;
  }
  Role role = meaning_of(import, child->symbol)->role;
  if (role == ROLE_BLOCK)
    gi_check(operand, (GiStep){.kind = GI_CHECK_IS_BLOCK});
  if (role != ROLE_TARGET_IMMEDIATE)
    return role == ROLE_BLOCK;
  gi_check(operand, (GiStep){.kind = GI_CHECK_IS_IMMEDIATE});
  for (uint32_t i = 0; i < child->marks->call_count; i++) {
    const Fragment *fragment = child->marks->calls[i].fragment;
    if (fragment->is_immediate)
      gi_check(operand, (GiStep){GI_CHECK_OPERAND_PREDICATE,
                                 .name = fragment_code(importer, fragment)->enumerator});
  }
  return true;
}

// Stores an operand where the predicate that calls it `name` will look for it.
static void record_for_predicate(Import *import, GiOperand *operand, const ScopedName *name) {
  uint32_t place = 0;
  vec_each (const PredicateCall, reader, import->readers)
    for (uint32_t i = 0; reader->scope == name->scope && i < reader->fragment->parameters.count;
         i++)
      if (reader->fragment->parameters.items[i] == name->name)
        place = i;
  gi_check(operand,
           (GiStep){GI_RECORD_OPERAND, .index = place, .value = name->scope, .name = name->name});
  import->awaited_operands--;
}

// `(addr $base, $offset)` is called "addr:base:offset", so that a second one is the same operand.
static const char *operand_name(const Import *import, const PatternNode *child) {
  if (child->is_leaf || !node_complex(child))
    return child->name;
  Out name = {.arena = import->scratch};
  out_text(&name, child->symbol->record->name);
  for (uint32_t i = 0; i < child->child_count; i++) {
    out_char(&name, ':');
    if (child->children[i]->name)
      out_text(&name, child->children[i]->name);
  }
  return gi_text(import->importer->steps, out_string(&name));
}

// `flags` are TypedOperandFlags.
static bool match_child(Import *import, GiInsn *insn, const PatternNode *child, uint32_t flags) {
  GiOperand *operand = add_operand(insn, operand_name(import, child));
  operand->renderer = import->renderer_count;
  if (!child->name && child->symbol->kind == SYMBOL_REGISTER)
    vec_push(import->scratch, &import->registers, (RegisterInput){child->symbol, operand});
  if (operand->is_repeat)
    return true;
  if (child->type_count != 1)
    return skip_node(import, SKIP_SEVERAL_RESULTS, child);
  if (matches_in_place(import, operand, child))
    return true;
  if (!(flags & TYPED_IMMEDIATE) && child->symbol->kind == SYMBOL_CONDITION)
    return skip_node(import, SKIP_COMPARISON, child);
  if (!(flags & TYPED_IMMEDIATE) && !check_type(import, operand, child, 0, flags & TYPED_POINTER))
    return false;
  if (import->awaited_operands && child->marks->name_count)
    record_for_predicate(import, operand, &child->marks->names[0]);
  if (child->is_leaf)
    return match_leaf(import, operand, child, flags & TYPED_IMMEDIATE);
  if (node_complex(child))
    return match_complex(import, operand, child);
  return match_instruction(import, gi_nested(operand, child->name), child);
}

// The condition of a setcc is its last child, but the first operand of G_ICMP and G_FCMP. Takes it
// off `child_count` if it has a predicate.
static bool match_condition(Import *import, GiInsn *insn, const PatternNode *node, bool is_float,
                            uint32_t *child_count) {
  const PatternNode *last = node->children[node->child_count - 1];
  if (!last->is_leaf)
    return true;
  if (last->symbol->kind != SYMBOL_CONDITION)
    return skip_node(import, SKIP_CONDITION, last);
  GiOperand *operand = add_operand(insn, last->name);
  const char *predicate =
      record_text(last->symbol->record, is_float ? "FCmpPredicate" : "ICmpPredicate");
  if (*predicate) {
    gi_check(operand, (GiStep){GI_CHECK_COMPARISON, .name = predicate});
    --*child_count;
  }
  return true;
}

static bool match_intrinsic(Import *import, GiInsn *insn, const PatternNode *node,
                            const Generic *generic) {
  const Intrinsic *intrinsic = node->symbol->intrinsic;
  if (!intrinsic)
    return skip_node(import, SKIP_NOT_INTRINSIC, node);
  gi_check(add_operand(insn, node->children[0]->name),
           (GiStep){GI_CHECK_INTRINSIC, .name = intrinsic->record->name + strlen("int_")});
  const uint32_t *parameters = meaning_of(import, node->symbol)->parameters;
  for (uint32_t i = 1; i < node->child_count; i++)
    if (!match_child(import, insn, node->children[i],
                     flags_at(generic->ins, i) | parameters[i - 1]))
      return false;
  return true;
}

static bool match_children(Import *import, GiInsn *insn, const PatternNode *node,
                           const Generic *generic) {
  const Release *release = import->importer->release;
  Role role = generic->role;
  if (role == ROLE_INTRINSIC)
    return match_intrinsic(import, insn, node, generic);
  if (role == ROLE_CONSTANT || (role == ROLE_FRAME_INDEX && release->gi_frame_index_has_operand)) {
    // The value, which the node does not show.
    bool is_named = role == ROLE_FRAME_INDEX && release->gi_frame_index_operand_is_named;
    add_operand(insn, is_named ? node->name : NULL);
    return true;
  }
  uint32_t count = node->child_count;
  if ((role == ROLE_INTEGER_COMPARE || role == ROLE_FLOAT_COMPARE) && count &&
      !match_condition(import, insn, node, role == ROLE_FLOAT_COMPARE, &count))
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (!match_child(import, insn, node->children[i], flags_at(generic->ins, i)))
      return false;
  return true;
}

static const Generic *choose_opcode(const Import *import, const PatternNode *node,
                                    const NodeEquivalent *equivalent) {
  if (equivalent->if_float && node->child_count &&
      import->importer->types->items[import_type(import, node->children[0], 0)].is_float)
    return equivalent->if_float;
  const Intrinsic *intrinsic = node->symbol->intrinsic;
  if (equivalent->if_convergent && intrinsic && intrinsic->traits->flags & INTRINSIC_CONVERGENT)
    return equivalent->if_convergent;
  for (uint32_t i = 0; i < node->marks->call_count; i++) {
    const FragmentPredicate *predicate = &node->marks->calls[i].fragment->predicate;
    uint32_t tests = predicate->accesses & (ACCESS_LOAD | ACCESS_ATOMIC) ? predicate->tests : 0;
    if (equivalent->if_sign_extends && tests & TEST_SIGN_EXTENDS)
      return equivalent->if_sign_extends;
    if (equivalent->if_zero_extends && tests & TEST_ZERO_EXTENDS)
      return equivalent->if_zero_extends;
  }
  return equivalent->plain;
}

// G_LOAD and G_STORE stand for the atomic nodes too.
static void check_atomicity(GiInsn *insn, const NodeEquivalent *equivalent) {
  if (equivalent->must_not_be_atomic)
    gi_check_insn(insn, (GiStep){GI_CHECK_ORDERING, .name = "NotAtomic"});
  else if (equivalent->must_be_atomic)
    gi_check_insn(insn, (GiStep){GI_CHECK_ORDERING_AT_LEAST, .name = "Unordered"});
}

static bool match_instruction(Import *import, GiInsn *insn, const PatternNode *node) {
  const NodeEquivalent *equivalent = meaning_of(import, node->symbol)->node;
  if (!equivalent)
    return skip_node(import, SKIP_NODE, node);
  bool ignored_copies = import->draft->ignores_copies;
  if (node->marks->gisel_flags)
    take_flags(import, node->marks->gisel_flags);
  const Generic *generic = choose_opcode(import, node, equivalent);
  gi_check_insn(insn, (GiStep){GI_CHECK_OPCODE, .instruction = generic->instruction});
  for (uint32_t i = 0; i < node->type_count; i++)
    if (!check_type(import, add_operand(insn, NULL), node, i,
                    flags_at(generic->outs, i) & TYPED_POINTER))
      return false;
  bool is_atomicity_first = import->importer->release->gi_checks_atomicity_first;
  if (is_atomicity_first)
    check_atomicity(insn, equivalent);
  if (!import_predicates(import, insn, node, equivalent))
    return false;
  if (!is_atomicity_first)
    check_atomicity(insn, equivalent);
  bool is_matched = match_children(import, insn, node, generic);
  import->draft->ignores_copies = ignored_copies;
  return is_matched;
}

bool import_source(Import *import) {
  const PatternNode *root = import->pattern->source;
  GiInsn *insn = gi_root(import->draft, root->name);
  take_flags(import, import->pattern->origin->record);
  if (!root->is_leaf)
    return match_instruction(import, insn, root);
  if (root->symbol->kind != SYMBOL_INTEGER)
    return skip_node(import, SKIP_ROOT_LEAF, root);
  gi_check_insn(insn, (GiStep){GI_CHECK_OPCODE, .instruction = import->importer->constant});
  if (!check_type(import, add_operand(insn, NULL), root, 0, false) ||
      !import_predicates(import, insn, root, NULL))
    return false;
  gi_check(add_operand(insn, root->name), (GiStep){GI_CHECK_LITERAL, .value = root->number});
  return true;
}
