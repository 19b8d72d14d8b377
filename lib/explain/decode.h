// What some bytes can be read as, for -explain-encoding.
#pragma once

#include "subject.h"

#include "ctblgen/target/encodings.h"
#include "ctblgen/target/registers.h"

// The argument of -explain-encoding.
typedef struct MachineCode {
  Vec(uint8_t) bytes; // As they were written, so a word has its most significant byte first.
  bool is_word;       // It is one number, rather than the bytes in memory.
  bool is_big_endian; // The first byte in memory is the most significant.
} MachineCode;

typedef struct OperandValue {
  const char *name;
  const Record *type; // Its register class or operand def; NULL for a field that is no operand.
  uint32_t width;     // The bits of `number`, or 0 if the encoding does not hold it.
  uint64_t number;
  const Register *reg; // If the class decides.
  const char *text;    // For one that is neither a number nor a register, such as an address.
} OperandValue;

// One instruction that the code matches, or nearly does.
typedef struct Reading {
  const Instruction *instruction;
  const Encoding *encoding; // NULL on X86.
  uint32_t size;            // In bytes.
  Vec(OperandValue) operands;
  IndexVec soft_bits;   // The bits of SoftFail that are wrong, from the highest down.
  IndexVec wrong_bits;  // For a miss: the constant bits that differ, likewise.
  const char *obstacle; // For a miss: what is wrong, in words.
  const char *doubt;    // For a match: why a decoder would likely refuse it, or NULL.
} Reading;

typedef Vec(Reading) Readings;

typedef struct Decoding {
  Readings matches; // The one with the most constant bits first, as a decoder would choose.
  Readings misses;  // The nearest first.
} Decoding;

// For a target whose instructions have an `Inst`.
Decoding decode_fields(Subject *subject, const MachineCode *code);
// For one whose instructions are of class X86Inst. Its misses are those with the same opcode.
Decoding decode_x86(Subject *subject, const MachineCode *code);
// How Intel's manuals would write an instruction's encoding, or NULL if it is not an X86Inst.
const char *x86_notation(Arena *arena, Target *target, const Instruction *instruction);

// The members of an operand's register class. Empty for an operand of another kind.
RegisterList operand_registers(const Subject *subject, const Record *type);
uint64_t register_encoding(const Register *reg);
// Files a reading whose bits match under the matches, or under the misses if it has an obstacle or
// the subtarget lacks the instruction.
void decoding_add(Decoding *decoding, Subject *subject, Reading reading);
// An instruction's or an alias's AsmString in the first syntax, on one line.
const char *syntax_of(Arena *arena, const Record *def);
