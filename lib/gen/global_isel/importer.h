// Importing SelectionDAG patterns as GlobalISel rules. The source of a pattern becomes the checks
// of a rule (source.c, predicates.c), and its result the actions (result.c, classes.c). Each step
// may find that GlobalISel has no equivalent; it then notes why and returns false, and the pattern
// is skipped.
#pragma once

#include "ctblgen/gen/global_isel.h"
#include "ctblgen/gen/match_executor.h"
#include "ctblgen/support/shared_map.h"
#include "ctblgen/target/register_classes.h"

// The defs that the importer treats specially because of their names.
typedef enum Role {
  ROLE_NONE,
  // SDNodes.
  ROLE_BLOCK,
  ROLE_IMMEDIATE,
  ROLE_FLOAT_IMMEDIATE,
  ROLE_TARGET_IMMEDIATE,
  ROLE_TARGET_FRAME_INDEX,
  // Generic opcodes.
  ROLE_CONSTANT,
  ROLE_FRAME_INDEX,
  ROLE_INTEGER_COMPARE,
  ROLE_FLOAT_COMPARE,
  ROLE_INTRINSIC,
  // Instructions of a result.
  ROLE_COPY_TO_REGCLASS,
  ROLE_EXTRACT_SUBREG,
  ROLE_INSERT_SUBREG,
  ROLE_SUBREG_TO_REG,
  ROLE_REG_SEQUENCE,
} Role;

// A generic opcode such as G_LOAD.
typedef struct Generic {
  const Instruction *instruction;
  Role role;
  IndexVec outs, ins; // The TypedOperandFlags of each.
} Generic;

typedef enum TypedOperandFlags { TYPED_POINTER = 1, TYPED_IMMEDIATE = 2 } TypedOperandFlags;

// A GINodeEquiv. All but `plain` may be NULL.
typedef struct NodeEquivalent {
  const Generic *plain, *if_float, *if_convergent, *if_sign_extends, *if_zero_extends;
  bool must_not_be_atomic, must_be_atomic;
} NodeEquivalent;

// What a symbol of a pattern means to GlobalISel. Fields that do not apply are zero.
typedef struct Meaning {
  Role role;
  const NodeEquivalent *node;  // Of an SDNode.
  const uint32_t *parameters;  // The TypedOperandFlags of an intrinsic's parameters.
  const Record *equivalent;    // A ComplexPattern's matcher, or an SDNodeXForm's renderer.
  bool lacks_function;         // The renderer has no RendererFn.
  bool renders_operand;        // The SDNodeXForm is on a `timm`.
  const RegisterClass *rc;     // Of a class or a RegisterOperand; by mode, the first listed.
  bool is_class_by_mode;       // That class is a RegClassByHwMode.
  const Record *zero_register; // A RegisterOperand's GIZeroRegister.
  const char *qualified_name;  // Of a register or a subregister index.
  uint32_t subregister;        // The enum value of a SubRegIndex.
  const char **result_names;   // For each of an instruction's outs, such as "DstI[rd]".
} Meaning;

// A fragment that has C++ for GlobalISel.
typedef struct FragmentCode {
  const char *enumerator; // Such as "GICXXPred_I64_Predicate_simm12".
  bool tests_instruction; // It has GISelPredicateCode.
  bool tests_leaf;        // It has GISelLeafPredicateCode.
} FragmentCode;

// What the imports of all patterns share. Any thread may use it.
typedef struct Importer {
  Target *target;
  const Release *release;
  const ValueTypes *types;
  const Patterns *patterns;
  const Instructions *instructions;
  const DeclaredClasses *classes;
  GiSteps *steps;
  Map equivalents;    // From an SDNode, a ComplexPattern or an SDNodeXForm to its GI...Equiv def.
  Map fragment_codes; // From the def of a fragment to its FragmentCode.
  SharedMap meanings; // From a PatternSymbol to its Meaning.
  SharedMap answers;  // What classes.c has searched for.
  const Instruction *constant, *build_vector, *copy, *implicit_def;
  const Record *build_vector_trunc, *flags_class;
  Mvt bfloat;
} Importer;

