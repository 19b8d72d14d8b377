// GICombineRules and the MIR patterns in them, read and checked. In the rule
//
//   def neg_of_neg : GICombineRule<
//     (defs root:$d),
//     (match (G_FNEG $t, $x), (G_FNEG $d, $t)),
//     (apply (COPY $d, $x))>;
//
// `match` and `apply` are each a MirList. The names of operands join the patterns into a graph: $t
// leads from the root, which defines $d, to the other G_FNEG, and $x is a live-in.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/target/instructions.h"
#include "ctblgen/target/intrinsics.h"

typedef enum MirTypeKind { MIR_VALUE_TYPE, MIR_TYPE_OF, MIR_VARIADIC } MirTypeKind;

typedef struct MirType {
  MirTypeKind kind;
  const char *text;     // As in "i32" or "GITypeOf<$x>". Two types are equal if these are.
  const Record *def;    // Of a value type.
  const char *operand;  // The one that a GITypeOf refers to.
  uint32_t least, most; // How many operands a GIVariadic stands for; `most` is 0 for no bound.
} MirType;

typedef struct MirOperand {
  const char *name;    // Without its dollar sign; empty for a plain immediate.
  const MirType *type; // Or NULL.
  int64_t value;
  bool is_immediate;
  bool is_def;
} MirOperand;

typedef enum MirKind {
  MIR_INSTRUCTION, // An instruction or an intrinsic.
  MIR_FRAGMENT,    // A use of a GICombinePatFrag.
  MIR_REPLACE_REG,
  MIR_ERASE_ROOT,
  MIR_ANY_OPCODE, // wip_match_opcode.
  MIR_CODE,       // C++.
} MirKind;

typedef struct MirFragment MirFragment;

typedef struct MirPattern {
  MirKind kind;
  uint32_t index;   // In its list.
  const char *name; // As written after it, or else made up from its position.
  const char *head; // The name of its instruction, fragment or builtin; NULL for the other kinds.
  Vec(MirOperand) operands; // The defs come first.
  uint32_t def_count;
  const Instruction *instruction; // For an intrinsic, the G_INTRINSIC that calls it.
  const Intrinsic *intrinsic;
  const MirFragment *fragment;
  Vec(const Instruction *) opcodes; // Of wip_match_opcode.
  const char *code;
  // From its MIFlags: C++ names of flags, and the names of the patterns to copy flags from.
  bool has_flags;
  TextVec set_flags, clear_flags, copied_flags;
} MirPattern;

typedef struct MirList {
  Vec(MirPattern *) patterns;
  Table operands; // From each name to the pattern that defines it, or to NULL for a live-in.
} MirList;

typedef enum MirRole { MIR_ROOT, MIR_MACHINE_OPERAND, MIR_IMMEDIATE } MirRole;

typedef struct MirParameter {
  const char *name;
  MirRole role;
} MirParameter;

struct MirFragment {
  const Record *record;
  Vec(MirParameter) parameters; // The outs come first.
  uint32_t out_count;
  uint32_t root; // The position of the root among the outs, if it has any.
  Vec(MirList) alternatives;
  bool is_read, has_failed; // Neither, while it is being read.
};

// A variable in which a rule's matching C++ leaves something for its applying C++.
typedef struct MatchData {
  const char *symbol, *type;
  const char *variable;
} MatchData;

typedef struct MirRule {
  const Record *record;
  const char *name;
  uint32_t number; // In its combiner.
  const char *root_name;
  Vec(MatchData) data;
  MirList match, apply;
  const MirPattern *root;
  Vec(const MirPattern *) apply_roots; // What takes the root's place, and is built first.
  Vec(const MirFragment *) fragments;  // Those that it uses.
  uint32_t variant_count;              // The ways to choose an alternative for each use of one.
  bool applies_only_code;
} MirRule;

// What the rules of a run share. Start with the first three fields.
typedef struct MirReader {
  const Job *job;
  Arena *arena;
  InstructionReader *instruction_reader;
  Map instructions; // From a def to its Instruction, for those that rules name.
  Map fragments;    // From a def to its MirFragment.
  Table members;    // From a type to a TextVec of the class members that hold such match data.
  uint32_t member_count;
} MirReader;

// Reads and checks the rule that has its `record`, `name` and `number` set.
void mir_read_rule(MirReader *reader, MirRule *rule);
// Prints a rule for -gicombiner-stop-after-parse.
void emit_mir_rule(Out *out, const Job *job, const MirRule *rule);

// The alternative that a variant of a rule takes for a use of a fragment.
uint32_t mir_alternative(const MirRule *rule, uint32_t variant, const MirPattern *use);
// All those choices, as in "[a[0], b[1]]".
const char *mir_variant_text(Arena *arena, const MirRule *rule, uint32_t variant);

static inline bool mir_mentions(const MirList *list, const char *operand) {
  return table_find_text(&list->operands, operand);
}

// The pattern that defines an operand, or NULL.
static inline const MirPattern *mir_definition(const MirList *list, const char *operand) {
  const TableEntry *entry = table_find_text(&list->operands, operand);
  return entry ? entry->value.constant : NULL;
}

// The pattern that has a name, or NULL.
const MirPattern *mir_find_pattern(const MirList *list, const char *name);
// The position of a fragment's parameter, or -1.
int mir_find_parameter(const MirFragment *fragment, const char *name);

// What the files that read a rule share.

// The name of a dag's operator, or "" if that is not a def.
const char *mir_operator(const Dag *dag);
// Reads argument `index` of a list of patterns in `owner`, which is `rule` or a fragment that it
// uses. `prefix` starts the name of a pattern that has none.
MirPattern *mir_read_pattern(MirReader *reader, MirRule *rule, const Record *owner, const Dag *list,
                             uint32_t index, const char *prefix);
// Stops unless `list` is (`keyword` ...) with at least one argument.
void mir_expect_list(const Record *owner, const Dag *list, const char *keyword);
void mir_append(Arena *arena, MirList *list, MirPattern *pattern);
// Fills in `list->operands`.
void mir_index_operands(Arena *arena, const Record *owner, MirList *list);
// `user` is the rule or the fragment that names it.
const MirFragment *mir_read_fragment(MirReader *reader, MirRule *rule, const Record *user,
                                     const Record *def);
bool mir_is_variadic(const MirPattern *pattern);

// Gives a type that a name has in one place to all the others, or stops if it has two.
void mir_unify_types(Arena *arena, const Record *owner, const MirList *const *lists,
                     uint32_t count);
// Checks the types of a rule, and infers those that its new registers and immediates lack.
void mir_settle_types(const MirReader *reader, const MirRule *rule);
