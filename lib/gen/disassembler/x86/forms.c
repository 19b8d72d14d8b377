#include "forms.h"

// clang-format off
#define ANY_BYTE            {.registers = UINT64_MAX, .memory = 0xff}
#define ANY_MEMORY          {.memory = 0xff}
#define ANY_REGISTER        {.registers = UINT64_MAX}
#define RM_IS_ZERO          {.registers = 0x0101010101010101}
#define MEMORY_WITH_REG_0   {.memory = 1}
#define REGISTER_WITH_REG_0 {.registers = 0xff}
#define BYTE_C0             {.registers = 1}

#define REG                    {PLACE_REG}
#define RM                     {PLACE_RM}
#define MEMORY                 {PLACE_MEMORY}
#define VVVV                   {PLACE_VVVV}
#define IMMEDIATE              {PLACE_IMMEDIATE}
#define ADDRESS                {PLACE_ADDRESS}
#define IN_OPCODE              {PLACE_OPCODE}
#define RM_IF_LEFT             {PLACE_RM, PRESENT_IF_LEFT}
#define IMMEDIATE_IF_LEFT      {PLACE_IMMEDIATE, PRESENT_IF_LEFT}
#define ADDRESS_IF_LEFT        {PLACE_ADDRESS, PRESENT_IF_LEFT}
#define MASK_IF_ANY            {PLACE_MASK, PRESENT_IF_MASKED}
#define VVVV_IF_ANY            {PLACE_VVVV, PRESENT_IF_VVVV}
#define NEW_DESTINATION_IF_ANY {PLACE_VVVV, PRESENT_IF_NEW_DESTINATION}
#define VVVV_SOURCE_IF_ANY     {PLACE_VVVV, PRESENT_IF_VVVV_SOURCE}
#define END                    {0}
// clang-format on

#define STEPS(...) ((const X86FormStep[]){__VA_ARGS__, END})

// The common forms. The r/m field is a source or the destination, or else is the only operand in
// ModR/M because the reg field extends the opcode. VADDPSZrrk is `source_register`:
//
//   (outs VR512:$dst), (ins VR512:$src0, VK16WM:$mask, VR512:$src1, VR512:$src2)
//         tied to $src0     REG          MASK          VVVV         RM
static const X86FormStep source_memory[] = {NEW_DESTINATION_IF_ANY, REG,    MASK_IF_ANY,
                                            VVVV_SOURCE_IF_ANY,     MEMORY, IMMEDIATE_IF_LEFT,
                                            IMMEDIATE_IF_LEFT,      END};
static const X86FormStep destination_memory[] = {NEW_DESTINATION_IF_ANY, MEMORY, MASK_IF_ANY,
                                                 VVVV_SOURCE_IF_ANY,     REG,    IMMEDIATE_IF_LEFT,
                                                 IMMEDIATE_IF_LEFT,      END};
static const X86FormStep extension_memory[] = {
    VVVV_IF_ANY, MASK_IF_ANY, MEMORY, ADDRESS_IF_LEFT, IMMEDIATE_IF_LEFT, IMMEDIATE_IF_LEFT, END};
static const X86FormStep destination_register[] = {NEW_DESTINATION_IF_ANY, RM,  MASK_IF_ANY,
                                                   VVVV_SOURCE_IF_ANY,     REG, IMMEDIATE_IF_LEFT,
                                                   IMMEDIATE_IF_LEFT,      END};
static const X86FormStep source_register[] = {NEW_DESTINATION_IF_ANY, REG, MASK_IF_ANY,
                                              VVVV_SOURCE_IF_ANY,     RM,  IMMEDIATE_IF_LEFT,
                                              IMMEDIATE_IF_LEFT,      END};
static const X86FormStep extension_register[] = {
    VVVV_IF_ANY,       MASK_IF_ANY,       RM_IF_LEFT, ADDRESS_IF_LEFT,
    IMMEDIATE_IF_LEFT, IMMEDIATE_IF_LEFT, END};

