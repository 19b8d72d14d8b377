// A CompressPat, checked and resolved: which operands of a full instruction and of its compressed
// form correspond, and which are fixed.
#pragma once

#include "ctblgen/target/asm_conditions.h"
#include "ctblgen/target/instructions.h"

typedef enum BindingKind { BIND_OPERAND, BIND_NUMBER, BIND_REGISTER } BindingKind;

// What a pattern says about one slot of an instruction.
typedef struct Binding {
  BindingKind kind;
  const Record *record; // The operand's type as the pattern gives it, or the register.
  const Record *type;   // The type that the instruction has for the slot.
  const char *name;     // The operand's name in the pattern, or NULL.
  int64_t number;       // For BIND_NUMBER.
  uint32_t partner;     // For BIND_OPERAND: the slot of the other form that it is copied from.
  int repeats;          // An earlier slot that must hold the same register, or -1.
  bool is_tied;         // The instruction ties it to an output, so the pattern leaves it out.
} Binding;

typedef struct Form {
  const Instruction *instruction;
  Binding *bindings; // By slot.
} Form;

typedef struct Compression {
  const Record *record;
  Form full, compressed;
  bool is_one_way; // The compressed form is never expanded by this pattern.
} Compression;

typedef Vec(Compression) CompressionVec;

// In the order of their names. Stops if any is wrong.
CompressionVec compressions_read(Target *target, Arena *arena);

// The features that must hold for a pattern to give the form `result`. First comes one condition
// with every single test, which may be empty, and then the distinct choices. All are sorted.
typedef Vec(FlatCondition) FeatureConditions;
FeatureConditions compression_features(Arena *arena, const Compression *pattern,
                                       const Form *result);
