// The register classes of a result. An ordinary instruction declares those of its operands, but the
// pseudos that move parts of registers do not, so theirs are inferred. In
//
//   (INSERT_SUBREG (IMPLICIT_DEF), GPR32:$a, sub_32)
//
// the part is a GPR32, and the whole is the largest class of its type whose registers have sub_32.
#include "importer.h"

#include "ctblgen/target/class_projections.h"

// What the searches below need. Most patterns do without, so it is built on first use.
typedef struct Fits {
  const ClassHierarchy *hierarchy;
  uint32_t index_limit;
  const uint16_t *wholes, *parts; // See `subregister_class_table`.
} Fits;

static void *build_fits(void *target, Arena *arena) {
  const ClassProjections *projections = target_class_projections(target);
  uint16_t *wholes = arena_array(arena, uint16_t,
                                 (size_t)projections->hierarchy->count * projections->index_limit);
  Fits fits = {projections->hierarchy, projections->index_limit, wholes,
               subregister_class_table(arena, projections, wholes)};
  return arena_copy(arena, &fits, sizeof fits);
}

typedef enum Question { ASK_SPLIT = 1, ASK_REGISTER, ASK_WHOLE } Question;

typedef ClassPair Search(Target *target, uint32_t subject, uint32_t detail);

// Runs a search once for each subject and detail.
static ClassPair ask(const Import *import, Question question, Search *search, uint32_t subject,
                     uint32_t detail) {
  SharedMap *answers = &import->importer->answers;
  uint64_t key = (uint64_t)subject << 32 | (uint64_t)detail << 2 | question;
  const ClassPair *answer = shared_map_find(answers, key);
  if (answer)
    return *answer;
  ClassPair found = search(import->importer->target, subject, detail);
  shared_map_add(answers, key, arena_copy(import->arena, &found, sizeof found));
  return found;
}

static ClassPair search_split(Target *target, uint32_t class_id, uint32_t index) {
  static const char key;
  const Fits *fits = pool_once(target->pool, &key, build_fits, target);
  size_t at = (size_t)fits->hierarchy->numbers[class_id] * fits->index_limit + index;
  if (!fits->parts[at])
    return (ClassPair){0};
  return (ClassPair){fits->hierarchy->items[fits->wholes[at] - 1],
                     fits->hierarchy->items[fits->parts[at] - 1]};
}

ClassPair classes_split(const Import *import, const RegisterClass *rc, uint32_t index) {
  return ask(import, ASK_SPLIT, search_split, rc->id, index);
}

// Whether a class lists a type: in some mode, or else as the same in all.
static bool holds_type(const RegisterClass *rc, uint32_t type, bool in_some_mode) {
  vec_each (const ModeTypes *const, listed, rc->types)
    vec_each (const ModeType, choice, **listed)
      if (choice->type == type && (in_some_mode || mode_types_is_simple(*listed)))
        return true;
  return false;
}

static ClassPair search_register(Target *target, uint32_t reg, uint32_t type) {
  const ClassHierarchy *hierarchy = target_class_hierarchy(target);
  uint32_t best = BITSET_END;
  for (uint32_t number = 0; number < hierarchy->count; number++) {
    const RegisterClass *rc = hierarchy->items[number];
    if (bitset_has(rc->members, reg) && holds_type(rc, type, true) &&
        (best == BITSET_END || bitset_has(class_subclasses(hierarchy, best), number)))
      best = number;
  }
  return (ClassPair){best == BITSET_END ? NULL : hierarchy->items[best], NULL};
}

const RegisterClass *class_of_register(const Import *import, const PatternNode *reg) {
  const Register *found = register_of(import->importer->classes->registers, reg->symbol->record,
                                      import->pattern->origin->record);
  return ask(import, ASK_REGISTER, search_register, found->index, import_type(import, reg, 0))
      .whole;
}

// The largest allocatable class of a type whose registers all have a subregister; then by name.
static ClassPair search_whole(Target *target, uint32_t index, uint32_t type) {
  const ClassHierarchy *hierarchy = target_class_hierarchy(target);
  const RegisterClass *best = NULL;
  for (uint32_t id = 0; id < hierarchy->count; id++) {
    uint32_t supporting = hierarchy->with_subregister[hierarchy->items[id]->id][index];
    const RegisterClass *rc =
        supporting ? hierarchy->items[hierarchy->numbers[supporting - 1]] : NULL;
    if (!rc || !rc->is_allocatable || !holds_type(rc, type, false))
      continue;
    if (!best || rc->count > best->count ||
        (rc->count == best->count && strcmp(rc->name, best->name) < 0))
      best = rc;
  }
  return (ClassPair){best, NULL};
}

// The enum value of the SubRegIndex that a child is, or 0.
static uint32_t index_at(const Import *import, const PatternNode *node, uint32_t child) {
  return meaning_of(import, node->children[child]->symbol)->subregister;
}

// A class for the result of `node` that has the subregister which its last child names.
static const RegisterClass *class_with_part(const Import *import, const PatternNode *node) {
  uint32_t index = index_at(import, node, node->child_count - 1);
  Mvt type = import_type(import, node, 0);
  return index && type != MVT_INVALID ? ask(import, ASK_WHOLE, search_whole, index, type).whole
                                      : NULL;
}

const RegisterClass *class_of_leaf(const Import *import, const PatternNode *leaf) {
  const Meaning *meaning = meaning_of(import, leaf->symbol);
  return meaning->is_class_by_mode ? NULL : meaning->rc;
}

static const RegisterClass *class_of_node(const Import *import, const PatternNode *node);

