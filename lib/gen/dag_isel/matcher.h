// The program that SelectionDAGISel interprets. Each pattern becomes an array of steps (match.c,
// result.c), and the arrays are merged into a tree whose nodes point into them (factor.c).
#pragma once

#include "ctblgen/pattern/rank.h"
#include "ctblgen/target/registers.h"

typedef enum StepKind {
#define STEP(kind, name, role) STEP_##kind,
#include "steps.def"
#undef STEP
  STEP_KIND_COUNT
} StepKind;

// Children and slots below this have opcodes of their own, such as OPC_MoveChild3.
enum { SHORT_FORMS = 8 };

// Why a step records a node; the comments of the table tell.
typedef enum RecordReason {
  RECORD_NAMED,
  RECORD_CHAIN,
  RECORD_GLUE,
  RECORD_REGISTER,
  RECORD_COMPLEX, // The input of a ComplexPattern that is written as an operator.
} RecordReason;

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
    const Instruction *instruction; // What EMIT_NODE or MORPH makes.
    const Fragment *fragment;       // What PREDICATE tests.
  };
  const Pattern *pattern; // What COMPLETE or MORPH finishes.
  uint32_t coverage;      // Its index for -instrument-coverage.
  uint8_t flags;          // NodeFlag masks.
  uint8_t fixed_count;    // With NODE_VARIADIC: how many operands the pattern has matched itself.
  bool captures_symbol;   // The instruction supports a deactivation symbol.
  uint8_t slot_count, type_count;
  uint16_t items[]; // The slots, then the types of the results.
} StepList;

typedef struct Step {
  uint8_t kind;  // A StepKind.
  uint8_t place; // The child that it looks at; for COMPLEX and emitting steps, the slot it reads.
  Mvt type;
  uint16_t slot; // The first slot that it fills. Steps that differ only here are equal.
  // Also ignored in comparing: the RecordReason, which result TYPE tests, whether PREDICATE has a
  // `list`, or the value of an enumerator.
  uint16_t extra;
  union {
    int64_t value;            // A constant, a mask, or the slot for SAME.
    const PatternNode *node;  // For RECORD and COMPLEX.
    const SdNode *operator_;  // For OPCODE.
    const char *condition;    // For CONDITION.
    const Fragment *fragment; // For PREDICATE.
    const Record *record;     // A CondCode, or the def that an enumerator stands for.
    const Register *reg;      // NULL for zero_reg.
    const PatternSymbol *transform;
    StepList *list;
  };
} Step;

static inline const Fragment *step_fragment(const Step *step) {
  return step->extra ? step->list->fragment : step->fragment;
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

// A scope that tries all the patterns in turn. Stops if one of them cannot be translated.
Matcher matcher_build(Target *target, Arena *arena);
// Lets the arms of a scope share their first steps, and turns scopes into switches.
void matcher_factor(Target *target, Arena *arena, Matcher *scope);

// Reports patterns whose order matters and is not known, as the records come from a saved dump.
void matcher_check_ties(Target *target, Arena *arena);
