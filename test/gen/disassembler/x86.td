// A target named X86 gets tables by opcode map, context and ModR/M byte.
// RUN: %same -gen-disassembler %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=LEFT-OUT < %t
// RUN: not %ctblgen -gen-disassembler %s -DWRONG 2>&1 | FileCheck %s --check-prefix=WRONG
include "X86Like.td"

def ADD16 : X86Inst<(outs GR16:$d), (ins GR16:$s, i16imm:$i), /*MRM0r*/ 48, 0x81> {
  let Constraints = "$d = $s";
  let OpSizeBits = 1;
}
def NOOP : X86Inst<(outs), (ins), /*RawFrm*/ 1, 0x90>;
def VLOAD : X86Inst<(outs VR512:$d), (ins f512mem:$m), /*MRMSrcMem*/ 25, 0x10> {
  let OpEncBits = 3;
  let OpPrefixBits = 4;
  let hasEVEX_L2 = 1;
  let IgnoresW = 1;
  let CD8_Scale = 64;
}
def XCHG32ar : X86Inst<(outs), (ins GR32:$r), /*AddRegFrm*/ 2, 0x90>;

// CHECK:      { ENCODING_DUP, TYPE_DUP1 },
// CHECK-NEXT: { ENCODING_RM, TYPE_Rv },
// CHECK-NEXT: { ENCODING_Iv, TYPE_IMM },
// CHECK:      { ENCODING_REG, TYPE_ZMM },
// CHECK-NEXT: { ENCODING_RM_CD64, TYPE_M },
// CHECK:      IC_64BIT_REXW_XS, // 11
// CHECK:      /*Table1*/
// CHECK-NEXT: /*NOOP*/
// CHECK-NEXT: /*Table2*/
// CHECK-NEXT: /*XCHG32ar*/
// CHECK:      /*0x90*/{MODRM_ONEENTRY, 1},
// CHECK-NEXT: /*0x91*/{MODRM_ONEENTRY, 2},
// CHECK:      /*IC_OPSIZE*/ { /* struct
// CHECK:      /*0x81*/{MODRM_SPLITREG, 3},
// CHECK:      /*IC_EVEX_L2_W*/ { /* struct
// CHECK:      /*0x10*/{MODRM_SPLITRM, 19},

// LEFT-OUT: :[[@LINE+1]]:{{.*}} warning: 'D' is never decoded: its 8 opcodes reach 0xff
def D : X86Inst<(outs), (ins GR8:$r), /*AddRegFrm*/ 2, 0xf8>;

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: 'A' has the form 12, which is not known
def A : X86Inst<(outs), (ins), 12>;
// WRONG: :[[@LINE+1]]:{{.*}} error: 'B' has too few operands: its form also needs a memory operand
def B : X86Inst<(outs GR8:$d), (ins), 25>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the form of 'C' makes '$m' a memory operand, but X86's decoder knows no such 'GR8'
def C : X86Inst<(outs GR8:$d), (ins GR8:$m), 25>;
// WRONG: :[[@LINE+1]]:{{.*}} error: decoding conflict: 'PAUSE' and 'NOOP' both have opcode 0x90 in IC
def PAUSE : X86Inst<(outs), (ins), 1, 0x90>;
#endif
