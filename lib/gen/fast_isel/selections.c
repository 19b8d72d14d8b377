#include "selections.h"

#include "ctblgen/support/sort.h"
#include "ctblgen/support/text.h"
#include "ctblgen/target/class_hierarchy.h"

typedef struct Finder {
  Target *target;
  Arena *arena;
  const ValueTypes *types;
  const DeclaredClasses *classes;
  Selections found;
  Map immediate_numbers; // From a Fragment to its number plus one.
} Finder;

// The class that a def stands for as an operand, or NULL.
static const RegisterClass *class_of(const Finder *finder, const PatternSymbol *symbol) {
  const Record *def = symbol->kind == SYMBOL_REGISTER_OPERAND
                          ? record_def(symbol->record, "RegClass")
                          : symbol->record;
  return def ? register_class_find(finder->classes, def) : NULL;
}

// Accepts a result that is one instruction which defines a register.
static bool read_result(const Finder *finder, Selection *selection) {
  const PatternNode *result = selection->pattern->origin->result;
  if (result->symbol->kind != SYMBOL_INSTRUCTION)
    return false;
  const InstructionForm *form = result->symbol->form;
  if (!form->instruction->operands->count || instruction_has(form->instruction, FAST_ISEL_IGNORES))
    return false;
  for (uint32_t i = 0; i < result->child_count; i++)
    if (result->children[i]->symbol->kind == SYMBOL_INSTRUCTION)
      return false;
  if (!text_equal(form->instruction->name, "EXTRACT_SUBREG"))
    return (selection->result_class = class_of(finder, form->operands[0]));
  if (result->child_count < 2 || !result->children[1]->is_leaf)
    return false;
  const PatternNode *index = result->children[1];
  selection->subregister = index->symbol->record
                               ? record_qualified_name(finder->arena, index->symbol->record)
                           : index->symbol->kind == SYMBOL_INTEGER
                               ? text_format(finder->arena, "%lld", (long long)index->number)
                               : "?";
  return true;
}

static bool is_operator(const PatternNode *node, SymbolName name) {
  return !node->is_leaf && node->symbol->name == name;
}

static bool read_immediate(Finder *finder, const NodeMarks *marks, OperandSignature *signature) {
  if (!marks->call_count)
    return true;
  const Fragment *fragment = marks->calls[0].fragment;
  if (marks->call_count > 1 || !fragment->is_immediate || fragment->uses_operands ||
      record_bool(fragment->record, "FastIselShouldIgnore"))
    return false;
  MapValue *number =
      &map_insert(finder->arena, &finder->immediate_numbers, map_key(fragment), NULL)->value;
  if (!number->number) {
    vec_push(finder->arena, &finder->found.immediates, fragment);
    number->number = finder->found.immediates.count;
  }
  signature->predicate = (uint32_t)number->number;
  return true;
}

static const RegisterClass *class_of_leaf(const Finder *finder, const Selection *selection,
                                          const PatternSymbol *leaf) {
  if (leaf->kind == SYMBOL_VALUE_TYPE)
    return selection->result_class;
  if (leaf->kind != SYMBOL_REGISTER)
    return class_of(finder, leaf);
  return register_sole_class(
      target_class_hierarchy(finder->target),
      register_of(finder->classes->registers, leaf->record, selection->pattern->origin->record));
}

// Accepts a constant, or a register of the first operand's type whose class is within `*first`,
// which the first register sets.
static bool read_operand(Finder *finder, Selection *selection, const PatternNode *node,
                         const RegisterClass **first, FastOperand *kind) {
  *kind = FAST_IMMEDIATE;
  if (is_operator(node, NAME_IMM))
    return read_immediate(finder, node->marks, &selection->signature);
  if (node->marks->call_count || node->type_count != 1)
    return false;
  *kind = node->is_leaf ? FAST_REGISTER : FAST_FLOAT;
  if (!node->is_leaf)
    return is_operator(node, NAME_FPIMM);
  if (node_type(node, 0, selection->pattern->mode) != selection->type)
    return false;
  const RegisterClass *rc = class_of_leaf(finder, selection, node->symbol);
  if (!*first)
    *first = rc;
  return rc && (rc == *first || register_class_has_subclass(finder->target, *first, rc));
}

// Every operand is read even if there are too many, since that numbers its predicate.
static bool read_operands(Finder *finder, Selection *selection) {
  const PatternNode *source = selection->pattern->source;
  OperandSignature *signature = &selection->signature;
  const RegisterClass *first = NULL;
  for (FastOperand kind; signature->count < source->child_count; signature->count++) {
    if (!read_operand(finder, selection, source->children[signature->count], &first, &kind))
      return false;
    if (signature->count < MOST_FAST_OPERANDS)
      signature->kinds[signature->count] = kind;
  }
  // FastISel has hooks for no operands, and for r, i, f, rr and ri.
  return signature->count < 2 || (signature->count == 2 && signature->kinds[0] == FAST_REGISTER &&
                                  signature->kinds[1] != FAST_FLOAT);
}

