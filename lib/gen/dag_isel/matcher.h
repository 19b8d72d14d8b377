// The program that SelectionDAGISel interprets. It walks the DAG from the node to be selected,
// keeps the nodes that it will need in numbered slots, and builds the result from the slots.
// `(add GPR:$a, imm:$k) -> (ADDI GPR:$a, imm:$k)` becomes
//
//   OPC_CheckOpcode ISD::ADD
//   OPC_RecordChild0                       slot 0 = $a
//   OPC_RecordChild1                       slot 1 = $k
//   OPC_MoveChild1
//   OPC_CheckOpcode ISD::Constant
//   OPC_MoveParent
//   OPC_EmitConvertToTarget1               slot 2 = $k as a TargetConstant
//   OPC_MorphNodeTo1 ADDI, i32, slots 0 and 2
//
// match.c and result.c make such an array of steps for each pattern, and factor.c merges the arrays
// into a tree whose nodes point into them. table.h turns the tree into bytes.
#pragma once

#include "ctblgen/pattern/rank.h"
#include "ctblgen/target/registers.h"

typedef enum StepKind {
#define STEP(kind, name, role, slots) STEP_##kind,
#include "steps.def"
  STEP_KIND_COUNT
} StepKind;

// Why a slot holds a node of the source; the comments of the table tell.
typedef enum RecordReason {
  RECORD_NAMED,
  RECORD_CHAIN,
  RECORD_GLUE,
  RECORD_REGISTER, // A physical register, which the result must copy into.
  RECORD_COMPLEX,  // The input of a ComplexPattern.
} RecordReason;

// The OPFL_ flags of a new node.
typedef enum NodeFlag {
  NODE_CHAIN = 1,
  NODE_GLUE_INPUT = 2,
  NODE_GLUE_OUTPUT = 4,
  NODE_MEMORY = 8,
  NODE_VARIADIC = 16,
} NodeFlag;

// The operands of a step that has any number of them.
typedef struct StepList {
  union {
    const PatternSymbol *instruction; // What EMIT_NODE or MORPH makes.
    const Fragment *fragment;         // What PREDICATE tests.
  };
  const Pattern *pattern; // What COMPLETE or MORPH finishes.
  uint32_t position;      // Of that step among all such, in the order of the table.
  bool captures_symbol;   // The instruction supports a deactivation symbol.
  uint8_t flags;          // NodeFlag masks.
  uint8_t fixed_count;    // With NODE_VARIADIC: how many operands the pattern has matched itself.
  uint8_t slot_count, type_count;
  uint16_t items[]; // The slots, then the types of the results.
} StepList;

// A large target has millions of steps, so the kinds share the room of 16 bytes.
typedef struct Step {
  uint8_t kind; // A StepKind.
  union {
    uint8_t child; // What a move, or the child form of a step, looks at.
    uint8_t input; // The slot that COMPLEX, CONVERT, COPY_TO_REGISTER or TRANSFORM reads.
  };
  Mvt type;
  // Two steps that differ only in `slot` and in the union after it can be merged.
  uint16_t slot; // The first slot that it fills.
  union {
    uint16_t reason;       // Of RECORD: a RecordReason.
    uint16_t result;       // Which of the node's results TYPE tests.
    uint16_t has_operands; // Whether PREDICATE has a `list` rather than a `fragment`.
    uint16_t number;       // The value of EMIT_ENUMERATOR's `record`.
  };
  union {
    int64_t value;            // A constant, a mask, or the slot that SAME compares with.
    const PatternNode *node;  // For RECORD and COMPLEX.
    const SdNode *operator_;  // For OPCODE.
    const char *condition;    // For CONDITION.
    const Fragment *fragment; // For PREDICATE.
    const Record *record;     // A CondCode, a ValueType, a register class or a SubRegIndex.
    const Register *reg;      // NULL for zero_reg.
    const PatternSymbol *transform;
    StepList *list; // For MERGE_CHAINS, EMIT_NODE, COMPLETE and MORPH.
  };
} Step;

static inline const Fragment *step_fragment(const Step *step) {
  return step->has_operands ? step->list->fragment : step->fragment;
}

// Steps that run in order, and then perhaps a choice between further matchers.
typedef struct Matcher {
  Step *steps;
  struct Matcher *arms; // In a switch, the first step of each is the test that labels it.
  uint32_t step_count;
  uint32_t arm_count; // 0 if the last step finishes the match.
  uint32_t size;      // In bytes of the table, without a label.
  StepKind branch;    // SCOPE, SWITCH_OPCODE or SWITCH_TYPE.
} Matcher;

// The arms of a branch have their steps far apart in memory, so a walk asks for them all at once.
static inline void matcher_prefetch(const Matcher *matcher) {
  for (uint32_t i = 0; i < matcher->step_count; i += 4)
    __builtin_prefetch(matcher->steps + i);
}

// A scope that tries all the patterns in turn. Stops if one of them cannot be translated.
Matcher matcher_build(Target *target, Arena *arena);
// Lets the arms of a scope share their first steps, and turns scopes into switches.
void matcher_factor(Target *target, Arena *arena, Matcher *scope);

// Reports patterns whose order matters and is not known, as the records come from a saved dump.
void matcher_check_ties(Target *target, Arena *arena);
