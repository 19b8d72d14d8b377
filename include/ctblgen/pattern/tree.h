// The trees of patterns, and what the defs in them stand for. In a finished tree all fragments have
// been inlined, and all casts have become the types of their operands.
#pragma once

#include "ctblgen/pattern/predicate.h"
#include "ctblgen/pattern/type_set.h"
#include "ctblgen/target/instructions.h"
#include "ctblgen/target/intrinsics.h"

typedef struct PatternNode PatternNode;
typedef struct NodeMarks NodeMarks;
typedef struct PatternSymbol PatternSymbol;

typedef Vec(PatternNode *) NodeVec;

// A def of class PatFrags, such as a PatLeaf or an ImmLeaf.
typedef struct Fragment {
  const Record *record;
  TextVec parameters;           // The names of its operands.
  NodeVec written;              // Its alternatives as parsed.
  NodeVec trees;                // Its alternatives with other fragments inlined and types inferred.
  const NodeMarks **root_marks; // What the root of each of `trees` has after the predicate.
  uint32_t result_count;        // The most that an alternative has.
  uint32_t nesting;             // How many levels of other fragments it has.
  FragmentPredicate predicate;
  bool has_predicate;   // SelectionDAG tests more than its tree.
  bool is_immediate;    // The test is its ImmediateCode.
  bool uses_operands;   // PredicateCodeUsesOperands.
  bool has_gisel_flags; // It derives from GISelFlags.
  bool is_output;       // An OutPatFrag.
  bool is_finished;     // `trees` has been filled.
  bool is_broken;       // An error in it has been reported.
} Fragment;

typedef struct ComplexPattern {
  const Record *record;
  const char *function;              // SelectFunc.
  const PatternSymbol *const *roots; // The SDNodes that it can match at the root of a pattern.
  uint32_t root_count;
  uint32_t operand_count;
  uint32_t complexity;
  uint32_t properties; // NodeProperty masks.
} ComplexPattern;

// How a pattern sees an instruction.
typedef struct InstructionForm {
  const Instruction *instruction;
  const char *name_space;               // The instruction's, at hand for printing.
  const PatternSymbol *const *operands; // One for each of `instruction->operands->items`.
  // How many of the operands are results: the outs, or those that its own pattern sets.
  uint32_t result_count;
  // From this operand on all have defaults, which a pattern may override. Before it, an operand
  // with defaults always takes them.
  uint32_t first_optional;
  // The type of the first of its `Defs`, if that register has just one; otherwise Other. Such a
  // register is a further result of the instruction's nodes.
  Mvt implicit_type;
  bool captures_symbol; // It supports a deactivation symbol.
  uint32_t code_size;   // Its CodeSize.
} InstructionForm;

typedef enum SymbolKind {
  // Leaves.
  SYMBOL_INTEGER,          // A constant.
  SYMBOL_UNSET,            // A bare `$name`.
  SYMBOL_REGISTER,         // A physical register.
  SYMBOL_REGISTER_CLASS,   // A RegisterClass.
  SYMBOL_CLASS_BY_MODE,    // A RegClassByHwMode.
  SYMBOL_POINTER_CLASS,    // A PointerLikeRegClass, in a release where that is a type.
  SYMBOL_REGISTER_OPERAND, // A RegisterOperand.
  SYMBOL_OPERAND,          // An Operand that is nothing else.
  SYMBOL_SUBREGISTER,      // A SubRegIndex.
  SYMBOL_VALUE_TYPE,
  SYMBOL_CONDITION,   // A CondCode.
  SYMBOL_PLACEHOLDER, // A def that only its name gives a meaning; see SymbolName.
  SYMBOL_OTHER,       // A def that has no place in a finished tree.
  // A leaf, or an operator over the names of its operands.
  SYMBOL_COMPLEX,
  // Operators.
  SYMBOL_NODE, // An SDNode, or an intrinsic.
  SYMBOL_INSTRUCTION,
  SYMBOL_TRANSFORM, // An SDNodeXForm.
  SYMBOL_FRAGMENT,  // Never in a finished tree.
} SymbolKind;

// Whether a def of this kind can stand at the head of a dag. A ComplexPattern can be a leaf too.
static inline bool symbol_kind_is_operator(SymbolKind kind) {
  return kind == SYMBOL_COMPLEX || kind == SYMBOL_NODE || kind == SYMBOL_INSTRUCTION ||
         kind == SYMBOL_TRANSFORM || kind == SYMBOL_FRAGMENT;
}

// The defs that are treated specially because of their names.
typedef enum SymbolName {
  NAME_ORDINARY,
  NAME_NODE,
  NAME_SRCVALUE,
  NAME_ZERO_REG,
  NAME_UNDEF_TIED_INPUT,
  NAME_ALL_ONES,  // immAllOnesV
  NAME_ALL_ZEROS, // immAllZerosV
  NAME_SET,
  NAME_IMPLICIT,
  NAME_IMM,
  NAME_FPIMM,
  NAME_TARGET_LEAF, // timm, tglobaladdr, bb and the other SDNodes that a result may hold.
  NAME_AND,
  NAME_OR,
  NAME_BITCONVERT,
  NAME_INTRINSIC, // intrinsic_void, intrinsic_w_chain or intrinsic_wo_chain.
  NAME_INSERT_SUBREG,
  NAME_REG_SEQUENCE,
} SymbolName;

