#include "context.h"

#include "ctblgen/support/bitset.h"
#include "ctblgen/support/text.h"

const NodeMarks marks_none = {.is_lasting = true};

// The size of a node without its pointers to children, which follow it.
static size_t node_size(uint32_t type_count) {
  return sizeof(PatternNode) + MAX(type_count, 1) * sizeof(const TypeSet *);
}

static void count_node(Work *work) {
  if (UNLIKELY(++work->node_count > NODE_LIMIT))
    work_fatal(work, "the pattern expands to more than %d nodes", NODE_LIMIT);
}

static ALWAYS_INLINE PatternNode *copy_head(Arena *arena, const PatternNode *node) {
  size_t size = node_size(node->type_count);
  PatternNode *copy = arena_raw(arena, size + node->child_count * sizeof(PatternNode *));
  memcpy(copy, node, node_size(1));
  for (uint32_t i = 1; i < node->type_count; i++)
    copy->types[i] = node->types[i];
  if (!node->is_leaf)
    copy->children = (PatternNode **)((char *)copy + size);
  return copy;
}

PatternNode *node_make(Work *work, const PatternSymbol *symbol, uint32_t child_count,
                       uint32_t type_count) {
  count_node(work);
  if (child_count > CHILD_LIMIT || type_count > CHILD_LIMIT / 2)
    work_fatal(work, "'%s' has %u operands and %d results; a pattern can have from 0 to %d and %d",
               symbol_def(symbol)->name, child_count, (int)type_count, CHILD_LIMIT,
               CHILD_LIMIT / 2);
  size_t size = node_size(type_count);
  PatternNode *node = arena_raw(work->scratch, size + child_count * sizeof(PatternNode *));
  *node = (PatternNode){.symbol = symbol,
                        .marks = &marks_none,
                        .children = (PatternNode **)((char *)node + size),
                        .child_count = (uint16_t)child_count,
                        .type_count = type_count & CHILD_LIMIT / 2};
  node->types[0] = NULL;
  for (uint32_t i = 1; i < type_count; i++)
    node->types[i] = NULL;
  return node;
}

