// What the parts of -gen-instr-info share.
#pragma once

#include "ctblgen/gen/generator.h"
#include "ctblgen/support/map.h"
#include "ctblgen/target/instructions.h"

typedef struct InstrInfo {
  Job *job;
  Out *out;
  Arena *arena;
  const Release *release;
  const char *name; // The target's.
  const Instructions *instructions;
  InstructionFlags used_flags; // Those that any instruction has.
  // The names of the instructions, laid end to end with their terminators, and where each starts.
  // Several tables list them all, and the records' own copies are scattered through memory.
  const char *names;
  const uint32_t *name_starts; // By opcode, and then the end.
} InstrInfo;

static inline const char *instr_opcode_name(const InstrInfo *info, uint32_t opcode) {
  return info->names + info->name_starts[opcode];
}

static inline size_t instr_opcode_name_length(const InstrInfo *info, uint32_t opcode) {
  return info->name_starts[opcode + 1] - info->name_starts[opcode] - 1;
}

static inline void instr_emit_opcode_name(const InstrInfo *info, uint32_t opcode) {
  out_bytes(info->out, instr_opcode_name(info, opcode), instr_opcode_name_length(info, opcode));
}

typedef enum Section {
  SECTION_ENUM,
  SECTION_SCHED_ENUM,
  SECTION_TABLE_TYPE,
  SECTION_MC_DESC,
  SECTION_HEADER,
  SECTION_HELPER_DECLS,
  SECTION_HELPERS,
  SECTION_CTOR_DTOR,
  SECTION_OPERAND_NAMESPACE, // The enum of operand names, where OpName is a namespace.
  SECTION_OPERAND_ENUM,
  SECTION_NAMED_OPS,
  SECTION_OPERAND_TYPES_ENUM,
  SECTION_OPERAND_TYPE,
  SECTION_MEM_OPERAND_SIZE,
  SECTION_LOGICAL_SIZES,
  SECTION_LOGICAL_TYPES,
  SECTION_MC_HELPER_DECLS,
  SECTION_MC_HELPERS,
  SECTION_COMPUTE_FEATURES,
  SECTION_OPCODE_CHECKER,
  SECTION_VERIFIER,
  SECTION_MAPPINGS,
  SECTION_COUNT
} Section;

// These write the #ifdef and the namespaces around a section.
void instr_section_begin(const InstrInfo *info, Section section);
void instr_section_end(const InstrInfo *info, Section section);
// Writes text in which @Target@ is the target's name and @Space@ its instructions' namespace.
void instr_emit_for_target(const InstrInfo *info, const char *text);

// The groups of sections, in the order of the output.
void instr_emit_descriptor_sections(const InstrInfo *info);
void instr_emit_operand_names(const InstrInfo *info);
void instr_emit_operand_types(const InstrInfo *info);
void instr_emit_logical_operands(const InstrInfo *info);
void instr_emit_mc_helpers(const InstrInfo *info);
void instr_emit_verifier(const InstrInfo *info);
void instr_emit_mappings(const InstrInfo *info);

// The two sections that declare and define TIIPredicates for a MachineInstr.
void instr_emit_machine_helpers(const InstrInfo *info);

// A row of a table, and the instructions that share it.
typedef struct SharedRow {
  const void *key; // What tells it from other rows.
  size_t size;     // Of the key, in bytes.
  IndexVec members;
} SharedRow;

typedef Vec(SharedRow) SharedRows;

// Appends to `key` what the row of an operand list depends on.
typedef void RowKey(Out *key, const Operands *operands, void *context);

// Groups the instructions that have a flag by their rows, in the order of first use.
SharedRows instr_rows_by_operands(const InstrInfo *info, InstructionFlags flag, RowKey *make_key,
                                  void *context);
// Writes a switch on the opcode's cases: for each row, its members in `name_space`, and then
// "return TABLE[row][COLUMN];".
void instr_emit_row_cases(const InstrInfo *info, SharedRows rows, const char *name_space,
                          const char *table, const char *column);

// Whether a def has a name in the enum of operand types.
bool instr_lists_operand_type(const Record *def);
