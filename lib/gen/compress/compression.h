// A CompressPat, checked and resolved: which operands of a full instruction and of its compressed
// form correspond, and which are fixed.
#pragma once

#include "ctblgen/target/asm_conditions.h"
#include "ctblgen/target/instructions.h"

typedef enum BindingKind { BIND_OPERAND, BIND_NUMBER, BIND_REGISTER } BindingKind;

// What a pattern says about one slot of an instruction. Releases that do not know of operands with
// several parts take each operand for a slot.
typedef struct SlotBinding {
  BindingKind kind;
  const Operand *operand; // The instruction's operand that the slot belongs to.
  const Record *record;   // The operand's type as the pattern gives it, or the register.
  const Record *type;     // The type that the instruction has for the slot.
  const char *name;       // The operand's name in the pattern, or NULL.
  int64_t number;         // For BIND_NUMBER.
  uint32_t partner;       // For BIND_OPERAND: the slot of the other form that it is copied from.
  int repeats;            // An earlier slot that must hold the same register, or -1.
  bool is_tied;           // The instruction ties it to an output, so it copies the binding of that.
  bool is_listed;         // The pattern has an argument for it.
} SlotBinding;

typedef struct CompressForm {
  const Instruction *instruction;
  SlotBinding *bindings; // By slot.
  uint32_t count;
} CompressForm;

typedef struct Compression {
  const Record *record;
  CompressForm full, compressed;
  bool is_one_way; // The compressed form is never expanded by this pattern.
} Compression;

typedef Vec(Compression) CompressionVec;

// In the order of their names. Stops if any is wrong.
CompressionVec compressions_read(Target *target, Arena *arena);

// The features that must hold for a pattern to give the form `result`. First comes one condition
// with every single test, which may be empty, and then the distinct choices. All are sorted.
typedef Vec(FlatCondition) FeatureConditions;
FeatureConditions compression_features(Arena *arena, const Compression *pattern,
                                       const CompressForm *result);
