// The patterns that FastISel can use: one operator on at most two registers or constants, which
// become the operands of one instruction, in the same order. `(add GPR:$a, simm8:$k) -> (ADDI $a,
// imm:$k)` on i32 has the signature `ri_Predicate_simm8`, and ends up in the function
// fastEmit_ISD_ADD_MVT_i32_ri_Predicate_simm8.
#pragma once

#include "ctblgen/pattern/patterns.h"
#include "ctblgen/target/register_classes.h"

// What an operand is, in the order in which the generated functions are sorted.
typedef enum FastOperand { FAST_REGISTER, FAST_FLOAT, FAST_IMMEDIATE } FastOperand;

enum { MOST_FAST_OPERANDS = 2 };

typedef struct OperandSignature {
  uint32_t count;
  FastOperand kinds[MOST_FAST_OPERANDS]; // Zero after the last.
  // For a last operand that is FAST_IMMEDIATE: the number of its predicate plus one, or 0 for none.
  uint32_t predicate;
} OperandSignature;

// What two selections may share, from the least to the most. Each level includes those before it.
typedef enum Level { SAME_NOTHING, SAME_SIGNATURE, SAME_OPCODE, SAME_TYPE, SAME_RESULT } Level;

typedef struct Selection {
  OperandSignature signature;
  const char *opcode;
  Mvt type;   // Of the first operand, or else of the result.
  Mvt result; // isVoid if there is none.
  const Pattern *pattern;
  const RegisterClass *result_class; // NULL for EXTRACT_SUBREG.
  const char *subregister;           // For EXTRACT_SUBREG, the index as C++; otherwise NULL.
  // By operand, the physical register that it must be copied to, or NULL.
  const Record *registers[MOST_FAST_OPERANDS];
} Selection;

typedef struct Selections {
  Vec(Selection) all;               // Sorted by level, and then in the order in which to try them.
  Vec(const Fragment *) immediates; // The immediate predicates, by number.
} Selections;

// Stops with an error if two patterns compete and FastISel could never reach one of them.
Selections selections_find(Target *target, Arena *arena);
Level selections_shared_level(const Selection *a, const Selection *b);
