#include "operand_types.h"

#include "ctblgen/support/text.h"

enum {
  MODRM_FIELDS = PLACE_REG | PLACE_RM,
  ANY_REGISTER_FIELD = MODRM_FIELDS | PLACE_VVVV,
  TRAILING_BYTES = PLACE_IMMEDIATE | PLACE_ADDRESS,
};

// The names are those of every release, since none has changed its meaning.
static const X86OperandType types[] = {
    {"GR8", "R8", ANY_REGISTER_FIELD | PLACE_OPCODE, .encoding = "RB"},
    {"GR16", "R16", ANY_REGISTER_FIELD | PLACE_OPCODE, .encoding = "Rv"},
    {"GR32", "R32", ANY_REGISTER_FIELD | PLACE_OPCODE, .encoding = "Rv"},
    {"GR64", "R64", ANY_REGISTER_FIELD | PLACE_OPCODE, .encoding = "RO"},
    {"GR16orGR32orGR64", "R16", MODRM_FIELDS},
    {"GR32orGR64", "R32", MODRM_FIELDS},
    {"SEGMENT_REG", "SEGMENTREG", PLACE_REG},
    {"DEBUG_REG", "DEBUGREG", PLACE_REG},
    {"CONTROL_REG", "CONTROLREG", PLACE_REG},
    {"BNDR", "BNDR", MODRM_FIELDS},
    {"RST RSTi", "ST", PLACE_RM, .encoding = "FP"},
    {"VR64", "MM64", MODRM_FIELDS},
    // A vector register may also be the upper half of an immediate byte.
    {"VR128 VR128X FR128 FR64 FR64X FR32 FR32X FR16X", "XMM", ANY_REGISTER_FIELD | PLACE_IMMEDIATE,
     .encoding = "IB"},
    {"VR256 VR256X", "YMM", ANY_REGISTER_FIELD | PLACE_IMMEDIATE, .encoding = "IB"},
    {"VR512", "ZMM", ANY_REGISTER_FIELD | PLACE_IMMEDIATE, .encoding = "IB"},
    {"TILEPair", "TMM_PAIR", ANY_REGISTER_FIELD},
    {"TILE", "TMM", ANY_REGISTER_FIELD | PLACE_IMMEDIATE, .encoding = "IB"},
    {"VK1 VK2 VK4 VK8 VK16 VK32 VK64", "VK", ANY_REGISTER_FIELD},
    {"VK1WM VK2WM VK4WM VK8WM VK16WM VK32WM VK64WM", "VK", PLACE_REG | PLACE_MASK},
    {"VK1Pair VK2Pair VK4Pair VK8Pair VK16Pair", "VK_PAIR", MODRM_FIELDS},

    {"i8mem i16mem i32mem i64mem i128mem i256mem i512mem i512mem_GR16 i512mem_GR32 i512mem_GR64 "
     "f16mem f32mem f64mem f80mem f128mem f256mem f512mem shmem ssmem sdmem "
     "lea64_8mem lea64_16mem lea64_32mem lea64mem anymem opaquemem",
     "M", PLACE_MEMORY, .encoding = "RM"},
    {"sibmem", "MSIB", PLACE_MEMORY, .encoding = "SIB"},
    {"vx32mem vx64mem vx32xmem vx64xmem vx128mem vx256mem vx128xmem vx256xmem", "MVSIBX",
     PLACE_MEMORY, .encoding = "VSIB"},
    {"vy32mem vy64mem vy32xmem vy64xmem vy128mem vy256mem vy128xmem vy256xmem vy512xmem", "MVSIBY",
     PLACE_MEMORY, .encoding = "VSIB"},
    {"vz32mem vz64mem vz256mem vz512mem", "MVSIBZ", PLACE_MEMORY, .encoding = "VSIB"},
    {"srcidx8 srcidx16 srcidx32 srcidx64", "SRCIDX", PLACE_ADDRESS, .encoding = "SI"},
    {"dstidx8 dstidx16 dstidx32 dstidx64", "DSTIDX", PLACE_ADDRESS, .encoding = "DI"},
    {"offset16_8 offset16_16 offset16_32 offset32_8 offset32_16 offset32_32 offset32_64 "
     "offset64_8 offset64_16 offset64_32 offset64_64",
     "MOFFS", PLACE_ADDRESS, .encoding = "Ia"},

    {"i8imm i16i8imm i32i8imm i64i8imm", "IMM", TRAILING_BYTES, .encoding = "IB"},
    {"i16imm", "IMM", TRAILING_BYTES, .encoding = "IW"},
    {"i32imm", "IMM", TRAILING_BYTES, .encoding = "Iv"},
    {"i64i32imm", "IMM", TRAILING_BYTES, .encoding = "ID"},
    {"i64imm", "IMM", PLACE_ADDRESS, .encoding = "IO"},
    {"u8imm i16u8imm i32u8imm i64u8imm", "UIMM8", TRAILING_BYTES, .encoding = "IB"},
    {"u4imm", "UIMM8", PLACE_IMMEDIATE, .encoding = "IB"},
    {"ccode", "IMM", PLACE_IMMEDIATE | PLACE_OPCODE, .encoding = "CC"},
    {"cflags", "IMM", PLACE_IMMEDIATE, .encoding = "CF"},
    {"AVX512RC", "IMM", PLACE_IMMEDIATE, .encoding = "IRC"},
    {"brtarget8 i8imm_brtarget", "REL", PLACE_ADDRESS, .encoding = "IB"},
    {"brtarget16 i16imm_brtarget", "REL", PLACE_ADDRESS, .encoding = "IW"},
    {"brtarget32 i32imm_brtarget i64i32imm_brtarget", "REL", PLACE_ADDRESS, .encoding = "ID"},
};

Table x86_operand_types(Arena *arena) {
  Table table = {0};
  for (size_t i = 0; i < COUNT_OF(types); i++) {
    TextVec names = text_split(arena, types[i].names, ' ');
    vec_each (const char *, name, names)
      table_insert_text(arena, &table, *name, NULL)->value.constant = &types[i];
  }
  return table;
}

const char *x86_operand_encoding(const X86OperandType *type, X86Place place) {
  if (!(type->places & place))
    return NULL;
  switch (place) {
  case PLACE_REG:
    return "REG";
  case PLACE_RM:
    // An operand that can be nowhere else has its own way to use the field.
    return type->places == PLACE_RM ? type->encoding : "RM";
  case PLACE_VVVV:
    return "VVVV";
  case PLACE_MASK:
    return "WRITEMASK";
  default:
    return type->encoding;
  }
}

const char *x86_place_name(X86Place place) {
  switch (place) {
  case PLACE_REG:
    return "a register in the reg field";
  case PLACE_RM:
    return "a register in the r/m field";
  case PLACE_MEMORY:
    return "a memory operand";
  case PLACE_VVVV:
    return "a register in the vvvv field";
  case PLACE_MASK:
    return "a write mask";
  case PLACE_IMMEDIATE:
    return "an immediate";
  case PLACE_ADDRESS:
    return "an immediate or an address";
  default:
    return "a register or a condition in the opcode";
  }
}
