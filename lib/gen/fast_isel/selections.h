// The patterns that FastISel can use: one operator on at most two registers or constants, which
// become the operands of one instruction, in the same order.
#pragma once

#include "ctblgen/pattern/patterns.h"
#include "ctblgen/target/register_classes.h"

// What an operand is. FAST_IMMEDIATE + 1 + N is a constant that passes immediate predicate N.
enum { FAST_REGISTER, FAST_FLOAT, FAST_IMMEDIATE };
enum { MOST_FAST_OPERANDS = 2 };

typedef struct Signature {
  uint32_t count;
  uint32_t kinds[MOST_FAST_OPERANDS]; // Zero after the last.
} Signature;

// What two selections may share, from the least to the most. Each level includes those before it.
typedef enum Level { SAME_NOTHING, SAME_SIGNATURE, SAME_OPCODE, SAME_TYPE, SAME_RESULT } Level;

typedef struct Selection {
  Signature signature;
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
