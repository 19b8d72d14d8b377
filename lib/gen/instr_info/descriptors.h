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

// How LLVM finds the register class of an operand.
typedef enum ClassLookup { LOOKUP_NONE, LOOKUP_BY_MODE, LOOKUP_POINTER } ClassLookup;

// An MCOperandInfo. It has no padding, so equal operands have equal bytes.
typedef struct OperandInfo {
  const Record *register_class; // A RegisterClass or a RegClassByHwMode, or NULL.
  const char *type;             // Such as "MCOI::OPERAND_REGISTER"; unique as a pointer.
  uint64_t pointer_kind;        // The RegClassKind of a PointerLikeRegClass.
  uint16_t tied_to;
  uint16_t constraint; // A Constraint.
  uint8_t lookup;      // A ClassLookup.
  bool is_predicate, is_optional_def, is_branch_target;
} OperandInfo;

// Lists laid end to end, each stored once.
typedef struct PackedLists {
  Table lists;   // From the items of a list to its offset.
  uint32_t size; // The number of items in all.
} PackedLists;

typedef struct Descriptors {
  Descriptor *items;     // By opcode.
  PackedLists operands;  // Lists of uint32_t, which are positions in `operand_infos`.
  Table operand_infos;   // Its keys are the distinct OperandInfos.
  PackedLists implicits; // Lists of register defs: the uses, and then the defs.
  // By opcode, the feature that deprecates an instruction and the name of the function that tells
  // whether it is deprecated, or NULL. An array is NULL if all its entries would be.
  const char **deprecating_features, **deprecation_checks;
} Descriptors;

Descriptors descriptors_build(const InstrInfo *info);

// The inside of the initialiser of the table: descriptors, operands and implicit registers.
void instr_emit_descriptor_table(const InstrInfo *info, const Descriptors *descriptors);
