// How instructions are laid out in bits: what the `Inst` field of a def fixes, and where it places
// the bits of operands. `Inst` is either bits, or a dag for a target of variable length. The
// emitter and the disassembler both work from this.
#pragma once

#include "ctblgen/target/instructions.h"
#include "ctblgen/target/modes.h"

// The longest encoding that a dag may describe, and the most parts that it may have.
enum { ENCODING_BIT_LIMIT = 1 << 20 };

// The functions that an `operand` or a `slice` in a dag names for itself, or "".
typedef struct RunCoders {
  const char *encoder, *decoder;
} RunCoders;

// Consecutive bits of an operand that lie in consecutive bits of the instruction.
typedef struct EncodingRun {
  const char *name;        // The field that holds the operand; in a dag, "$name" or "$name.part".
  const RunCoders *coders; // NULL unless the run comes from a dag.
  uint32_t at;             // The lowest bit in the instruction.
  uint32_t from;           // The lowest bit in the operand.
  uint32_t width;
  bool is_lone_bit; // The field is a `bit`, rather than bits.
} EncodingRun;

typedef enum EncodingKind {
  ENCODING_ABSENT, // The def has no `Inst`, or one that is neither bits nor a dag.
  ENCODING_FIXED,
  ENCODING_VARIABLE,
} EncodingKind;

// Bit 0 is the least significant, also for a target that numbers its bits the other way.
typedef struct Encoding {
  const Record *record; // The def that has the `Inst`: the instruction's own, or another.
  const Instruction *instruction;
  const uint64_t *known;   // The bits that are constant, in `bitset_words(width)` words.
  const uint64_t *ones;    // Those of them that are 1.
  const EncodingRun *runs; // Each as long as can be, in rising order of `at`.
  const char *problem;     // What is wrong with a dag, or NULL; see `encoding_check`.
  uint32_t run_count;
  uint32_t width;
  uint32_t mode; // Meaningful if the instruction's encodings are `by_mode`.
  EncodingKind kind;
  bool is_blank; // It says nothing: all its bits are `?`, or the dag has no parts.
} Encoding;

// The ways to encode one instruction: one for each mode of its EncodingInfos, or else its own.
typedef struct EncodingSet {
  const Instruction *instruction;
  const Encoding *items; // In rising order of mode.
  uint32_t count;
  bool by_mode;
} EncodingSet;

// The sets of the instructions that are neither generic nor pseudos, in the order of opcodes.
typedef struct Encodings {
  const EncodingSet *items;
  uint32_t count;
  uint32_t first_opcode;
  bool has_variable_length; // The `Inst` of some instruction, which may be a pseudo, is a dag.
} Encodings;

const Encodings *target_encodings(Target *target);

// Reads a def that is not part of the above, such as an AdditionalEncoding.
Encoding encoding_read(Arena *arena, const Target *target, const Record *record,
                       const Instruction *instruction);
// Reports the encoding's problem and gives false, if it has one. Reading leaves that to the user,
// since a fault in an instruction that an output skips is no reason to refuse the output.
bool encoding_check(const Encoding *encoding);

// The encoding that applies in a mode, or NULL. A default is no fallback for another mode.
const Encoding *encoding_in_mode(const EncodingSet *set, uint32_t mode);
