// The operands of an instruction: its outs and then its ins, without `variable_ops`. An operand
// fills one or more slots, which are the operands of the MachineInstr or MCInst.
#pragma once

#include "ctblgen/target/target.h"

typedef enum OperandKind {
  OPERAND_REGISTER_CLASS,   // A RegisterClass or a RegClassByHwMode.
  OPERAND_REGISTER_OPERAND, // A RegisterOperand.
  OPERAND_CUSTOM,           // An Operand.
  OPERAND_POINTER_LIKE,     // A PointerLikeRegClass.
  OPERAND_UNKNOWN,          // `unknown`.
} OperandKind;

// What follows from an operand's def alone. There is one for each def.
typedef struct OperandClass {
  const Record *record;
  OperandKind kind;
  const char *print_method;   // "printOperand" unless the def names one.
  const char *encoder_method; // "" if there is none.
  const char *operand_type;   // With its namespace, such as "MCOI::OPERAND_REGISTER".
  const Dag *parts;           // MIOperandInfo, which may be empty; NULL unless OPERAND_CUSTOM.
  bool is_predicate;          // A PredicateOp.
  bool is_optional_def;       // An OptionalDefOperand.
} OperandClass;

typedef enum Constraint { CONSTRAINT_NONE, CONSTRAINT_EARLY_CLOBBER, CONSTRAINT_TIED } Constraint;

typedef struct OperandSlot {
  // The def of this part of the operand, or the operand's own if it has no parts. NULL for a part
  // that is not a def.
  const Record *record;
  const char *name;           // The name from `(mem $base, $offset):$addr`, or NULL.
  const char *encoder_method; // "" if there is none.
  uint32_t operand;           // The index of the operand that the slot belongs to.
  uint16_t tied_to;           // For CONSTRAINT_TIED: the slot of the output.
  uint8_t constraint;         // A Constraint.
  // In releases with DisableEncoding: named there, or encoded by the method of the first slot.
  bool is_not_encoded;
} OperandSlot;

typedef struct Operand {
  const Record *record; // The register class or operand def.
  const OperandClass *info;
  const char *name;    // Without its dollar sign; unique as a pointer.
  uint32_t first_slot; // An index into `Operands.slots`.
  uint32_t slot_count; // At least 1.
  uint32_t position;   // Among the outs and ins as written, where `variable_ops` counts.
} Operand;

// Instructions with the same outs, ins and constraints share one list.
typedef struct Operands {
  const Operand *items;
  uint32_t count;
  uint32_t def_count; // How many of the items are outs.
  const OperandSlot *slots;
  uint32_t slot_count;
  uint32_t id; // Below `Instructions.operand_list_count`, for work that is done once for a list.
  const Dag *outs, *ins; // As written.
  bool is_variadic;      // Has `variable_ops`.
  bool has_predicate;    // Has a PredicateOp.
  bool has_optional_def; // Has an OptionalDefOperand.
} Operands;

// How many slots the outs fill.
static inline uint32_t operands_output_slots(const Operands *operands) {
  return operands->def_count < operands->count ? operands->items[operands->def_count].first_slot
                                               : operands->slot_count;
}

// The index of the operand with a name, or -1. The name need not be the unique copy.
int operands_find(const Operands *operands, const char *name);
// The slot that a slot's own name (see `OperandSlot.name`) refers to, or -1. After `variable_ops`
// that may be another slot, with a warning at `user`.
int operands_find_slot(const Operands *operands, const char *name, const Record *user);
// Like `operands_find`, but stops with an error at `user` if there is no such operand.
uint32_t operands_named(const Operands *operands, const char *name, const Record *user);
// The slot that "$name", "$name.part" or a slot's own name refers to; stops with an error at `user`
// if there is none. Naming a whole operand of several slots gives the first if `allow_whole`, and
// is an error otherwise.
uint32_t operands_parse_name(const Operands *operands, const char *text, bool allow_whole,
                             const Record *user);
// The slot that the first tied slot of an operand is tied to, or -1.
int operand_tied_slot(const Operands *operands, const Operand *operand);
// The def of a slot. Stops with an error at the operand's def if the part is something else.
const Record *operands_slot_def(const Operands *operands, uint32_t slot);

// The register class of a RegisterOperand; any other def, or NULL, is returned as it is.
const Record *operand_unwrap(const Record *def);
// Whether a def, which may be NULL, is a RegisterClass or a RegClassByHwMode.
bool is_register_class_like(const Release *release, const Record *def);
// Whether a def, which may be NULL, is `zero_reg`, which stands for no register.
bool is_zero_register(const Record *def);

// A slot's own name, or else that of the operand which it is a part of.
static inline const char *operands_slot_name(const Operands *operands, uint32_t index) {
  const OperandSlot *slot = &operands->slots[index];
  return slot->name ? slot->name : operands->items[slot->operand].name;
}
