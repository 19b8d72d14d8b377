#include "ctblgen/pattern/overlap.h"

bool node_is_wildcard(const PatternNode *node) {
  switch (node->symbol->kind) {
  case SYMBOL_UNSET:
  case SYMBOL_REGISTER:
  case SYMBOL_REGISTER_CLASS:
  case SYMBOL_CLASS_BY_MODE:
  case SYMBOL_POINTER_CLASS:
  case SYMBOL_REGISTER_OPERAND:
    return true;
  case SYMBOL_VALUE_TYPE:
    return node->name;
  default:
    return false;
  }
}

// Whether both fragments give a field a value, and not the same one.
static bool fields_differ(const Fragment *a, const Fragment *b, const char *field) {
  const Value *first = record_find(a->record, field), *second = record_find(b->record, field);
  return first && second && !value_is_unset(first) && !value_is_unset(second) && first != second;
}

// The position of the one field among `fields` that the fragment sets to true, or -1.
static int chosen_field(const Fragment *fragment, const char *const *fields) {
  for (int i = 0; fields[i]; i++) {
    int64_t is_set = 0;
    if (value_int(record_find(fragment->record, fields[i]), &is_set) && is_set)
      return i;
  }
  return -1;
}

// Whether two fragments ask for different kinds of memory access.
static bool fragments_exclude(const Fragment *a, const Fragment *b) {
  static const char *const choices[][6] = {
      {"IsNonExtLoad", "IsAnyExtLoad", "IsSignExtLoad", "IsZeroExtLoad"},
      {"IsAtomicOrderingMonotonic", "IsAtomicOrderingAcquire", "IsAtomicOrderingRelease",
       "IsAtomicOrderingAcquireRelease", "IsAtomicOrderingSequentiallyConsistent"},
  };
  for (size_t i = 0; i < COUNT_OF(choices); i++) {
    int first = chosen_field(a, choices[i]), second = chosen_field(b, choices[i]);
    if (first >= 0 && second >= 0 && first != second)
      return true;
  }
  return fields_differ(a, b, "MemoryVT") || fields_differ(a, b, "ScalarMemoryVT") ||
         fields_differ(a, b, "IsTruncStore");
}

static bool marks_exclude(const NodeMarks *a, const NodeMarks *b) {
  for (uint32_t i = 0; i < a->call_count; i++)
    for (uint32_t k = 0; k < b->call_count; k++)
      if (a->calls[i].fragment != b->calls[k].fragment &&
          fragments_exclude(a->calls[i].fragment, b->calls[k].fragment))
        return true;
  return false;
}

typedef struct Pair {
  const ValueTypes *types;
  uint32_t first_mode, second_mode;
} Pair;

static bool types_may_agree(const ValueTypes *types, Mvt a, Mvt b) {
  if (a == b)
    return true;
  bool has_pointer = a == types->iptr || a == types->cptr || b == types->iptr || b == types->cptr;
  return has_pointer && !types->items[a].is_vector && !types->items[b].is_vector &&
         !types->items[a].is_float && !types->items[b].is_float;
}

// The constants of `and` and `or` also match others that differ in known bits.
static bool has_loose_constant(const PatternNode *node) {
  return node->symbol->name == NAME_AND || node->symbol->name == NAME_OR;
}

static bool leaves_may_overlap(const PatternNode *a, const PatternNode *b, bool is_loose) {
  SymbolKind kind = a->symbol->kind;
  if (kind != b->symbol->kind || node_is_wildcard(a) || node_is_wildcard(b))
    return true;
  if (kind == SYMBOL_INTEGER)
    return is_loose || a->number == b->number;
  if (a->symbol->name == NAME_ALL_ONES || a->symbol->name == NAME_ALL_ZEROS)
    return a->symbol == b->symbol;
  return (kind != SYMBOL_CONDITION && kind != SYMBOL_VALUE_TYPE) || a->symbol == b->symbol;
}

// Whether a constant could be matched by a node, which only the SDNodes of constants can.
static bool may_be_constant(const PatternNode *node) {
  return node->symbol->kind != SYMBOL_NODE || node->child_count == 0;
}

static bool nodes_may_overlap(const Pair *pair, const PatternNode *a, const PatternNode *b,
                              bool is_loose) {
  if (a->type_count && b->type_count &&
      !types_may_agree(pair->types, node_type(a, 0, pair->first_mode),
                       node_type(b, 0, pair->second_mode)))
    return false;
  if (a->symbol->kind != SYMBOL_NODE || b->symbol->kind != SYMBOL_NODE)
    return (a->symbol->kind != SYMBOL_INTEGER || may_be_constant(b)) &&
           (b->symbol->kind != SYMBOL_INTEGER || may_be_constant(a)) &&
           leaves_may_overlap(a, b, is_loose);
  if (a->symbol->node->opcode != b->symbol->node->opcode)
    return false;
  for (uint32_t i = 0; i < MIN(a->child_count, b->child_count); i++)
    if (!nodes_may_overlap(pair, a->children[i], b->children[i], has_loose_constant(a)))
      return false;
  return !marks_exclude(a->marks, b->marks);
}

bool sources_may_overlap(const ValueTypes *types, const Pattern *a, const Pattern *b) {
  return nodes_may_overlap(&(Pair){types, a->mode, b->mode}, a->source, b->source, false);
}
