// -gen-disassembler has three forms: a general decoder that is driven by `Inst`, and tables of
// their own for the targets named X86 and WebAssembly.
#pragma once

#include "ctblgen/gen/machine_code.h"

// How encodings that do not depend on the hardware mode are spread over the tables of the modes.
typedef enum Duplication {
  DUPLICATE_IN_ALL_MODES,       // O0: every mode that any encoding names.
  DUPLICATE_IN_NAMESPACE_MODES, // O1: the modes that encodings of the same namespace name.
  DUPLICATE_NOWHERE,            // O2: only the default mode.
} Duplication;

typedef struct DecoderOptions {
  Duplication duplication;
  bool uses_function_table;    // Each routine is a function, rather than a case of a switch.
  bool specializes_by_width;   // Each width has its own decodeToMCInst.
  bool skips_unencoded;        // An operand without a field is left to the target.
  bool skips_constant_operand; // So is one whose bits are all constant.
  bool has_long_jumps;         // A table of filters has jumps of 24 bits, where 16 are the default.
} DecoderOptions;

void decoder_emit(Job *job, const DecoderOptions *options);
// The general form of `disassembler_check`.
void decoder_check(Job *job, bool is_strict, DecoderOverlap *overlap, void *context);
void x86_emit_decoder(Job *job);
void webassembly_emit_decoder(Job *job);
