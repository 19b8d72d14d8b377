// Makes the operand lists that instructions share.
#pragma once

#include "ctblgen/support/map.h"
#include "ctblgen/target/operands.h"

// All that an operand list depends on. Each member is a unique pointer.
typedef struct OperandSource {
  const Dag *outs, *ins;
  const char *constraints;
  const char *not_encoded; // DisableEncoding, or NULL in a release without it.
} OperandSource;

typedef struct OperandBuilder {
  const Target *target;
  Arena *arena;
  Map classes;         // From an operand's def to its OperandClass.
  Table lists;         // From an OperandSource to its Operands.
  uint32_t list_count; // How many lists have been made.
} OperandBuilder;

// Finds or makes a list. Stops with an error at `instruction` if the source is wrong.
const Operands *operands_build(OperandBuilder *builder, const OperandSource *source,
                               const Record *instruction);

// Applies `Constraints` and `DisableEncoding` to `slots`, which are those of `operands`.
void operands_constrain(const Operands *operands, OperandSlot *slots, const OperandSource *source,
                        const Release *release, const Record *instruction);