static const RegisterClass *class_of_result(const Import *import, const PatternNode *node,
                                            uint32_t index) {
  const InstructionForm *form = node->symbol->form;
  const Release *release = import->importer->release;
  bool is_root = node == import->pattern->origin->result;
  const RegisterClass *rc = NULL;
  switch (meaning_of(import, node->symbol)->role) {
  case ROLE_REG_SEQUENCE:
    return class_of_leaf(import, node->children[0]);
  case ROLE_COPY_TO_REGCLASS:
    return class_of_leaf(import, node->children[1]);
  case ROLE_INSERT_SUBREG:
    rc = class_of_node(import, node->children[0]);
    return rc ? rc : class_with_part(import, node);
  case ROLE_SUBREG_TO_REG:
    return is_root || release->gi_infers_inner_widening ? class_with_part(import, node) : NULL;
  case ROLE_EXTRACT_SUBREG:
    if (!release->gi_extracts_subregister_class)
      return is_root ? class_of_node(import, node->children[0]) : class_with_part(import, node);
    rc = class_of_node(import, node->children[0]);
    return rc && index_at(import, node, 1)
               ? classes_split(import, rc, index_at(import, node, 1)).part
               : NULL;
  default:
    return index < form->instruction->operands->count
               ? meaning_of(import, form->operands[index])->rc
               : NULL;
  }
}

static const RegisterClass *class_of_node(const Import *import, const PatternNode *node) {
  if (node->is_leaf)
    return class_of_leaf(import, node);
  if (node->symbol->kind != SYMBOL_INSTRUCTION || !node->type_count)
    return NULL;
  if (!import->importer->release->gi_nests_several_results &&
      (node->type_count > 1 || node->symbol->form->instruction->operands->def_count > 1))
    return NULL;
  return class_of_result(import, node, 0);
}

const RegisterClass *class_of_root(const Import *import, uint32_t index) {
  return class_of_result(import, import->pattern->origin->result, index);
}

// One built instruction whose operands are being constrained.
typedef struct Constrainer {
  Import *import;
  const PatternNode *node;
  uint16_t insn;
  GiLines *lines;
} Constrainer;

// `rc` is that of `value`, and skips the pattern if it is NULL.
static bool constrain(const Constrainer *constrainer, uint32_t op, const RegisterClass *rc,
                      const PatternNode *value) {
  Import *import = constrainer->import;
  if (!rc)
    return skip_node(import, SKIP_CLASS, value);
  GiStep step = class_step(GI_CONSTRAIN_OPERAND, rc);
  step.insn = constrainer->insn;
  step.op = (uint16_t)op;
  vec_push(import->scratch, constrainer->lines, gi_line(import->importer->steps, step));
  return true;
}

static bool constrain_extraction(const Constrainer *constrainer) {
  Import *import = constrainer->import;
  const PatternNode *node = constrainer->node;
  const RegisterClass *rc = class_of_node(import, node->children[0]);
  if (!rc)
    return skip_node(import, SKIP_CLASS, node->children[0]);
  ClassPair pair = classes_split(import, rc, index_at(import, node, 1));
  if (!pair.part)
    return skip(import, SKIP_SUBREGISTER, rc->name);
  return constrain(constrainer, 0, pair.part, node) && constrain(constrainer, 1, pair.whole, node);
}

// INSERT_SUBREG and SUBREG_TO_REG. Both end with the part and its index; only the former takes
// the whole register as an operand.
static bool constrain_insertion(const Constrainer *constrainer, bool takes_whole) {
  Import *import = constrainer->import;
  const PatternNode *node = constrainer->node;
  const PatternNode *value = node->children[node->child_count - 2];
  const RegisterClass *part = class_of_node(import, value);
  if (!part)
    return skip_node(import, SKIP_CLASS, value);
  const RegisterClass *whole =
      takes_whole ? class_of_result(import, node, 0) : class_with_part(import, node);
  return constrain(constrainer, 0, whole, node) &&
         (!takes_whole || constrain(constrainer, 1, whole, node)) &&
         constrain(constrainer, node->child_count - 1, part, node);
}

static bool constrain_sequence(const Constrainer *constrainer) {
  Import *import = constrainer->import;
  const PatternNode *node = constrainer->node;
  const RegisterClass *whole = class_of_leaf(import, node->children[0]);
  if (!constrain(constrainer, 0, whole, node))
    return false;
  for (uint32_t i = 1; i < node->child_count; i += 2) {
    const RegisterClass *part = classes_split(import, whole, index_at(import, node, i + 1)).part;
    if (!part)
      record_fatal(import->pattern->origin->record,
                   "REG_SEQUENCE fills the subregister '%s', which no register of '%s' has",
                   node->children[i + 1]->symbol->record->name, whole->name);
    constrain(constrainer, i, part, node);
  }
  return true;
}

bool classes_constrain(Import *import, const PatternNode *node, uint32_t insn, GiLines *lines) {
  Constrainer constrainer = {import, node, (uint16_t)insn, lines};
  Role role = meaning_of(import, node->symbol)->role;
  if (role == ROLE_COPY_TO_REGCLASS &&
      (!insn || import->importer->release->gi_constrains_inner_copies))
    return constrain(&constrainer, 0, class_of_leaf(import, node->children[1]), node->children[1]);
  if (role == ROLE_EXTRACT_SUBREG)
    return constrain_extraction(&constrainer);
  if (role == ROLE_INSERT_SUBREG || role == ROLE_SUBREG_TO_REG)
    return constrain_insertion(&constrainer, role == ROLE_INSERT_SUBREG);
  if (role == ROLE_REG_SEQUENCE)
    return constrain_sequence(&constrainer);
  vec_push(
      import->scratch, lines,
      gi_line(import->importer->steps, (GiStep){GI_CONSTRAIN_OPERANDS, .insn = (uint16_t)insn}));
  return true;
}
