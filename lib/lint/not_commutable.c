// not-commutable: isCommutable lets passes swap an instruction's first two inputs. That is wrong if
// the patterns that select it tell the two apart, as `(sub $a, $b)` and `(and $a, (not $b))` do.
//
// A source is hashed with the operands of each commutative node in no order. If the hash changes
// when the two names are exchanged, the source is not symmetric in them.
#include "ctblgen/support/hash.h"
#include "ctblgen/support/text.h"
#include "patterns.h"

typedef enum Symmetry { SYMMETRY_UNKNOWN, SYMMETRIC, ASYMMETRIC } Symmetry;

// Whether the node is a comparison that holds either way round.
static bool is_equality_test(const PatternNode *node) {
  static const char *const codes[] = {"SETEQ",  "SETNE",  "SETOEQ", "SETONE",
                                      "SETUEQ", "SETUNE", "SETO",   "SETUO"};
  if (node->child_count < 3 || node->children[2]->symbol->kind != SYMBOL_CONDITION)
    return false;
  for (size_t i = 0; i < COUNT_OF(codes); i++)
    if (text_equal(node->children[2]->symbol->record->name, codes[i]))
      return true;
  return false;
}

// `first` is the name of one input; the other input is any other name.
static uint64_t hash_source(const PatternNode *node, const char *first) {
  if (node->name)
    return 1 + (node->name == first);
  uint64_t hash = hash_mix(map_key(node->symbol), node->is_leaf ? (uint64_t)node->number : 0);
  uint32_t next = 0;
  if (node->child_count >= 2 &&
      (node->symbol->properties & SDNP_COMMUTATIVE || is_equality_test(node))) {
    uint64_t a = hash_source(node->children[0], first), b = hash_source(node->children[1], first);
    hash = hash_mix(hash_mix(hash, MIN(a, b)) * 3, MAX(a, b));
    next = 2;
  }
  for (; next < node->child_count; next++)
    hash = hash_mix(hash * 3, hash_source(node->children[next], first));
  return hash;
}

// Nodes that can make a symmetric whole of parts that are not, as in `(abs (sub $a, $b))`.
static bool hides_order(const char *opcode) {
  return text_equal(opcode, "ISD::ABS") || text_equal(opcode, "ISD::FABS") ||
         text_equal(opcode, "ISD::VECTOR_SHUFFLE") || text_starts_with(opcode, "ISD::VECREDUCE");
}

// Whether the tree is made of LLVM's own nodes, whose commutativity is declared, over plain leaves.
// Counts those that have names.
static bool is_transparent(const PatternNode *node, uint32_t *name_count) {
  const PatternSymbol *symbol = node->symbol;
  *name_count += node->name != NULL;
  if (node->name)
    return node->is_leaf && !node_complex(node);
  if (!node->is_leaf &&
      (symbol->kind != SYMBOL_NODE || symbol->intrinsic ||
       !text_starts_with(symbol->node->opcode, "ISD::") || hides_order(symbol->node->opcode)))
    return false;
  for (uint32_t i = 0; i < node->child_count; i++)
    if (!is_transparent(node->children[i], name_count))
      return false;
  return true;
}

// Whether the result passes just two values of the source, as they are, to its instruction.
static bool passes_two_inputs(const PatternNode *result) {
  if (result->child_count != 2)
    return false;
  const PatternNode *a = result->children[0], *b = result->children[1];
  return a->is_leaf && b->is_leaf && a->name && b->name && a->name != b->name;
}

static Symmetry symmetry_of(const Pattern *pattern) {
  const PatternNode *result = pattern->origin->result;
  const char *a = result->children[0]->name, *b = result->children[1]->name;
  // With a name used twice, `(select (setlt $a, $b), $a, $b)` is symmetric after all.
  uint32_t name_count = 0;
  if (!is_transparent(pattern->source, &name_count) || name_count != 2)
    return SYMMETRY_UNKNOWN;
  return hash_source(pattern->source, a) == hash_source(pattern->source, b) ? SYMMETRIC
                                                                            : ASYMMETRIC;
}

// The patterns that pass two inputs to one instruction.
typedef struct Uses {
  const Pattern *asymmetric; // The first that tells them apart.
  bool may_commute; // Some other does not, as `xor` does not where XOR also subtracts bits.
} Uses;

// The classes of instructions that an InstrMapping pairs with a commuted form, as SUB with SUBREV.
// The back end swaps the opcode along with the operands.
static RecordVec commuting_classes(const Lint *lint) {
  const Records *records = lint->target->records;
  RecordVec classes = {0};
  RecordList mappings = records_derived(records, "InstrMapping");
  vec_each (const Record *const, mapping, mappings) {
    const char *filter = record_optional_text(*mapping, "FilterClass");
    if (filter && strstr(text_lower(lint->arena, (*mapping)->name), "commut"))
      vec_push(lint->arena, &classes, records_class(records, filter));
  }
  return classes;
}

static bool derives_from_any(const Record *def, RecordVec classes) {
  vec_each (const Record *, base, classes)
    if (record_derives(def, *base))
      return true;
  return false;
}

void lint_not_commutable(Lint *lint) {
  const Instructions *instructions = target_instructions(lint->target);
  Uses *all = arena_array(lint->arena, Uses, instructions->total);
  vec_each (const Pattern, pattern, lint->patterns->all) {
    const Instruction *instruction = lint_root_instruction(pattern);
    if (!instruction || !instruction_has(instruction, COMMUTABLE) || pattern->is_variant ||
        !passes_two_inputs(pattern->origin->result))
      continue;
    Uses *uses = &all[instruction->index];
    if (symmetry_of(pattern) != ASYMMETRIC)
      uses->may_commute = true;
    else if (!uses->asymmetric)
      uses->asymmetric = pattern;
  }
  RecordVec paired = commuting_classes(lint);
  for (uint32_t i = 0; i < instructions->count; i++) {
    const Record *def = instructions->items[i].record;
    if (!all[i].asymmetric || all[i].may_commute || derives_from_any(def, paired) ||
        !lint_is_news(lint, def))
      continue;
    record_warning("not-commutable", def,
                   "%s has isCommutable, so passes may swap its inputs, but their order matters to "
                   "what it computes; clear the flag",
                   def->name);
    lint_note_selection(lint, all[i].asymmetric);
  }
}
