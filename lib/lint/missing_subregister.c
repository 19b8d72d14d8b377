// missing-subregister: a result uses a subregister index on a value whose registers lack it.
//
// REG_SEQUENCE names its class. EXTRACT_SUBREG, INSERT_SUBREG and SUBREG_TO_REG do not: LLVM moves
// the whole value into a class of its type that has the index, so one such class is enough.
#include "ctblgen/support/text.h"
#include "ctblgen/target/class_hierarchy.h"
#include "patterns.h"

typedef struct Checker {
  Lint *lint;
  const Pattern *pattern;
  const DeclaredClasses *classes;
  const ClassHierarchy *hierarchy;
  const Record *extract, *insert, *widen; // The three instructions that name no class.
  Map answers;                            // From an index, a mode and a type to `type_has_index`.
} Checker;

static bool class_has_index(const Checker *checker, const RegisterClass *rc, const Record *index) {
  return checker->hierarchy
      ->with_subregister[rc->id][subreg_index_number(checker->lint->target, index)];
}

static bool class_holds_type(const RegisterClass *rc, Mvt type, uint32_t mode) {
  vec_each (const ModeTypes *, types, rc->types)
    if (mode_types_get(*types, mode) == type)
      return true;
  return false;
}

// Also true for a type that no class holds, of which nothing is known.
static bool type_has_index(Checker *checker, Mvt type, const Record *index) {
  uint32_t mode = checker->pattern->mode;
  bool is_new;
  MapEntry *entry = map_insert(checker->lint->arena, &checker->answers,
                               (uint64_t)index->id << 32 | mode << 16 | type, &is_new);
  if (!is_new)
    return entry->value.number;
  bool is_held = false, has_index = false;
  for (uint32_t i = 0; i < checker->classes->count && !has_index; i++) {
    const RegisterClass *rc = &checker->classes->items[i];
    if (class_holds_type(rc, type, mode)) {
      is_held = true;
      has_index = class_has_index(checker, rc, index);
    }
  }
  entry->value.number = has_index || !is_held;
  return entry->value.number;
}

static void check_sequence(Checker *checker, const PatternNode *node) {
  const Record *def = checker->pattern->origin->record;
  const RegisterClass *rc =
      register_class_find(checker->classes, node->children[0]->symbol->record);
  for (uint32_t i = 2; rc && i < node->child_count; i += 2) {
    const Record *index = node->children[i]->symbol->record;
    bool is_repeated = false;
    for (uint32_t k = 2; k < i; k += 2)
      is_repeated |= node->children[k]->symbol->record == index;
    if (is_repeated && lint_is_news(checker->lint, def)) {
      record_warning("missing-subregister", def,
                     "REG_SEQUENCE fills %s twice, so one value is lost and part of the %s is left "
                     "undefined; give each value its own index",
                     index->name, rc->name);
    } else if (!class_has_index(checker, rc, index) && lint_is_news(checker->lint, def)) {
      record_warning("missing-subregister", def,
                     "no register of %s has the subregister %s, so this REG_SEQUENCE cannot be "
                     "allocated; use one of the class's own indices",
                     rc->name, index->name);
      record_note(rc->def, "%s is defined here", rc->name);
    }
  }
}

// The class that an instruction in a result leaves its value in, or NULL if that is not known.
static const RegisterClass *class_of_value(const Checker *checker, const PatternNode *node) {
  if (node->symbol->kind != SYMBOL_INSTRUCTION)
    return NULL;
  const Operands *operands = node->symbol->form->instruction->operands;
  const Record *def = operands->def_count ? operands->items[0].record : NULL;
  if (node->symbol->name == NAME_REG_SEQUENCE)
    def = node->children[0]->symbol->record;
  else if (node->child_count == 2 && text_equal(node->symbol->record->name, "COPY_TO_REGCLASS"))
    def = node->children[1]->symbol->record;
  return def ? register_class_find(checker->classes, operand_unwrap(def)) : NULL;
}

// `whole` is the node whose value must have the subregister that is the last operand of `node`.
static void check_access(Checker *checker, const PatternNode *node, const PatternNode *whole) {
  const PatternSymbol *index = node->children[node->child_count - 1]->symbol;
  const Record *def = checker->pattern->origin->record;
  if (index->kind != SYMBOL_SUBREGISTER || !whole->type_count || !whole->types[0])
    return;
  Mvt type = node_type(whole, 0, checker->pattern->mode);
  const RegisterClass *rc = class_of_value(checker, whole);
  if (rc && class_has_index(checker, rc, index->record))
    return;
  if (type_has_index(checker, type, index->record) || !lint_is_news(checker->lint, def))
    return;
  record_warning(
      "missing-subregister", def,
      "%s uses %s on a value of type %s, but no register that holds that type has such a "
      "subregister; use another index, or copy the value to a class that has it",
      node->symbol->record->name, index->record->name,
      target_value_types(checker->lint->target)->items[type].name);
}

static void check_result(Checker *checker, const PatternNode *node) {
  const Record *op = node->symbol->record;
  if (!node->child_count)
    return;
  if (node->symbol->name == NAME_REG_SEQUENCE)
    check_sequence(checker, node);
  else if (op == checker->extract)
    check_access(checker, node, node->children[0]);
  else if (op == checker->insert || op == checker->widen)
    check_access(checker, node, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    check_result(checker, node->children[i]);
}

void lint_missing_subregisters(Lint *lint) {
  const Records *records = lint->target->records;
  Checker checker = {lint,
                     .classes = target_declared_classes(lint->target),
                     .hierarchy = target_class_hierarchy(lint->target),
                     .extract = records_def(records, "EXTRACT_SUBREG"),
                     .insert = records_def(records, "INSERT_SUBREG"),
                     .widen = records_def(records, "SUBREG_TO_REG")};
  vec_each (const Pattern, pattern, lint->patterns->all) {
    checker.pattern = pattern;
    if (!pattern->is_variant)
      check_result(&checker, pattern->origin->result);
  }
}
