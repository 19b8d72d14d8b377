// What the emitter must do for an encoding of fixed length, apart from the text that does it. Far
// fewer plans than instructions differ, so each is kept, and later printed, only once.
//
// `let Inst{11-7} = rd; let Inst{31} = imm{12}; let Inst{30-25} = imm{10-5};` gives three moves:
// one of five bits for rd, and for imm one from bit 12 to bit 31 and one of six bits from bit 5
// to 25.
#pragma once

#include "ctblgen/target/encodings.h"

// One run of an operand's bits to put in place. Plans are compared as bytes, so there is no
// padding.
typedef struct Move {
  const char *name;   // Of the operand's field.
  const char *method; // What gives the operand's value, or "".
  uint32_t slot;
  uint32_t at, from, width; // As in an EncodingRun.
} Move;

// The operands come in the order of their fields, and the moves of each from the highest bit down.
typedef struct Plan {
  const char *post_encoder; // Or "".
  uint64_t count;
  Move items[];
} Plan;

typedef struct Planner {
  Arena *arena;
  bool is_wide;              // Operands are held in an APInt, rather than in 64 bits.
  Table plans;               // Each key is a Plan. The values are the caller's.
  Vec(uint64_t) draft;       // The plan at hand.
  Vec(const Field *) fields; // The field of each of its moves.
} Planner;

// Finds or adds the plan for an encoding. It leaves out the operands that it reports errors for.
TableEntry *plan_encoding(Planner *planner, const Encoding *encoding);
