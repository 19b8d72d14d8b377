// What the lint checks of encodings and assembly share.
#pragma once

#include "ctblgen/gen/machine_code.h"
#include "ctblgen/lint/lint.h"
#include "ctblgen/pattern/immediates.h"
#include "ctblgen/target/predicate_logic.h"
#include "ctblgen/target/register_classes.h"

// What an encoding does with one slot of its instruction.
typedef struct SlotBits {
  uint64_t placed; // The bits of the operand's value that are in the instruction.
  bool is_encoded; // Some are, or they are the concern of the method of its whole operand.
  bool is_plain;   // No EncoderMethod changes the value on the way.
} SlotBits;

// By slot, in the check's arena.
const SlotBits *code_slot_bits(const Lint *lint, const Encoding *encoding);
// The slot that a run of an encoding comes from, or -1.
int code_run_slot(const Encoding *encoding, const EncodingRun *run);
// Whether two slots are the same, or one is tied to the other.
bool code_are_twins(const Operands *operands, uint32_t a, uint32_t b);
// The register class of a slot, or NULL.
const RegisterClass *code_slot_class(const Lint *lint, const Operands *operands, uint32_t slot);
// The numbers that an operand type, which may be NULL, says it takes: by the name of its
// ParserMatchClass if that is like SImm12 or UImm5, or else as an ImmLeaf.
ImmediateRange code_stated_range(const Record *type);
// How often an assembly string names a slot or its whole operand.
uint32_t code_count_mentions(const char *text, const Operands *operands, uint32_t slot);
// Whether a slot can hold just one value, or is a condition that the instruction's context gives.
bool code_slot_is_implicit(const Lint *lint, const Operands *operands, uint32_t slot);
// Whether an encoding is more than a placeholder, which is all zeros or all ones.
bool code_is_real(const Encoding *encoding);
// The first encoding of an instruction, or NULL if it has none that is real.
const Encoding *code_encoding_of(const Lint *lint, const Instruction *instruction);
// The HWEncoding of a register.
uint64_t code_register_number(const Register *reg);
// "bit 3" or "bits 15-12, 7" for a mask whose lowest bit has the number `first`.
const char *code_bit_list(Arena *arena, uint64_t mask, uint32_t first);

// A HiddenSyntax whose context is a Lint. It reports ambiguous-syntax and its kin.
void code_check_hidden(void *lint, const Instruction *loser, const Record *lost_def,
                       const Instruction *winner, const Record *def);

typedef struct OverlapChecker {
  Lint *lint;
  PredicateLogic *logic;
} OverlapChecker;

// A DecoderOverlap whose context is an OverlapChecker. It reports encoding-overlap.
void code_check_overlap(void *checker, const Encoding *loser, const Encoding *winner);
