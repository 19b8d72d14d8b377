// The contents of a target's MCInstrDesc table, before it is printed.
#pragma once

#include "instr_info.h"

typedef struct Descriptor {
  const Instruction *source; // The instruction, or the def that specialises it for the target.
  InstructionFlags flags;    // With those that patterns imply.
  uint64_t target_flags;     // TSFlags.
  uint32_t size;
  uint32_t def_slots;
  uint32_t sched_class;
  uint32_t operands_offset;
  uint32_t implicit_offset;
} Descriptor;

// Lists laid end to end, each stored once.
typedef struct PackedLists {
  Table lists;   // From the items of a list to its offset.
  uint32_t size; // The number of items in all.
} PackedLists;

typedef struct Descriptors {
  Descriptor *items;     // By opcode.
  PackedLists operands;  // Lists of uint32_t, which are positions in `operand_texts`.
  Table operand_texts;   // Each distinct MCOperandInfo initialiser, with a space and a comma.
  PackedLists implicits; // Lists of register defs: the uses, and then the defs.
  // By opcode, the feature that deprecates an instruction and the name of the function that tells
  // whether it is deprecated, or NULL. An array is NULL if all its entries would be.
  const char **deprecating_features, **deprecation_checks;
} Descriptors;

Descriptors descriptors_build(const InstrInfo *info);

// The inside of the initialiser of the table: descriptors, operands and implicit registers.
void instr_emit_descriptor_table(const InstrInfo *info, const Descriptors *descriptors);
