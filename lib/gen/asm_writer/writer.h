// What the files of -gen-asm-writer share.
//   steps.c           splits assembly strings into the statements that print them
//   instructions.c    getMnemonic and printInstruction
//   leftovers.c       the switch for what does not fit in the tables
//   register_names.c  getRegisterName
//   alias_patterns.c  when each alias applies
//   alias_tables.c    printAliasInstr
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/template.h"
#include "ctblgen/target/aliases.h"

typedef struct Writer {
  Job *job;
  Arena *arena;
  Out *out;
  Template template;
  const Instructions *instructions;
  const char *target_name;
  uint32_t variant;
  bool passes_subtarget;
} Writer;

// How many items ahead the loops over all instructions ask for memory.
enum { PREFETCH_DISTANCE = 8 };

// What remains to be printed of one instruction.
typedef struct Script {
  const Instruction *instruction;
  const char *mnemonic;  // The text before the first operand, which may be empty.
  const uint32_t *steps; // Indices into `Scripts.statements`; the last one returns.
  uint32_t count;
} Script;

typedef Vec(Script *) ScriptVec;

typedef struct Scripts {
  ScriptVec all;      // In the order of opcodes.
  TextVec statements; // Each distinct statement.
  uint32_t *marks;    // By statement, zero between calls of `scripts_number_by_step`.
} Scripts;

// The length of the letters, digits and underscores that `text` starts with.
size_t script_name_length(const char *text);

Scripts scripts_read(const Writer *writer);
// Numbers the distinct steps at `position` in the order that they first occur, and stores each
// script's number in `numbers`. Returns how many there are.
uint32_t scripts_number_by_step(const Scripts *scripts, ScriptVec list, uint32_t position,
                                uint32_t *numbers);

// An operand that an alias's assembly string may name.
typedef struct PrintedOperand {
  const char *name;
  uint32_t slot;   // Of the MCInst.
  uint32_t method; // Its position in `AliasPatterns.print_methods` from 1, or 0 for printOperand.
} PrintedOperand;

// One way to print an instruction as an alias.
typedef struct AliasPattern {
  const Alias *alias;
  const char *opcode;     // The qualified name of its instruction.
  const char *text;       // Its assembly string in the writer's variant.
  const char *conditions; // Its rows of the Conds table.
  uint32_t condition_count;
  Vec(PrintedOperand) operands;
} AliasPattern;

typedef struct AliasPatterns {
  Vec(AliasPattern) all; // By opcode, then in the order that they are tried.
  Map print_methods;     // From a method's name to the first operand def that has it.
  Map checked_operands;  // From each operand def with an MCOperandPredicate to itself.
} AliasPatterns;

// Returns NULL if the pattern has no operand of this name.
PrintedOperand *alias_pattern_operand(const AliasPattern *pattern, const char *name, size_t length);
AliasPatterns alias_patterns_read(const Writer *writer);

void writer_emit_instructions(Writer *writer, const Scripts *scripts);
void writer_emit_leftovers(const Writer *writer, const Scripts *scripts, ScriptVec list);
void writer_emit_register_names(Writer *writer);
void writer_emit_aliases(Writer *writer, const AliasPatterns *patterns);