PatternNode *node_copy(Work *work, const PatternNode *node) {
  count_node(work);
  PatternNode *copy = copy_head(work->scratch, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    copy->children[i] = node->children[i];
  return copy;
}

PatternNode *node_copy_untyped(Work *work, const PatternNode *node) {
  PatternNode *copy = node_copy(work, node);
  copy->types[0] = NULL;
  for (uint32_t i = 1; i < copy->type_count; i++)
    copy->types[i] = NULL;
  return copy;
}

PatternNode *tree_copy(Work *work, const PatternNode *node) {
  count_node(work);
  PatternNode *copy = copy_head(work->scratch, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    copy->children[i] = tree_copy(work, node->children[i]);
  return copy;
}

PatternNode *node_transformed(Work *work, PatternNode *node, const PatternSymbol *transform) {
  PatternNode *parent = node_make(work, transform, 1, node->type_count);
  parent->children[0] = node;
  return parent;
}

NodeMarks *marks_copy(Work *work, const NodeMarks *marks) {
  NodeMarks *copy = arena_new(work->scratch, NodeMarks);
  *copy = *marks;
  copy->is_lasting = false;
  return copy;
}

const NodeMarks *marks_keep(Arena *arena, const NodeMarks *marks) {
  if (marks->is_lasting)
    return marks;
  NodeMarks *copy = arena_copy(arena, marks, sizeof *marks);
  copy->is_lasting = true;
  copy->written = NULL;
  if (marks->call_count)
    copy->calls = arena_copy(arena, marks->calls, marks->call_count * sizeof *marks->calls);
  if (marks->name_count)
    copy->names = arena_copy(arena, marks->names, marks->name_count * sizeof *marks->names);
  return copy;
}

PatternNode *tree_keep(Arena *arena, const PatternNode *node) {
  PatternNode *copy = copy_head(arena, node);
  copy->marks = marks_keep(arena, node->marks);
  copy->history = 0;
  for (uint32_t i = 0; i < node->child_count; i++)
    copy->children[i] = tree_keep(arena, node->children[i]);
  return copy;
}

uint32_t tree_properties(const PatternNode *node) {
  uint32_t properties = node_properties(node);
  for (uint32_t i = 0; i < node->child_count; i++)
    properties |= tree_properties(node->children[i]);
  return properties;
}

void emit_unnumbered_name(Out *out, const char *name) {
  static const char prefix[] = "anonymous_";
  for (const char *found; (found = strstr(name, prefix));) {
    const char *digits = found + strlen(prefix);
    out_bytes(out, name, (size_t)(digits - name) - is_digit(*digits));
    for (name = digits; is_digit(*name);)
      name++;
  }
  out_text(out, name);
}

static void emit_whole_name(Out *out, const char *name) {
  out_text(out, name);
}

// Writes the name of a def: `emit_whole_name`, or `emit_unnumbered_name`.
typedef void EmitName(Out *out, const char *name);

static ALWAYS_INLINE void emit_leaf(Out *out, const PatternNode *node, EmitName *emit_name) {
  if (node->symbol->kind == SYMBOL_INTEGER)
    out_signed(out, node->number);
  else
    emit_name(out, node->symbol->record ? symbol_def(node->symbol)->name : "?");
}

static ALWAYS_INLINE void emit_marks(Out *out, const PatternNode *node, EmitName *emit_name) {
  const NodeMarks *marks = node->marks;
  for (uint32_t i = 0; i < marks->call_count; i++) {
    out_text(out, "<<P:");
    if (marks->calls[i].scope)
      out_printf(out, "%u:", marks->calls[i].scope);
    out_text(out, "Predicate_");
    emit_name(out, marks->calls[i].fragment->record->name);
    out_text(out, ">>");
  }
  if (marks->transform) {
    out_text(out, "<<X:");
    emit_name(out, marks->transform->record->name);
    out_text(out, ">>");
  }
  if (node->name) {
    out_text(out, ":$");
    for (const char *name = node->name; *name; name++)
      out_char(out, *name);
  }
  for (uint32_t i = 0; i < marks->name_count; i++)
    out_printf(out, ":$pred:%u:%s", marks->names[i].scope, marks->names[i].name);
}

// Only a transform that a fragment left in a result can still have several types.
static void emit_types(Out *out, const ValueTypes *types, const TypeChoices *choices) {
  out_text(out, ":{ *:[");
  uint32_t type = choices->first;
  out_text(out, types->items[type].name);
  for (uint32_t i = 1; i < choices->count; i++) {
    type = bitset_next(choices->bits, TYPE_WORDS, type + 1);
    out_char(out, ' ');
    out_text(out, types->items[type].name);
  }
  out_text(out, "] }");
}

static void emit_tree(Out *out, const ValueTypes *types, const PatternNode *node, uint32_t mode,
                      EmitName *emit_name) {
  const PatternSymbol *symbol = node->symbol;
  if (!node->is_leaf)
    out_char(out, '(');
  if (symbol->text.length && emit_name == emit_whole_name)
    out_short(out, &symbol->text);
  else if (node->is_leaf)
    emit_leaf(out, node, emit_name);
  else
    emit_name(out, symbol->record->name);
  for (uint32_t i = 0; i < node->type_count; i++) {
    const TypeSet *set = node->types[i];
    const TypeChoices *choices = type_set_in_mode(set, mode);
    if (set->texts[choices - set->items].length)
      out_short(out, &set->texts[choices - set->items]);
    else
      emit_types(out, types, choices);
  }
  for (uint32_t i = 0; i < node->child_count; i++) {
    if (i)
      out_char(out, ',');
    out_char(out, ' ');
    emit_tree(out, types, node->children[i], mode, emit_name);
  }
  if (!node->is_leaf)
    out_char(out, ')');
  emit_marks(out, node, emit_name);
}

void tree_emit(Out *out, const ValueTypes *types, const PatternNode *node, uint32_t mode) {
  emit_tree(out, types, node, mode, emit_whole_name);
}

void tree_emit_unnumbered(Out *out, const ValueTypes *types, const PatternNode *node,
                          uint32_t mode) {
  emit_tree(out, types, node, mode, emit_unnumbered_name);
}

// The outermost fragment that the node can be written as, or NULL.
static const Fragment *written_fragment(const PatternNode *node) {
  for (uint32_t i = node->marks->call_count; i-- > 0;) {
    const Fragment *fragment = node->marks->calls[i].fragment;
    bool is_flat = fragment->parameters.count == node->child_count;
    vec_each (PatternNode *const, tree, fragment->written) {
      for (uint32_t k = 0; k < (*tree)->child_count; k++)
        is_flat &= (*tree)->children[k]->is_leaf;
    }
    if (is_flat)
      return fragment;
  }
  return NULL;
}

void tree_describe(Out *out, const PatternNode *node) {
  if (node->marks->written)
    node = node->marks->written;
  const Fragment *fragment = written_fragment(node);
  bool is_call = node->child_count || (!node->is_leaf && node->symbol->kind == SYMBOL_INSTRUCTION);
  if (is_call)
    out_char(out, '(');
  if (fragment)
    out_text(out, fragment->record->name);
  else if (node->symbol->kind != SYMBOL_UNSET)
    emit_leaf(out, node, emit_whole_name);
  uint32_t first = node->symbol->intrinsic && !node->is_leaf;
  for (uint32_t i = first; i < node->child_count; i++) {
    out_text(out, i == first ? " " : ", ");
    tree_describe(out, node->children[i]);
  }
  if (is_call)
    out_char(out, ')');
  if (node->name)
    out_printf(out, "%s$%s", node->symbol->kind == SYMBOL_UNSET ? "" : ":", node->name);
}

const char *tree_text(Arena *arena, const PatternNode *node) {
  enum { LONGEST = 72 };
  Out out = {.arena = arena};
  tree_describe(&out, node);
  if (out.length > LONGEST && node->child_count) {
    const char *space = strchr(out_string(&out), ' ');
    out.length = space ? (size_t)(space - out.data) : out.length - 1;
    out_text(&out, " ...)");
  }
  return out_string(&out);
}
