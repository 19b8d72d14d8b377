// What -lint needs of the generators for machine code and assembly: their diagnostics, and what
// their tables hide from each other.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/target/encodings.h"

extern const Generator asm_matcher_generator, asm_writer_generator, compress_inst_generator,
    disassembler_generator, emitter_generator, pseudo_lowering_generator;

// Reports what -gen-emitter would about the encodings that there are, but not that one is missing.
void emitter_check_operands(Job *job);

// Some words fit the constant bits of both encodings, and the decoder tries `winner` first.
typedef void DecoderOverlap(void *context, const Encoding *loser, const Encoding *winner);

// Reports what -gen-disassembler would, except that operands without a field are only a warning,
// since an option allows them. Unless `is_strict`, decoding conflicts are warnings too.
void disassembler_check(Job *job, bool is_strict, DecoderOverlap *overlap, void *context);

// The assembler never chooses `loser`, because `winner` takes the same lines first. `lost_def`
// and `def` are their own defs, or those of aliases of them.
typedef void HiddenSyntax(void *context, const Instruction *loser, const Record *lost_def,
                          const Instruction *winner, const Record *def);

// Runs -gen-asm-matcher. `hidden` is called even if some instructions or aliases have errors.
void asm_matcher_check(Job *job, HiddenSyntax *hidden, void *context);
