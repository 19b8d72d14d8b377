// not-commutable: isCommutable lets passes swap an instruction's first two inputs. That is wrong if
// the patterns that select it tell the two apart, as `(sub $a, $b)` and `(and $a, (not $b))` do.
//
// A source is hashed with the operands of each commutative node in no order. If the hash changes
// when the two names are exchanged, the source is not symmetric in them.
//
// doubtful-commutable is the same where the back end's C++ may make it right: the instruction has
// further inputs, or the source has a node of the target's own without SDNPCommutative.
#include "ctblgen/support/hash.h"
#include "ctblgen/support/text.h"
#include "patterns.h"

// A back end with this many doubtful instructions has the C++ for them, or does not mark its nodes.
enum { DOUBTS_OF_A_HABIT = 8 };

typedef enum Symmetry { SYMMETRY_UNKNOWN, SYMMETRIC, DOUBTFUL, ASYMMETRIC } Symmetry;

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

// `first` and `second` are the names of the two inputs.
static uint64_t hash_source(const PatternNode *node, const char *first, const char *second) {
  if (node->name)
    return node->name == first ? 1 : node->name == second ? 2 : map_key(node->name);
  uint64_t hash = hash_mix(map_key(node->symbol), node->is_leaf ? (uint64_t)node->number : 0);
  uint32_t next = 0;
  if (node->child_count >= 2 &&
      (node->symbol->properties & SDNP_COMMUTATIVE || is_equality_test(node))) {
    uint64_t a = hash_source(node->children[0], first, second),
             b = hash_source(node->children[1], first, second);
    hash = hash_mix(hash_mix(hash, MIN(a, b)) * 3, MAX(a, b));
    next = 2;
  }
  for (; next < node->child_count; next++)
    hash = hash_mix(hash * 3, hash_source(node->children[next], first, second));
  return hash;
}

// Nodes that can make a symmetric whole of parts that are not, as in `(abs (sub $a, $b))`.
static bool hides_order(const char *opcode) {
  return text_equal(opcode, "ISD::ABS") || text_equal(opcode, "ISD::FABS") ||
         text_equal(opcode, "ISD::VECTOR_SHUFFLE") || text_starts_with(opcode, "ISD::VECREDUCE");
}

// What a source is made of.
typedef struct Makeup {
  uint32_t name_count;
  bool has_own_node;
} Makeup;

// Whether the tree is made of SDNodes, which can declare that they commute, over plain leaves.
static bool is_transparent(const PatternNode *node, Makeup *makeup) {
  const PatternSymbol *symbol = node->symbol;
  makeup->name_count += node->name != NULL;
  if (node->name)
    return node->is_leaf && !node_complex(node);
  if (!node->is_leaf) {
    if (symbol->kind != SYMBOL_NODE || symbol->intrinsic || hides_order(symbol->node->opcode))
      return false;
    makeup->has_own_node |= !text_starts_with(symbol->node->opcode, "ISD::");
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    if (!is_transparent(node->children[i], makeup))
      return false;
  return true;
}

// Whether the result passes two different values of the source, as they are, as its first inputs.
static bool passes_two_inputs(const PatternNode *result) {
  if (result->child_count < 2)
    return false;
  const PatternNode *a = result->children[0], *b = result->children[1];
  return a->is_leaf && b->is_leaf && a->name && b->name && a->name != b->name;
}

static Symmetry symmetry_of(const Pattern *pattern) {
  const PatternNode *result = pattern->origin->result;
  const char *a = result->children[0]->name, *b = result->children[1]->name;
  // With a name used twice, `(select (setlt $a, $b), $a, $b)` is symmetric after all.
  Makeup makeup = {0};
  if (!is_transparent(pattern->source, &makeup) || makeup.name_count != result->child_count)
    return SYMMETRY_UNKNOWN;
  if (hash_source(pattern->source, a, b) == hash_source(pattern->source, b, a))
    return SYMMETRIC;
  return makeup.has_own_node || result->child_count > 2 ? DOUBTFUL : ASYMMETRIC;
}

// The patterns that pass two inputs to one instruction.
typedef struct Uses {
  const Pattern *asymmetric; // The first that tells them apart,
  const Pattern *doubtful;   // and the first that seems to.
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
    Symmetry symmetry = symmetry_of(pattern);
    if (symmetry == ASYMMETRIC)
      uses->asymmetric = uses->asymmetric ? uses->asymmetric : pattern;
    else if (symmetry == DOUBTFUL)
      uses->doubtful = uses->doubtful ? uses->doubtful : pattern;
    else
      uses->may_commute = true;
  }
  RecordVec paired = commuting_classes(lint);
  uint32_t doubts = 0;
  for (uint32_t i = 0; i < instructions->count; i++)
    doubts += all[i].doubtful && !all[i].may_commute;
  for (uint32_t i = 0; i < instructions->count; i++) {
    const Record *def = instructions->items[i].record;
    if ((all[i].doubtful ? doubts >= DOUBTS_OF_A_HABIT : !all[i].asymmetric) ||
        all[i].may_commute || derives_from_any(def, paired) || !lint_is_news(lint, def))
      continue;
    if (all[i].doubtful) {
      record_warning("doubtful-commutable", def,
                     "%s has isCommutable, so passes may swap its first two inputs, but its "
                     "pattern tells them apart; clear the flag, mark the node SDNPCommutative, or "
                     "choose the inputs in findCommutedOpIndices",
                     def->name);
      lint_note_selection(lint, all[i].doubtful);
      continue;
    }
    record_warning("not-commutable", def,
                   "%s has isCommutable, so passes may swap its inputs, but their order matters to "
                   "what it computes; clear the flag",
                   def->name);
    lint_note_selection(lint, all[i].asymmetric);
  }
}