// An operand of the source that is a physical register.
typedef struct RegisterInput {
  const PatternSymbol *reg;
  const GiOperand *operand;
} RegisterInput;

// The $base of `(addr $base, $offset)`.
typedef struct ComplexPart {
  const char *name;
  const GiOperand *whole;
  uint16_t index;
} ComplexPart;

// The import of one pattern.
typedef struct Import {
  Importer *importer;
  Arena *arena;   // For what other imports will share.
  Arena *scratch; // For the rest.
  const Pattern *pattern;
  GiDraft *draft;
  Skip skip;
  // What the source leaves for the result.
  Vec(RegisterInput) registers;
  Vec(ComplexPart) parts;
  uint32_t renderer_count;
  // The predicates so far that read their operands, and how many of those are still to be recorded.
  Vec(PredicateCall) readers;
  uint32_t awaited_operands;
} Import;

// meanings.c

Importer *importer_create(Target *target, Arena *arena);
const Meaning *meaning_make(const Import *import, const PatternSymbol *symbol);

static inline const Meaning *meaning_of(const Import *import, const PatternSymbol *symbol) {
  const Meaning *known = shared_map_find(&import->importer->meanings, map_key(symbol));
  return LIKELY(known) ? known : meaning_make(import, symbol);
}

// The C++ that a def of class PatFrags has for one kind of predicate, or "".
const char *fragment_code_for(const Release *release, const Record *def, GiSubject subject);
// NULL if the fragment has no code for GlobalISel.
const FragmentCode *fragment_code(const Importer *importer, const Fragment *fragment);

// import.c

// These note why the pattern is skipped, and return false.
bool skip(Import *import, SkipReason reason, const char *subject);
bool skip_node(Import *import, SkipReason reason, const PatternNode *node);

// The one type of a node's result in the pattern's mode, or MVT_INVALID.
static inline Mvt import_type(const Import *import, const PatternNode *node, uint32_t result) {
  if (result >= node->type_count || !node->types[result])
    return MVT_INVALID;
  const TypeChoices *choices = type_set_in_mode(node->types[result], import->pattern->mode);
  return choices->count == 1 ? choices->first : MVT_INVALID;
}

// The LLT of a type. Gives 0, and skips the pattern, if there is none.
GiType import_low_level_type(Import *import, Mvt type);

typedef struct Imported {
  GiRule *rule; // NULL if the pattern is skipped or left out.
  Skip skip;
  bool is_left_out; // It does not even get a rule ID.
} Imported;

// One for each pattern. The rules are for `table`, but are not added to it.
Imported *import_patterns(Importer *importer, const GiTable *table, Arena *arena);

// source.c, predicates.c and result.c

bool import_source(Import *import);
// Whether the root of a source or a result has only predicates that a root may have.
bool import_allows_root(Import *import, const PatternNode *root);
// Adds the checks of the fragments on an operator. `equivalent` may be NULL.
bool import_predicates(Import *import, GiInsn *insn, const PatternNode *node,
                       const NodeEquivalent *equivalent);
bool import_result(Import *import);

// classes.c

// The class of `value` when the subregister `index` is taken from it, and that of the subregister.
typedef struct ClassPair {
  const RegisterClass *whole, *part;
} ClassPair;

// Both are NULL if no subclass of `rc` has the subregister.
ClassPair classes_split(const Import *import, const RegisterClass *rc, uint32_t index);
// These give NULL if there is no such class.
// The smallest class that holds a physical register with a type.
const RegisterClass *class_of_register(const Import *import, const PatternNode *reg);
// The class that a leaf names, unless it depends on the mode.
const RegisterClass *class_of_leaf(const Import *import, const PatternNode *leaf);
// The class of result `index` of the result's root.
const RegisterClass *class_of_root(const Import *import, uint32_t index);

// Appends the actions that put the operands of a built instruction in register classes.
bool classes_constrain(Import *import, const PatternNode *node, uint32_t insn, GiLines *lines);

static inline GiStep class_step(GiKind kind, const RegisterClass *rc) {
  return (GiStep){kind, .name = rc->qualified_name, .record = rc->def};
}
