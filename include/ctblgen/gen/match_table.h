// The match table that GlobalISel's instruction selector and its combiners execute.
//
// A rule is first a draft: a tree of instructions and operands with the checks on each, and a list
// of actions. For `(add GPR:$a, 1) => (INC GPR:$a)`:
//
//   GiDraft *draft = gi_draft(scratch, steps);
//   GiInsn *add = gi_root(draft, NULL);
//   gi_check_insn(add, (GiStep){GI_CHECK_OPCODE, .instruction = g_add});
//   GiOperand *result = gi_operand(add, 0, "dst"), *a = gi_operand(add, 1, "a");
//   gi_check(gi_operand(add, 2, NULL), (GiStep){GI_CHECK_CONSTANT, .value = 1});
//   gi_act(draft, (GiStep){GI_BUILD, .instruction = inc});
//   gi_act(draft, gi_copy(0, result));
//   gi_act(draft, gi_copy(0, a));
//   gi_erase_root(draft);
//   gi_table_add(&table, gi_finish(arena, &table, draft), features, id);
//
// Each check and action is a GiStep, which match_steps.def turns into one line of the table. A line
// is spelt once however many rules have it, so a finished rule is an array of pointers. Drafts may
// be built and finished on any thread.
#pragma once

#include "ctblgen/support/map.h"
#include "ctblgen/target/instructions.h"
#include "ctblgen/target/value_types.h"

// A low-level type (LLT), packed so that the numbers sort as the table's TypeObjects do. 0 is no
// type. A negative number is a type that the rule has recorded; see `gi_type_of_operand`.
typedef int64_t GiType;

GiType gi_scalar_type(uint32_t bits);
GiType gi_pointer_type(uint32_t address_space, uint32_t bits);
// The LLT of a machine value type, or 0 if it has none.
GiType gi_value_type(const ValueTypes *types, Mvt type);
// The size of a whole value; for a scalable vector, the least.
uint32_t gi_type_bits(GiType type);

typedef enum GiKind {
#define STEP(kind, rank, text) GI_##kind,
#define SHORT(kind, text)
#include "ctblgen/gen/match_steps.def"
#undef SHORT
#undef STEP
} GiKind;

// A check or an action. Set the fields that its text in match_steps.def names. What they point to
// must last, unchanged, as long as the GiSteps.
typedef struct GiStep {
  GiKind kind;
  uint16_t insn, op;             // The instruction and the operand that it is about.
  uint16_t other_insn, other_op; // A second such pair.
  uint32_t index;                // A temporary register, a renderer or a recorded operand's place.
  int64_t value;
  GiType type;
  const char *name;
  const Record *record;
  const Instruction *instruction; // In a root's GI_CHECK_OPCODE, its `index` must be its opcode.
  const IntVec *list;
} GiStep;

// The store of unique lines, which also knows every type that a step has mentioned. Tables that
// share a store list each other's types, as llvm-tblgen's do when one run writes several.
typedef struct GiSteps GiSteps;
typedef struct GiLine GiLine;

GiSteps *gi_steps_create(Arena *parent, const Release *release);
// A copy of a text that lasts as long as the store. Equal texts give one pointer.
const char *gi_text(GiSteps *steps, const char *text);

// Drafts.

typedef struct GiDraft GiDraft;
typedef struct GiInsn GiInsn;

typedef struct GiCheck {
  const GiLine *line;
  GiInsn *nested; // The instruction that the line records, if it does.
  struct GiCheck *next;
} GiCheck;

typedef struct GiChecks {
  GiCheck *first, *last;
  uint32_t count;
} GiChecks;

typedef struct GiOperand {
  GiInsn *insn;
  const char *name; // Or NULL.
  struct GiOperand *next;
  GiChecks checks;
  GiType recorded_type; // What `gi_type_of_operand` gave, or 0.
  uint32_t renderer;    // For the caller: the renderer of its complex pattern.
  uint16_t index;       // Its place in the MachineInstr.
  bool is_repeat;       // An earlier operand has its name. It takes no further checks.
  bool is_variadic;     // The caller sets this if it stands for all the rest. It takes no checks.
} GiOperand;

struct GiInsn {
  GiDraft *draft;
  const char *name; // Or NULL.
  GiChecks checks;  // The first must be that of its opcode.
  GiOperand *first_operand, *last_operand;
  uint32_t operand_count;
  uint16_t id;            // Its index in State.MIs.
  bool has_more_operands; // The caller sets this to leave out the check of their number.
};

typedef Vec(const GiLine *) GiLines;

