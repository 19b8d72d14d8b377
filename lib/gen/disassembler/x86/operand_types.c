#include "operand_types.h"

#include "ctblgen/support/text.h"

static const X86OperandType types[] = {
    {"GR8", "R8", "GRVO", "RB"},
    {"GR16", "R16", "GRVO", "Rv"},
    {"GR32", "R32", "GRVO", "Rv"},
    {"GR64", "R64", "GRVO", "RO"},
    {"GR16orGR32orGR64", "R16", "GR"},
    {"GR32orGR64", "R32", "GR"},
    {"SEGMENT_REG", "SEGMENTREG", "G"},
    {"DEBUG_REG", "DEBUGREG", "G"},
    {"CONTROL_REG", "CONTROLREG", "G"},
    {"BNDR", "BNDR", "GR"},
    {"RST RSTi", "ST", "R", "FP"},
    {"VR64", "MM64", "GR"},
    // A vector register may also be the upper half of an immediate byte.
    {"VR128 VR128X FR128 FR64 FR64X FR32 FR32X FR16X", "XMM", "GRVI", "IB"},
    {"VR256 VR256X", "YMM", "GRVI", "IB"},
    {"VR512", "ZMM", "GRVI", "IB"},
    {"TILE", "TMM", "GRVI", "IB"},
    {"VK1 VK2 VK4 VK8 VK16 VK32 VK64", "VK", "GRV"},
    {"VK1WM VK2WM VK4WM VK8WM VK16WM VK32WM VK64WM", "VK", "GK"},
    {"VK1Pair VK2Pair VK4Pair VK8Pair VK16Pair", "VK_PAIR", "GR"},

    {"i8mem i16mem i32mem i64mem i128mem i256mem i512mem i512mem_GR16 i512mem_GR32 i512mem_GR64 "
     "f16mem f32mem f64mem f80mem f128mem f256mem f512mem shmem ssmem sdmem "
     "lea64_8mem lea64_16mem lea64_32mem lea64mem anymem opaquemem",
     "M", "M", "RM"},
    {"sibmem", "MSIB", "M", "SIB"},
    {"vx32mem vx64mem vx32xmem vx64xmem", "MVSIBX", "M", "VSIB"},
    {"vy32mem vy64mem vy32xmem vy64xmem", "MVSIBY", "M", "VSIB"},
    {"vz32mem vz64mem", "MVSIBZ", "M", "VSIB"},
    {"srcidx8 srcidx16 srcidx32 srcidx64", "SRCIDX", "A", "SI"},
    {"dstidx8 dstidx16 dstidx32 dstidx64", "DSTIDX", "A", "DI"},
    {"offset16_8 offset16_16 offset16_32 offset32_8 offset32_16 offset32_32 offset32_64 "
     "offset64_8 offset64_16 offset64_32 offset64_64",
     "MOFFS", "A", "Ia"},

    {"i8imm i16i8imm i32i8imm i64i8imm", "IMM", "IA", "IB"},
    {"i16imm", "IMM", "IA", "IW"},
    {"i32imm", "IMM", "IA", "Iv"},
    {"i64i32imm", "IMM", "IA", "ID"},
    {"i64imm", "IMM", "A", "IO"},
    {"u8imm i16u8imm i32u8imm i64u8imm", "UIMM8", "IA", "IB"},
    {"u4imm", "UIMM8", "I", "IB"},
    {"ccode", "IMM", "IO", "CC"},
    {"cflags", "IMM", "I", "CF"},
    {"AVX512RC", "IMM", "I", "IRC"},
    {"brtarget8 i8imm_brtarget", "REL", "A", "IB"},
    {"brtarget16 i16imm_brtarget", "REL", "A", "IW"},
    {"brtarget32 i32imm_brtarget i64i32imm_brtarget", "REL", "A", "ID"},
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
  if (!strchr(type->places, (int)place))
    return NULL;
  switch (place) {
  case PLACE_REG:
    return "REG";
  case PLACE_RM:
    // An operand that can be nowhere else has its own way to use the field.
    return type->places[1] ? "RM" : type->encoding;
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
