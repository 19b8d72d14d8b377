// What X86's decoder must know of an operand's def. The def does not say, so it goes by the name.
#pragma once

#include "ctblgen/support/map.h"

// The places in which an instruction can hold an operand. Each is a bit, so that they make sets.
typedef enum X86Place {
  PLACE_REG = 1 << 0,       // The reg field of ModR/M.
  PLACE_RM = 1 << 1,        // Its r/m field, as a register.
  PLACE_MEMORY = 1 << 2,    // Its r/m field, as an address.
  PLACE_VVVV = 1 << 3,      // The vvvv field of a VEX or EVEX prefix.
  PLACE_MASK = 1 << 4,      // The mask field of an EVEX prefix.
  PLACE_IMMEDIATE = 1 << 5, // Trailing bytes.
  PLACE_ADDRESS = 1 << 6,   // Trailing bytes that may be relocated, or an implied address.
  PLACE_OPCODE = 1 << 7,    // The low bits of the opcode.
} X86Place;

// Operand defs that the decoder treats alike.
typedef struct X86OperandType {
  const char *names; // Separated by spaces.
  const char *type;  // LLVM's OperandType, without TYPE_.
  unsigned places;   // The set of places that can hold them.
  // Their OperandEncoding, without ENCODING_, in the places that do not settle it themselves.
  const char *encoding;
} X86OperandType;

// A table from each name to its X86OperandType.
Table x86_operand_types(Arena *arena);
// The encoding of an operand in a place, or NULL if it cannot be there.
const char *x86_operand_encoding(const X86OperandType *type, X86Place place);
// The place in words.
const char *x86_place_name(X86Place place);