// Accepts a result that takes the operands as they come, except for physical registers.
static bool passes_operands_on(Selection *selection) {
  const PatternNode *source = selection->pattern->source;
  const PatternNode *result = selection->pattern->origin->result;
  uint32_t next = 0;
  for (uint32_t i = 0; i < source->child_count; i++) {
    const PatternNode *operand = source->children[i];
    if (operand->symbol->kind == SYMBOL_REGISTER)
      selection->registers[i] = operand->symbol->record;
    else if (next >= result->child_count || result->children[next++]->name != operand->name)
      return false;
  }
  return selection->subregister || next == result->child_count;
}

static bool read_source(Finder *finder, Selection *selection) {
  const PatternNode *source = selection->pattern->source;
  uint32_t mode = selection->pattern->mode;
  if (source->symbol->kind != SYMBOL_NODE || source->type_count > 1 || source->marks->call_count)
    return false;
  selection->opcode = source->symbol->node->opcode;
  selection->type = selection->result =
      source->type_count ? node_type(source, 0, mode) : finder->types->is_void;
  if (source->child_count && source->children[0]->type_count)
    selection->type = node_type(source->children[0], 0, mode);
  if (!is_operator(source, NAME_IMM) && !is_operator(source, NAME_FPIMM))
    return read_operands(finder, selection) && passes_operands_on(selection);
  selection->signature =
      (OperandSignature){1, {is_operator(source, NAME_IMM) ? FAST_IMMEDIATE : FAST_FLOAT}};
  return true;
}

static int compare_signatures(const OperandSignature *a, const OperandSignature *b) {
  for (uint32_t i = 0; i < MIN(a->count, b->count); i++)
    if (a->kinds[i] != b->kinds[i])
      return COMPARE(a->kinds[i], b->kinds[i]);
  return a->count != b->count ? COMPARE(a->count, b->count) : COMPARE(a->predicate, b->predicate);
}

Level selections_shared_level(const Selection *a, const Selection *b) {
  return compare_signatures(&a->signature, &b->signature) ? SAME_NOTHING
         : a->opcode != b->opcode                         ? SAME_SIGNATURE
         : a->type != b->type                             ? SAME_OPCODE
         : a->result != b->result                         ? SAME_TYPE
                                                          : SAME_RESULT;
}

static bool selection_less(const void *first, const void *second, void *unused) {
  (void)unused;
  const Selection *a = first, *b = second;
  switch (selections_shared_level(a, b)) {
  case SAME_NOTHING:
    return compare_signatures(&a->signature, &b->signature) < 0;
  case SAME_SIGNATURE:
    return strcmp(a->opcode, b->opcode) < 0;
  case SAME_OPCODE:
    return a->type < b->type;
  case SAME_TYPE:
    return a->result < b->result;
  default:
    // Unlike in the SelectionDAG selector, the later of two equal patterns is tried first.
    return a->pattern->complexity != b->pattern->complexity
               ? a->pattern->complexity > b->pattern->complexity
               : a->pattern > b->pattern;
  }
}

static void report_rivals(const Finder *finder, const Selection *selection, const Pattern *rival,
                          const char *reason) {
  record_error(selection->pattern->origin->record,
               "FastISel cannot choose this pattern for %s on %s, since another %s",
               selection->opcode, finder->types->items[selection->type].name, reason);
  record_note(rival->origin->record,
              "that pattern is here; set FastISelShouldIgnore on one of the instructions");
}

// Reports the selections that repeat an earlier one, predicates and all.
static void check_distinct(const Finder *finder) {
  Table known = {0};
  vec_each (const Selection, selection, finder->found.all) {
    const OperandSignature *signature = &selection->signature;
    uint64_t key[] = {signature->count,           signature->kinds[0],
                      signature->kinds[1],        signature->predicate,
                      map_key(selection->opcode), selection->type,
                      selection->result,          map_key(selection->pattern->condition)};
    MapValue *first = &table_insert(finder->arena, &known, key, sizeof key, NULL)->value;
    if (first->constant)
      report_rivals(finder, selection, first->constant, "has the same predicates");
    else
      first->constant = selection->pattern;
  }
}

// Reports the sorted selections that come after one which always applies.
static void check_reachable(const Finder *finder) {
  const Selection *always = NULL;
  vec_each (const Selection, selection, finder->found.all) {
    if (always && selections_shared_level(always, selection) != SAME_RESULT)
      always = NULL;
    if (!*selection->pattern->condition)
      always = selection;
    else if (always)
      report_rivals(finder, selection, always->pattern, "is tried first and has no predicates");
  }
}

Selections selections_find(Target *target, Arena *arena) {
  const Patterns *patterns = target_patterns(target);
  Finder finder = {target, arena, target_value_types(target), target_declared_classes(target)};
  vec_each (const Pattern, pattern, patterns->all) {
    Selection selection = {.pattern = pattern};
    if (read_result(&finder, &selection) && read_source(&finder, &selection))
      vec_push(arena, &finder.found.all, selection);
  }
  check_distinct(&finder);
  vec_sort(&finder.found.all, selection_less, NULL);
  check_reachable(&finder);
  if (diag_failed())
    diag_stop();
  return finder.found;
}
