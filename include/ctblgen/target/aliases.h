// Instruction aliases: an InstAlias's result dag, checked against its instruction's operands.
#pragma once

#include "ctblgen/target/instructions.h"

typedef enum ArgumentKind {
  ARGUMENT_NAMED,     // An operand of the alias's assembly string.
  ARGUMENT_IMMEDIATE, // A fixed number.
  ARGUMENT_REGISTER,  // A fixed register.
} ArgumentKind;

// The `part` of an argument that stands for all of its operand.
enum { WHOLE_OPERAND = -1 };

// What the alias supplies for one operand of the instruction, or for one part of it.
typedef struct AliasArgument {
  ArgumentKind kind;
  const char *name;     // Empty unless ARGUMENT_NAMED.
  const Record *record; // The class or operand def, or the register, which is NULL for zero_reg.
  int64_t number;       // For ARGUMENT_IMMEDIATE.
  uint32_t operand;     // The index of the instruction's operand.
  int part;             // Which slot of that operand, or WHOLE_OPERAND.
} AliasArgument;

typedef struct Alias {
  const Record *record;
  const char *asm_string; // With all its variants.
  const Dag *result;
  const Instruction *instruction;
  Vec(AliasArgument) arguments; // In the order of the operands.
} Alias;

// Stops with an error at `def` if the result does not fit the instruction.
Alias *alias_read(Arena *arena, Target *target, const Record *def);

// The slot that an operand of one slot is tied to, or -1.
int operand_copied_slot(const Operands *operands, const Operand *operand);
// Whether aliases leave an operand out, because it is tied to one of the same class.
bool operand_is_implied(const Operands *operands, const Operand *operand);
// The RegisterClass or RegClassByHwMode that a def is or wraps, or NULL.
const Record *register_class_behind(const Release *release, const Record *def);
// Whether an Operand of several slots is parsed a slot at a time, for want of its own match class.
bool operand_parses_by_part(const Record *def);
