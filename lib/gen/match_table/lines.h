// What the files of the match table share: lines, finished rules, and the tree that they form.
#pragma once

#include "ctblgen/gen/match_table.h"
#include "ctblgen/gen/step_writer.h"

// How specific a check is. Of two rules that first differ in a check, that with the lower rank is
// tried first. Checks on instructions are compared only with each other, as are those on operands.
typedef enum Rank {
  RANK_OPCODE = 1,
  RANK_OPERAND_COUNT = 2,
  RANK_IMM_PREDICATE = 3,
  RANK_IS_IMMEDIATE = 4,
  RANK_ORDERING = 5,
  RANK_MEMORY_SIZE = 6,
  RANK_MEMORY_AGAINST_TYPE = 7,
  RANK_ADDRESS_SPACE = 8,
  RANK_ALIGNMENT = 9,
  RANK_SPLAT = 10,
  RANK_NO_USE = 11,
  RANK_ONE_USE = 12,
  RANK_CODE = 13,
  RANK_FLAGS = 14,
  RANK_LEAF_PREDICATE = 15,
  RANK_SAME = 16,
  RANK_COMPLEX = 17,
  RANK_INTRINSIC = 18,
  RANK_COMPARISON = 19,
  RANK_NESTED = 20,
  RANK_CONSTANT = 21,
  RANK_LITERAL = 22,
  RANK_NESTED_CONSTANT = 23, // A G_CONSTANT accepts more than a check of its value does.
  RANK_TYPE = 24,
  RANK_POINTER = 25,
  RANK_BANK = 26,
  RANK_IS_BLOCK = 27,
  RANK_RECORD_OPERAND = 28,
  RANK_RECORD_TYPE = 29,
  RANK_NONE = 30,
} Rank;

struct GiLine {
  const char *text; // Without margin or line end.
  uint32_t length;
  uint32_t size;     // In bytes of the table.
  uint32_t identity; // Rules can share checks of one identity. No output depends on its value.
  uint32_t opcode;   // For a check of an opcode: the same for the same instruction, and dense.
  Rank rank;
  GiStep step;
};

typedef Vec(GiType) GiTypes;

const Release *gi_steps_release(const GiSteps *steps);
// A lasting copy of some bytes, aligned for a pointer. Equal bytes give one copy.
const void *gi_unique(GiSteps *steps, const void *bytes, size_t size);
// Every type that a step has named, sorted.
GiTypes gi_known_types(Arena *arena, const GiSteps *steps);
// The names of instructions, by `GiLine.opcode`.
TextVec gi_opcode_names(const GiSteps *steps);

// "GILLT_v4s32" and "LLT::vector(ElementCount::getFixed(4), 32)".
void emit_gi_type_name(Out *out, GiType type);
void emit_gi_type_constructor(Out *out, GiType type);

struct GiFeatures {
  RecordList predicates;
  int mode;           // Its bit among those of the modes, or -1.
  const char *name;   // "GIFBS_HasA_HasB_HwMode0".
  const GiLine *line; // Its GIM_CheckFeatures.
  bool is_used;       // A rule in the table has it.
};

// The value of `needed_until` for a line that a rule always has.
enum { ALWAYS_NEEDED = UINT16_MAX };

struct GiRule {
  const uint32_t *priority; // See priority.c. Equal ones are one array.
  int score;
  uint32_t id;
  const Record *def; // May be NULL.
  const void *source;
  const GiFeatures *features;
  const GiLine *opcode;   // The check of the root's opcode.
  uint32_t operand_count; // Of the root.
  uint32_t complex_count; // How many complex patterns it checks.
  // The checks on the root that rules could share, in the order in which they are offered.
  const GiLine **conditions;
  // What follows its GIM_Try and GIM_CheckFeatures, without GIR_Coverage. Line i is left out once
  // more than `needed_until[i]` conditions have been checked outside the rule.
  const GiLine **lines;
  const uint16_t *needed_until;
  uint32_t condition_count, line_count;
  uint32_t size; // Of all `lines`, in bytes of the table.
};

const uint32_t *gi_priority(const GiDraft *draft);
// Sorts the table's rules by score and priority.
void gi_sort_rules(GiTable *table);

typedef enum BranchKind {
  BRANCH_RULE,
  BRANCH_GROUP,  // Checks its conditions, then tries its children in order.
  BRANCH_SWITCH, // Goes to the one child that has the right opcode or type.
} BranchKind;

typedef struct Branch Branch;
typedef Vec(Branch) Branches;

struct Branch {
  BranchKind kind;
  // What it checks itself is `rule->conditions` from `first` up to `end`. Those before are checked
  // around it; for a child of a switch, the last of those is its case.
  uint32_t first, end;
  const GiRule *rule; // For a group or a switch, one of those in it.
  Branches children;
  StepLabel case_label, end_label;
};

// The number by which a switch selects the case that has `condition`.
uint32_t gi_case_number(GiTypes types, const GiLine *condition);

struct GiTree {
  Branches top;
  GiTypes types; // See `gi_known_types`.
};

// Writes the lines of an arranged table's array, its closing brace included.
void emit_gi_tree(Out *out, const GiTable *table);
// Writes the bits of the features, the functions that compute them, and the sets that rules need.
void emit_gi_features(Out *out, const GiTable *table);