// The numbers are those of X86InstrFormats.td.
static const X86Form forms[] = {
    // RawFrm
    {1, 1, ANY_BYTE, STEPS(ADDRESS_IF_LEFT)},
    // AddRegFrm
    {2, 2, ANY_BYTE, STEPS(IN_OPCODE, ADDRESS_IF_LEFT), .opcode_count = 8},
    // RawFrmMemOffs, RawFrmSrc, RawFrmDst
    {3, 5, ANY_BYTE, STEPS(ADDRESS)},
    // RawFrmDstSrc
    {6, 6, ANY_BYTE, STEPS(ADDRESS, ADDRESS)},
    // RawFrmImm8, RawFrmImm16
    {7, 8, ANY_BYTE, STEPS(IMMEDIATE, IMMEDIATE)},
    // AddCCFrm
    {9, 9, ANY_BYTE, STEPS(ADDRESS, IN_OPCODE), .opcode_count = 16},
    // PrefixByte
    {10, 10, ANY_BYTE, STEPS(END)},
    // MRMDestRegCC
    {18, 18, ANY_REGISTER, STEPS(RM, REG, IN_OPCODE), .opcode_count = 16},
    // MRMDestMemCC
    {19, 19, ANY_MEMORY, STEPS(MEMORY, REG, IN_OPCODE), .opcode_count = 16},
    // MRMDestMem4VOp3CC
    {20, 20, ANY_MEMORY, STEPS(REG, MEMORY, VVVV, IN_OPCODE), .opcode_count = 16},
    // MRMr0
    {21, 21, RM_IS_ZERO, STEPS(REG)},
    // MRMSrcMemFSIB
    {22, 22, ANY_MEMORY, source_memory},
    // MRMDestMemFSIB, MRMDestMem
    {23, 24, ANY_MEMORY, destination_memory},
    // MRMSrcMem
    {25, 25, ANY_MEMORY, source_memory},
    // MRMSrcMem4VOp3
    {26, 26, ANY_MEMORY, STEPS(REG, MEMORY, VVVV)},
    // MRMSrcMemOp4
    {27, 27, ANY_MEMORY, STEPS(REG, VVVV, IMMEDIATE, MEMORY, IMMEDIATE_IF_LEFT)},
    // MRMSrcMemCC
    {28, 28, ANY_MEMORY, STEPS(NEW_DESTINATION_IF_ANY, REG, MEMORY, IN_OPCODE), .opcode_count = 16},
    // MRMXmCC
    {30, 30, ANY_MEMORY, STEPS(MEMORY, IN_OPCODE), .opcode_count = 16},
    // MRMXm
    {31, 31, ANY_MEMORY, extension_memory},
    // MRM0m to MRM7m
    {32, 39, MEMORY_WITH_REG_0, extension_memory, .stride = 1},
    // MRMDestReg
    {40, 40, ANY_REGISTER, destination_register},
    // MRMSrcReg
    {41, 41, ANY_REGISTER, source_register},
    // MRMSrcReg4VOp3
    {42, 42, ANY_REGISTER, STEPS(REG, RM, VVVV)},
    // MRMSrcRegOp4
    {43, 43, ANY_REGISTER, STEPS(REG, VVVV, IMMEDIATE, RM, IMMEDIATE_IF_LEFT)},
    // MRMSrcRegCC
    {44, 44, ANY_REGISTER, STEPS(NEW_DESTINATION_IF_ANY, REG, RM, IN_OPCODE), .opcode_count = 16},
    // MRMXrCC
    {46, 46, ANY_REGISTER, STEPS(RM, IN_OPCODE), .opcode_count = 16},
    // MRMXr
    {47, 47, ANY_REGISTER, extension_register},
    // MRM0r to MRM7r
    {48, 55, REGISTER_WITH_REG_0, extension_register, .stride = 8},
    // MRM0X to MRM7X
    {56, 63, REGISTER_WITH_REG_0, STEPS(ADDRESS_IF_LEFT), .stride = 8},
    // MRM_C0 to MRM_FF
    {64, 127, BYTE_C0, STEPS(ADDRESS_IF_LEFT), .stride = 1},
};

const X86Form *x86_form(unsigned number) {
  for (const X86Form *form = forms; form < forms + COUNT_OF(forms); form++)
    if (form->first <= number && number <= form->last)
      return form;
  return NULL;
}
