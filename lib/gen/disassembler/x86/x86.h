// X86's form of the disassembler. At run time the prefixes of an instruction give its attributes,
// and those select a context. The opcode map and the context select a page, the opcode selects a
// decision in it, and the ModR/M byte selects the instruction. For 48 F7 D8, `neg rax`:
//
//   REX.W in 64-bit mode     attributes X86_64BIT | X86_W, which give the context IC_64BIT_REXW
//   no escape byte           the page for that context in the one-byte map
//   opcode F7                a decision by the reg field of ModR/M (MODRM_SPLITREG)
//   ModR/M D8                a register with reg = 3, whose entry in modRMTable is NEG64r
//
// An instruction has one context of its own, and is also entered in the more specific contexts
// whose further prefixes it tolerates.
#pragma once

#include "../disassembler.h"

#include "ctblgen/support/map.h"
#include "ctblgen/target/instructions.h"

// The bits of an index into x86DisassemblerContexts.
enum {
  X86_64BIT = 1 << 0,
  X86_XS = 1 << 1,
  X86_XD = 1 << 2,
  X86_W = 1 << 3,
  X86_OPSIZE = 1 << 4,
  X86_ADSIZE = 1 << 5,
  X86_VEX = 1 << 6,
  X86_L = 1 << 7,
  X86_EVEX = 1 << 8,
  X86_L2 = 1 << 9,
  X86_K = 1 << 10,
  X86_KZ = 1 << 11,
  X86_B = 1 << 12,
  X86_REX2 = 1 << 13,
  X86_NF = 1 << 14,
  X86_U = 1 << 15,
};

// An instruction's leeway: which further contexts it is found in, besides its own.
enum {
  X86_ANY_PREFIX = 1,  // It has no mandatory prefix, so it accepts any.
  X86_IGNORES_L = 2,   // The vector length means nothing to it.
  X86_IGNORES_W = 4,   // Nor does W.
  X86_ANY_ADDRESS = 8, // It does not insist on 64-bit addresses.
  X86_NOT_64BIT = 16,  // It does not exist in 64-bit mode.
};

enum { X86_CONTEXT_WORDS = 4, X86_MAP_COUNT = 12, X86_OPERAND_LIMIT = 6 };

// A set of attributes that has pages of its own.
typedef struct X86Context {
  const char *name;
  unsigned attributes;
  unsigned rank; // Where two instructions claim one place, the higher rank of context wins.
} X86Context;

typedef struct X86Contexts {
  const Release *release;
  unsigned attribute_limit; // The attributes of this release are the bits below this one.
  Vec(X86Context) all;      // In the order of LLVM's InstructionContext.
  Map numbers;              // From the attributes of a context to its position.
  uint64_t in_64bit[X86_CONTEXT_WORDS]; // The contexts that X86_NOT_64BIT rules out.
} X86Contexts;

const X86Contexts *x86_contexts(Arena *arena, const Release *release);
// The context in which to look up bytes that have these attributes.
uint32_t x86_context_of_bytes(const X86Contexts *contexts, unsigned attributes);
// The context of an instruction that requires these attributes.
uint32_t x86_context_of_instruction(const X86Contexts *contexts, unsigned attributes);
// Fills an empty set with all the contexts in which an instruction of `context` is found.
void x86_reach(const X86Contexts *contexts, uint32_t context, unsigned leeway, uint64_t *reached);

// No form looks further into a ModR/M byte for memory than its reg field, so 72 classes of bytes
// are enough: one for each reg with memory, and one for each of the 64 bytes with a register.
enum { MODRM_MEMORY_CLASSES = 8, MODRM_CLASSES = 72 };

typedef struct ModRmSet {
  uint64_t registers; // Bit n is the byte 0xc0 + n.
  uint8_t memory;     // Bit n is the bytes below 0xc0 whose reg field is n.
} ModRmSet;

// Operand lists are compared as bytes, so the names are unique as pointers.
typedef struct X86Operand {
  const char *encoding, *type; // Without ENCODING_ and TYPE_; NULL for NONE.
} X86Operand;

typedef struct X86Instruction {
  const Instruction *instruction; // NULL if it is not decoded.
  ModRmSet modrm;
  uint32_t operand_list; // An index into `X86Tables.operand_lists`.
  uint8_t map;
  uint8_t context;
  uint8_t leeway;
  uint8_t opcode;
  uint8_t opcode_count; // More than 1 if a register or a condition is added to the opcode.
} X86Instruction;

// How much of the ModR/M byte a decision depends on.
typedef enum DecisionKind {
  DECISION_ONE,      // None of it: one entry.
  DECISION_BY_MOD,   // Whether it names memory or a register: two.
  DECISION_BY_REG,   // That and the reg field: 16.
  DECISION_BY_CLASS, // Its class: 72.
} DecisionKind;

typedef struct Decision {
  DecisionKind kind;
  uint32_t offset; // Of its entries in modRMTable; 0 if no instruction has the opcode.
} Decision;

typedef struct X86Tables {
  const X86Contexts *contexts;
  Vec(X86Instruction) instructions; // By opcode, up to the last of class X86Inst.
  Table operand_lists;              // Each key is X86_OPERAND_LIMIT operands.
  Table entry_lists;      // The parts of modRMTable: from 16-bit opcodes to where they start.
  const Decision **pages; // 256 decisions or NULL, for each context of each map.
} X86Tables;

// Fills in `instructions` and `operand_lists`.
void x86_read_instructions(Job *job, X86Tables *tables);
// Fills in `entry_lists` and `pages`, and reports instructions that claim the same bytes.
void x86_decide(Arena *arena, X86Tables *tables);
