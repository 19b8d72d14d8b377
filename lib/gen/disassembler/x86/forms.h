// The forms of X86 instructions (MRMSrcReg, RawFrm and so on): which ModR/M bytes each accepts, and
// in which places it holds its operands.
#pragma once

#include "operand_types.h"
#include "x86.h"

// When a form has an operand in a place.
typedef enum X86Presence {
  PRESENT_ALWAYS,
  PRESENT_IF_LEFT,            // If the instruction has an operand that has no place yet.
  PRESENT_IF_MASKED,          // If it has EVEX_K.
  PRESENT_IF_VVVV,            // If it has VEX_4V,
  PRESENT_IF_NEW_DESTINATION, // and that is APX's new data destination,
  PRESENT_IF_VVVV_SOURCE,     // or is not.
} X86Presence;

typedef struct X86FormStep {
  X86Place place; // Zero after the last step.
  X86Presence presence;
} X86FormStep;

// A form, or a series of forms that differ at most in the ModR/M bytes that they accept.
typedef struct X86Form {
  uint8_t first, last;      // Their FormBits.
  ModRmSet modrm;           // What the first accepts.
  const X86FormStep *steps; // One for each operand, in the order of outs and ins.
  uint8_t stride;           // How far each further form of the series moves `modrm` up.
  uint8_t opcode_count; // If a register or a condition is added to the opcode, how many; else 0.
} X86Form;

// Returns NULL if no form has these FormBits.
const X86Form *x86_form(unsigned number);
