// -gen-emitter: getBinaryCodeForInstr, which turns an MCInst into its bits. There is one form for
// encodings of fixed length and one for those of variable length; this is what they share.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/target/encodings.h"

// The cases of a switch. Labels with the same code share a case.
typedef struct Cases {
  Arena *arena;
  Table labels; // From the code of a case to a TextVec of its labels.
} Cases;

// The labels of the case with this code, which the caller must add to if there are none yet.
TextVec *cases_find(Cases *cases, const Out *code);
void cases_add(Cases *cases, const char *label, const Out *code);
// Writes the cases in the order of their code.
void cases_emit(Out *out, const Cases *cases);

// "Namespace::Name".
const char *emitter_label(Arena *arena, const Instruction *instruction);
// The sets in the order of their names, which is the order of `records_derived`.
const EncodingSet *const *emitter_sets_by_name(Job *job, const Encodings *all);
// Reports each encoding that is not of the given kind or is malformed, and then stops if any was.
void emitter_require(const Encodings *all, EncodingKind kind);
// The modes for which some instruction has an encoding of its own, as a mask.
uint64_t emitter_modes(const Encodings *all);

// The head of getBinaryCodeForInstr, whose result is an APInt if `is_wide`.
void emitter_write_head(Job *job, bool is_wide);
// The default case and the brace that ends a switch on opcodes.
void emitter_write_default(Job *job);

void emitter_write_fixed_length(Job *job, const Encodings *all);
void emitter_write_variable_length(Job *job, const Encodings *all);
