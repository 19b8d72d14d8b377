// The encodings of X86's instructions, as the fields of class X86Inst state them. The disassembler
// and X86's own tables both start from these.
#pragma once

#include "ctblgen/target/instructions.h"

// The values of fields, as X86InstrFormats.td numbers them.
enum { FORM_PSEUDO = 0, FORM_PREFIX_BYTE = 10, FORM_DEST_REG = 40, FORM_SOURCE_REG = 41 };
enum { PREFIX_NONE, PREFIX_PD, PREFIX_XS, PREFIX_XD, PREFIX_PS };
enum { SCHEME_LEGACY, SCHEME_VEX, SCHEME_XOP, SCHEME_EVEX };
enum { SIZE_16 = 1, SIZE_32, SIZE_64 };
enum { MAP_4 = 8 };
enum { EXPLICIT_REX2 = 1, EXPLICIT_EVEX = 3 };

// It has only bytes, so two of them can be compared as memory.
typedef struct X86Encoding {
  uint8_t form;            // FormBits: where the operands are.
  uint8_t opcode;          // The last byte of the opcode.
  uint8_t map;             // OpMapBits: the table that the opcode is in.
  uint8_t scheme;          // OpEncBits: legacy, VEX, XOP or EVEX.
  uint8_t prefix;          // OpPrefixBits: the mandatory prefix.
  uint8_t explicit_prefix; // What the assembly must ask for, as with {evex}.
  uint8_t operand_size, address_size;
  uint8_t scale; // Of a compressed displacement, or 0.
  // Bits of the REX, VEX and EVEX prefixes, by their names in the manuals.
  bool w, vvvv, l, l2, k, z, b, u, nf;
  bool ignores_l, ignores_w;
  bool has_rounding_operand, has_lock, has_no_track;
  bool is_parser_only;
  bool is_decoded; // It is no pseudo, and is not just for the parser or the code generator.
} X86Encoding;

typedef struct X86Def {
  const Instruction *instruction;
  X86Encoding encoding;
  bool is_parsable; // Its AsmVariantName is not "NonParsable".
} X86Def;

typedef Vec(X86Def) X86Defs;

// The instructions of class X86Inst, in the order of their opcodes.
const X86Defs *target_x86_defs(Target *target);