struct GiDraft {
  GiSteps *steps;
  Arena *scratch;
  Vec(GiInsn *) insns;       // By id; the root is the first.
  Vec(GiOperand *) named;    // The first operand of each name.
  GiLines first_checks;      // What is checked before the root.
  GiLines last_checks;       // What the actions need checked.
  GiLines actions;           // In order.
  const char *custom_action; // If set, the rule ends with GIR_DoneWithCustomAction.
  int recorded_types;        // How many `gi_type_of_operand` has handed out.
  bool ignores_copies;       // Whether operands and instructions added now look through COPYs.
  bool erases_root;
};

GiDraft *gi_draft(Arena *scratch, GiSteps *steps);
// A name is NULL or empty for none, and must last as a step's does.
GiInsn *gi_root(GiDraft *draft, const char *name);
// The instruction that defines an operand. NULL if the operand takes no checks.
GiInsn *gi_nested(GiOperand *operand, const char *name);
// Adds an operand. If its name is taken, it is checked to be the same as the first of that name.
GiOperand *gi_operand(GiInsn *insn, uint32_t index, const char *name);
// Names an operand that had no name, likewise.
void gi_name_operand(GiOperand *operand, const char *name);

// These give NULL if nothing has the name.
GiOperand *gi_find_operand(const GiDraft *draft, const char *name);
GiInsn *gi_find_insn(const GiDraft *draft, const char *name);

// These fill in the step's `insn` and `op`.
void gi_check_insn(GiInsn *insn, GiStep step);
void gi_check(GiOperand *operand, GiStep step);
// Adds a check that runs before any other but that of the features.
void gi_check_first(GiDraft *draft, GiStep step);
bool gi_has_check(const GiChecks *checks, GiKind kind);
// Has the rule record an operand's type, and returns what stands for that in actions.
GiType gi_type_of_operand(GiOperand *operand);

const GiLine *gi_line(GiSteps *steps, GiStep step);
// Appends an action. GI_REPLACE brings its GI_CHECK_CAN_REPLACE with it.
void gi_act(GiDraft *draft, GiStep step);
// Inserts an action before `draft->actions.items[position]`.
void gi_act_at(GiDraft *draft, uint32_t position, GiStep step);
// Has the rule erase its root, once however often it is asked to.
void gi_erase_root(GiDraft *draft);

// The action that adds a matched operand to the instruction `insn` that is being built.
static inline GiStep gi_copy(uint32_t insn, const GiOperand *from) {
  return (GiStep){from->is_variadic ? GI_COPY_REMAINING : GI_COPY, .insn = (uint16_t)insn,
                  .other_insn = from->insn->id, .other_op = from->index, .name = from->name};
}

// Tables.

typedef struct GiRule GiRule;
typedef struct GiTree GiTree;
// The subtarget features and the hardware mode that a rule needs.
typedef struct GiFeatures GiFeatures;

typedef enum GiCoverage {
  GI_COVERAGE_NONE,    // A combiner's rules have no GIR_Coverage.
  GI_COVERAGE_COMMENT, // It is commented out.
  GI_COVERAGE_COUNTED,
} GiCoverage;

// Start with the fields down to `describe_context`, and leave the others zero.
typedef struct GiTable {
  Target *target;
  Arena *arena;
  GiSteps *steps;
  const char *class_name; // The C++ class that executes it.
  bool is_optimized;
  bool is_stable; // For --stable: no order depends on how many digits an anonymous number has.
  GiCoverage coverage;
  // Writes the GI_DESCRIPTION of the rule that has `source`. Any thread may call it.
  void (*describe)(Out *out, const void *context, const void *source);
  const void *describe_context;

  Vec(GiRule *) rules;
  GiTree *tree;       // The rules once they are arranged.
  Map features;       // The Predicate defs, in the order of their bits.
  Table modes;        // The conditions of the hardware modes, in the order of their bits.
  Table feature_sets; // From a mode and predicates to their GiFeatures.
} GiTable;

// Gives a bit to each predicate with a CondString, and to the mode, if they have none yet.
// `mode_condition` is C++, or "" for any mode. Returns NULL if nothing is required.
GiFeatures *gi_require(GiTable *table, RecordList predicates, const char *mode_condition);

// The rule of a draft, which may then be dropped. It reads only the table's settings.
GiRule *gi_finish(Arena *arena, const GiTable *table, const GiDraft *draft);
// Of two rules, the one with the higher score is tried first; then the more specific; then the one
// that was added first. Without this call the score is 0. Warnings go to `def`, and `source` to
// `GiTable.describe`.
void gi_rule_set_source(GiRule *rule, const Record *def, const void *source, int score);
// `features` may be NULL. `id` is the "Rule ID".
void gi_table_add(GiTable *table, GiRule *rule, GiFeatures *features, uint32_t id);
// Orders and optimises the rules once all are added, unless that is done. It may report mistakes.
void gi_table_arrange(GiTable *table);