// What a def means in a pattern. There is one for each def, so symbols compare as pointers.
struct PatternSymbol {
  // NULL for a constant and for a bare name. An intrinsic has a symbol of its own, whose `record`
  // and `node` are those of the SDNode that carries it; its first child is its number.
  const Record *record;
  SymbolKind kind;
  SymbolName name;
  uint32_t properties;   // The NodeProperty masks of an SDNode or an intrinsic.
  uint32_t result_count; // Of a node with this operator.
  union {
    const SdNode *node;            // For SYMBOL_NODE.
    const ComplexPattern *complex; // For SYMBOL_COMPLEX.
    const InstructionForm *form;   // For SYMBOL_INSTRUCTION.
    Fragment *fragment;            // For SYMBOL_FRAGMENT.
    const char *code;              // For SYMBOL_TRANSFORM: its XFormFunction.
  };
  Intrinsic *intrinsic; // Or NULL.
  ShortText text;       // The name of `record`.

  // As an operand of an instruction.
  uint32_t part_count; // The length of its MIOperandInfo, or 0.
  bool is_operand;     // It can be one.
  NodeVec defaults;    // Its DefaultOps, as finished trees.

  // For inference.
  const TypeSet *operand_types;      // What it allows as an operand of an instruction.
  const TypeSet *leaf_types[2];      // What it allows as a leaf without and with a name.
  const TypeSet *implied_types[2];   // The part of that which matching the leaf would establish.
  const TypeSet *const *rule_types;  // By rule of an SDNode, or by type of an intrinsic.
  const PatternSymbol *const *parts; // Of its MIOperandInfo; NULL for one that is not a def.
};

// A test that a fragment left on a node.
typedef struct PredicateCall {
  const Fragment *fragment;
  uint32_t scope; // Numbers this use of the fragment if it uses its operands; otherwise 0.
} PredicateCall;

// The name under which a predicate that uses its operands knows a node.
typedef struct ScopedName {
  const char *name;
  uint32_t scope;
} ScopedName;

// What fragments have attached to a node. It is immutable, and nodes share it.
struct NodeMarks {
  const PredicateCall *calls; // The innermost fragment first.
  const ScopedName *names;
  uint32_t call_count, name_count;
  const PatternSymbol *transform; // The fragment's SDNodeXForm, or NULL.
  const Record *gisel_flags;      // The fragment whose GISelFlags apply from here down, or NULL.
  const PatternNode *written; // While an error is traced: the use of a fragment that it replaced.
  bool is_lasting;            // It is not in a scratch arena.
};

static inline bool marks_have_call(const NodeMarks *marks, const Fragment *fragment) {
  for (uint32_t i = 0; i < marks->call_count; i++)
    if (marks->calls[i].fragment == fragment)
      return true;
  return false;
}

struct PatternNode {
  const PatternSymbol *symbol;
  const char *name;       // Without its dollar sign and unique as a pointer, or NULL.
  const NodeMarks *marks; // Never NULL.
  union {
    PatternNode **children; // Of an operator.
    int64_t number;         // Of a constant.
  };
  uint16_t child_count;
  uint16_t type_count : 15; // The number of its results.
  uint16_t is_leaf : 1;     // `imm` is no leaf, but an operator without operands.
  union {
    uint32_t history; // While a conflict is traced: its latest TraceEvent, from 1.
    uint32_t cluster; // In a TypeProbe: which applies its constraints.
  };
  const TypeSet *types[];
};

// The type of one of a finished node's results, in the mode of the node's pattern.
static inline Mvt node_type(const PatternNode *node, uint32_t result, uint32_t mode) {
  return type_set_in_mode(node->types[result], mode)->first;
}

// The ComplexPattern of a leaf or an operator, or NULL.
static inline const ComplexPattern *node_complex(const PatternNode *node) {
  return node->symbol->kind == SYMBOL_COMPLEX ? node->symbol->complex : NULL;
}

// The NodeProperty masks of an SDNode, an intrinsic, or a ComplexPattern that is a leaf.
static inline uint32_t node_properties(const PatternNode *node) {
  const ComplexPattern *complex = node_complex(node);
  return complex && node->is_leaf ? complex->properties : node->symbol->properties;
}

// Fetches the first few nodes of a finished tree, which lie one after another.
static ALWAYS_INLINE void tree_prefetch(const PatternNode *root) {
  for (size_t at = 0; at < 384; at += 64)
    __builtin_prefetch((const char *)root + at);
}

// The union of the properties of a tree's nodes.
uint32_t tree_properties(const PatternNode *node);

// Whether operand `index` of an instruction takes its DefaultOps rather than a child of the node.
static inline bool operand_takes_defaults(const InstructionForm *form, uint32_t index,
                                          bool has_children_left) {
  return form->operands[index]->defaults.count &&
         (index < form->first_optional || !has_children_left);
}

// How many machine operands the node stands for in a result.
static inline uint32_t node_operand_count(const PatternNode *node) {
  if (node_complex(node))
    return node->symbol->complex->operand_count;
  return node->is_leaf && node->symbol->part_count ? node->symbol->part_count : 1;
}

// Writes a finished tree as the comments of a matcher table have it:
// `(add:{ *:[i32] } GPR:{ *:[i32] }:$a, 1:{ *:[i32] })`.
void tree_emit(Out *out, const ValueTypes *types, const PatternNode *node, uint32_t mode);
// For --stable: the same with each `anonymous_N` as `anonymous`, and one name in that way.
void tree_emit_unnumbered(Out *out, const ValueTypes *types, const PatternNode *node,
                          uint32_t mode);
void emit_unnumbered_name(Out *out, const char *name);
// Writes a tree for people, close to how they would: `(add GPR:$a, simm12:$k)`.
void tree_describe(Out *out, const PatternNode *node);
