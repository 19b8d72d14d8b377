// What X86's fold tables, instruction mappings and mnemonic tables share.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/target/x86.h"

// Some facts about X86's instructions are not in the description: llvm-tblgen has lists of names
// compiled in. A row gives such names as a pattern. {a,b} multiplies it as in a shell, and
// <old|new> makes a pair of names, so that "VORPD<Z256|Y>r{m,r}" is
//
//   VORPDZ256rm to VORPDYrm, and VORPDZ256rr to VORPDYrr
typedef struct NameRow {
  const char *patterns; // Separated by spaces; NULL after the last row.
  ReleaseSet releases;  // Where the row holds; 0 for everywhere.
  unsigned flags;       // The list's own.
} NameRow;

typedef struct NamePair {
  const char *from, *to; // The same, for a pattern without <old|new>.
  unsigned flags;
} NamePair;

typedef Vec(NamePair) NamePairs;

// The names that a list has in the job's release, in order.
NamePairs x86_names(const Job *job, const NameRow *rows);
// The same as a map from the def that has the first name, if there is one, to the second name.
Map x86_name_map(const Job *job, const NameRow *rows);
// Whether a name contains one of the first names of some pairs.
bool x86_name_contains(const char *name, NamePairs parts);

// The instruction with a name, or NULL if no def has it. Stops if the def is something else.
const Instruction *x86_find(const Job *job, const char *name);
// The same, for a name from a compiled-in list: it stops with an error if there is none.
const Instruction *x86_require(const Job *job, const char *name);
// Like `x86_find`, for an instruction's name without its last `count` characters.
const Instruction *x86_find_shortened(const Job *job, const Instruction *instruction, size_t count);

// Whether it is a legacy instruction in its EVEX encoding, which is used only on request.
static inline bool x86_is_promoted(const X86Encoding *encoding) {
  return encoding->map == MAP_4 && encoding->explicit_prefix == EXPLICIT_EVEX;
}

// The Variant of the assembly writer that -asmwriternum selects.
uint32_t x86_variant(const Job *job);
extern const Option x86_options[];
// What precedes the first tab of the assembly string, in capitals, with CC for a ${cond}.
const char *x86_mnemonic(const Job *job, const Instruction *instruction, uint32_t variant);

typedef enum X86OperandKind { X86_OTHER, X86_REGISTER, X86_MEMORY, X86_IMMEDIATE } X86OperandKind;

X86OperandKind x86_operand_kind(const Operand *operand);
// The size in bits of a register or memory operand of `user`.
int64_t x86_operand_size(const Operand *operand, const Instruction *user);
// Whether two operands are of one kind, but differ in size or, for immediates, in type.
bool x86_operands_clash(const Operand *a, const Operand *b, const Instruction *user);
// Operand `index`. Stops with an error if the instruction has too few for `partner`.
const Operand *x86_operand(const Instruction *instruction, uint32_t index,
                           const Instruction *partner);
