// The instructions of a target, in the order of their opcodes, with the properties that their defs
// state. What is inferred from patterns belongs to the pattern layer.
#pragma once

#include "ctblgen/target/field_reader.h"
#include "ctblgen/target/operands.h"

typedef enum InstructionFlagBit {
#define FLAG(name, field) INSTRUCTION_BIT_##name,
#include "ctblgen/target/instruction_flags.def"
#undef FLAG
  INSTRUCTION_FLAG_COUNT
} InstructionFlagBit;

// A set of flags, and the set that holds one: `INSTRUCTION_FLAG(MAY_LOAD)`.
typedef uint64_t InstructionFlags;
#define INSTRUCTION_FLAG(name) ((InstructionFlags)1 << INSTRUCTION_BIT_##name)
// Tests one flag: `instruction_has(instruction, PSEUDO)`.
#define instruction_has(instruction, name)                                                         \
  (((instruction)->flags >> INSTRUCTION_BIT_##name & 1) != 0)

typedef struct Instruction {
  const Record *record;
  const char *name;
  const char *name_space; // "TargetOpcode" for a generic instruction.
  const char *asm_string; // With all its variants; see `asm_string_variant`.
  const Operands *operands;
  const Value *encoding;                   // Its `Inst`, or NULL if it has no such field.
  const Record *mode_encodings;            // Its `EncodingInfos`, or NULL if that is not set.
  const Value *itinerary, *sched_operands; // Its `Itinerary` and `SchedRW`, unchecked.
  RecordList implicit_defs, implicit_uses;
  InstructionFlags flags;
  // Which of MAY_LOAD, MAY_STORE and HAS_SIDE_EFFECTS are `?`. Those are clear in `flags`.
  InstructionFlags unset_flags;
  // Its position in `Instructions.items`, which is its opcode if it is below `Instructions.count`.
  uint32_t index;
  bool is_generic; // Its namespace is "TargetOpcode".
} Instruction;

typedef struct Instructions {
  // The generic instructions in the order of TargetOpcodes.def, then the target's pseudos and then
  // its others, both sorted bytewise by name.
  const Instruction *items;
  uint32_t count;
  uint32_t generic_count;
  uint32_t pseudo_count; // Of the target's own.
  // The items from `count` up to `total` have no opcode. They are the defs that specialise a
  // generic pseudo for the target.
  uint32_t total;
  uint32_t operand_list_count;
  const char *name_space; // That of the first of the target's own instructions, or "".
  const uint32_t *by_id;  // From a record's id to its index plus one, or 0.
} Instructions;

const Instructions *target_instructions(Target *target);

// The instruction of a def, or NULL if `record` is NULL or not of class Instruction.
static inline const Instruction *instruction_find(const Instructions *all, const Record *record) {
  uint32_t entry = record ? all->by_id[record->id] : 0;
  return entry ? &all->items[entry - 1] : NULL;
}

// `record_prefetch` for a loop over opcodes that reads the fields of their defs.
static inline void instructions_look_ahead(const Instructions *all, uint32_t opcode) {
  record_prefetch(all->items[MIN(opcode + RECORD_LOOK_AHEAD, all->count - 1)].record,
                  all->items[MIN(opcode + RECORD_LOOK_AHEAD / 2, all->count - 1)].record);
}

// Like `instruction_find`, but stops with an error at `user` if `record` is not an instruction.
const Instruction *instruction_of(const Instructions *all, const Record *record,
                                  const Record *user);

// For an output that concerns few instructions, reading just those is cheaper than building all.
// They have no `index`, and the ids of their operand lists are the reader's own.
typedef struct InstructionReader InstructionReader;
InstructionReader *instruction_reader_create(const Target *target, Arena *arena);
// Stops with an error at `user` if the value is not a def of class Instruction.
const Instruction *instruction_read(InstructionReader *reader, const Value *value,
                                    const Record *user);
// Fills a zeroed instruction from entry `index` of a list of them, which is being read in order.
void instruction_read_next(InstructionReader *reader, RecordList defs, uint32_t index,
                           Instruction *instruction);

// Resolves each `{first|second}` in an assembly string to one variant. Returns `text` itself if it
// has none. A brace that is never closed reaches to the end, with a warning at `user`.
const char *asm_string_variant(Arena *arena, const char *text, uint32_t variant,
                               const Record *user);

// "Namespace::Name", or just the name if the def has no Namespace field or an empty one.
void record_emit_qualified(Out *out, const Record *record);
const char *record_qualified_name(Arena *arena, const Record *record);

// The target's def of class InstrInfo.
const Record *target_instruction_set(const Target *target);
// Whether `Inst{0}` is the most significant bit, so that encoders and decoders must reverse the
// bits of every encoding that is neither generic nor a pseudo. The records are left as they are.
bool target_reverses_bits(const Target *target);
// Whether a `?` in mayLoad, mayStore or hasSideEffects may be guessed when no pattern settles it.
bool target_guesses_flags(const Target *target);

// Entry `number` of one of the target's lists. They stop with an error if there is none.
const Record *target_asm_writer(const Target *target, uint64_t number);
const Record *target_asm_parser(const Target *target, uint64_t number);
RecordList target_asm_parser_variants(const Target *target);
