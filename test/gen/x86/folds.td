// RUN: %same-both -gen-x86-fold-tables -asmwriternum=1 %s | FileCheck %s
// RUN: not %ctblgen -gen-x86-fold-tables -DMISSING %s 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not %ctblgen -gen-x86-fold-tables -DUNSIZED %s 2>&1 | FileCheck %s --check-prefix=UNSIZED
include "X86Tables.inc"

multiclass Unary<bits<8> opcode, string asm, DAGOperand reg, DAGOperand memory> {
  def rr : X86Inst<opcode, SrcReg, asm, (outs reg:$d), (ins reg:$s)>;
  def rm : X86Inst<opcode, SrcMem, asm, (outs reg:$d), (ins memory:$s)>;
}

// CHECK:      Table2Addr[] = {
// CHECK-NEXT: {X86::SUBrr, X86::SUBmr, TB_NO_REVERSE},
// CHECK-NEXT: };
def SUBrr : X86Inst<1, DestReg, "sub", (outs GR32:$d), (ins GR32:$a, GR32:$b)>;
def SUBmr : X86Inst<1, DestMem, "sub", (outs), (ins i32mem:$a, GR32:$b)>;

// CHECK:      Table0[] = {
// CHECK-NEXT: {X86::COPYrr, X86::COPYmr, TB_FOLDED_STORE|TB_NO_REVERSE},
// CHECK-NEXT: {X86::PUSH32r, X86::PUSH32rmm, TB_FOLDED_LOAD},
// CHECK-NEXT: {X86::TESTr, X86::TESTm, TB_FOLDED_LOAD},
// CHECK-NEXT: };
def COPYrr : X86Inst<2, DestReg, "mov", (outs GR32:$d), (ins GR32:$s)> { let isMoveReg = 1; }
def COPYmr : X86Inst<2, DestMem, "mov", (outs), (ins i32mem:$d, GR32:$s)>;
def TESTr : X86Inst<3, 50, "test", (outs), (ins GR32:$s)>;
def TESTm : X86Inst<3, 34, "test", (outs), (ins i32mem:$s)>;
#ifndef MISSING
// MISSING: error: -gen-x86-fold-tables of LLVM {{.*}} needs an instruction named 'PUSH32r'
def PUSH32r : X86Inst<4, 2, "push", (outs), (ins GR32:$s)>;
#endif
def PUSH32rmm : X86Inst<5, 38, "push", (outs), (ins i32mem:$s)>;

// CHECK:      Table1[] = {
// CHECK-NEXT: {X86::MOVUPSrr, X86::MOVUPSrm, 0},
// CHECK-NEXT: {X86::SQRTPSrr, X86::SQRTPSrm, TB_ALIGN_16},
// CHECK-NEXT: {X86::SQRTSSrr, X86::SQRTSSrm, TB_NO_REVERSE},
// CHECK-NEXT: {X86::VEXPANDrr, X86::VEXPANDrm, TB_NO_REVERSE},
// CHECK-NEXT: {X86::VMOVAPSrr, X86::VMOVAPSrm, TB_ALIGN_32},
// CHECK-NEXT: };
defm MOVUPS : Unary<6, "movups", VR128, f128mem>;
defm SQRTPS : Unary<7, "sqrtps", VR128, f128mem>;
defm SQRTSS : Unary<8, "sqrtss", VR128, f32mem>;
defm VEXPAND : Unary<9, "vexpand", VR128, f128mem>, EVEX;
let VectSize = 32, isMoveReg = 1 in
defm VMOVAPS : Unary<10, "vmovaps", VR128, f128mem>, VEX;

// These do not fold: one is on llvm-tblgen's list, and the others differ in a mnemonic, in a prefix
// and in a second operand.
defm BT32 : Unary<11, "bt", GR32, i32mem>;
def Ar : X86Inst<12, SrcReg, "{a|x}", (outs GR32:$d), (ins GR32:$s)>;
def Am : X86Inst<12, SrcMem, "{a|y}", (outs GR32:$d), (ins i32mem:$s)>;
def Br : X86Inst<13, SrcReg, "b", (outs GR32:$d), (ins GR32:$s)>;
def Bm : X86Inst<13, SrcMem, "b", (outs GR32:$d), (ins i32mem:$s)> { let hasLockPrefix = 1; }
def Cr : X86Inst<14, SrcReg, "c", (outs GR32:$d), (ins GR32:$s)>;
def Cm : X86Inst<14, SrcMem, "c", (outs GR32_NOREX:$d), (ins i32mem:$s)>;

// CHECK:      Table2[] = {
// CHECK-NEXT: {X86::SUBrr, X86::SUBrm, 0},
// CHECK-NEXT: {X86::VMOVAPSrrk, X86::VMOVAPSrmk, TB_NO_REVERSE|TB_ALIGN_16},
def SUBrr_REV : X86Inst<15, SrcReg, "sub", (outs GR32:$d), (ins GR32:$a, GR32:$b)>;
def SUBrm : X86Inst<15, SrcMem, "sub", (outs GR32:$d), (ins GR32:$a, i32mem:$b)>;
def VMOVAPSrrk : X86Inst<10, SrcReg, "m", (outs VR128:$d), (ins VK4WM:$k, VR128:$s)>, Masked;
def VMOVAPSrmk : X86Inst<10, SrcMem, "m", (outs VR128:$d), (ins VK4WM:$k, f128mem:$s)>, Masked;

// CHECK:      BroadcastTable1[] = {
// CHECK-NEXT: {X86::VEXPANDrr, X86::VEXPANDrmb, TB_BCAST_SS},
def VEXPANDrmb : X86Inst<9, SrcMem, "vexpand", (outs VR128:$d), (ins f32mem:$s)>, Broadcast;

#ifdef UNSIZED
def anymem : Operand<iPTR> { let OperandType = "OPERAND_MEMORY"; }
// UNSIZED: error: the size of 'anymem' is needed for 'LEArm'
defm LEA : Unary<16, "lea", GR32, anymem>;
#endif

// llvm-tblgen takes for granted that these exist.
foreach name = [
  "ADD16mi", "ADD16mr", "ADD16ri_DB", "ADD16rm", "ADD16rr_DB", "ADD32mi", "ADD32mr", "ADD32ri_DB",
  "ADD32rm", "ADD32rr_DB", "ADD64mi32", "ADD64mr", "ADD64ri32_DB", "ADD64rm", "ADD64rr_DB",
  "ADD8mi", "ADD8mr", "ADD8ri_DB", "ADD8rm", "ADD8rr_DB", "MMX_MOVD64from64rr", "MMX_MOVD64grr",
  "MMX_MOVD64mr", "MMX_MOVD64to64rr", "MMX_MOVQ64mr", "MMX_MOVQ64rm", "MOV32mr", "MOV64mr",
  "MOV64toPQIrr", "MOV64toSDrr", "MOVDI2SSrr", "MOVHPSrm", "MOVLHPSrr", "MOVLPDrm", "MOVPQI2QImr",
  "MOVPQIto64rr", "MOVQI2PQIrm", "MOVSDmr", "MOVSDrm_alt", "MOVSDrr", "MOVSDto64rr", "MOVSS2DIrr",
  "MOVSSmr", "MOVSSrm_alt", "PUSH16r", "PUSH16rmm", "PUSH64r", "PUSH64rmm", "TAILJMPm",
  "TAILJMPm64", "TAILJMPm64_REX", "TAILJMPr", "TAILJMPr64", "TAILJMPr64_REX", "TCRETURNmi",
  "TCRETURNmi64", "TCRETURNri", "TCRETURNri64", "VMOV64toPQIZrr", "VMOV64toPQIrr",
  "VMOV64toSDZrr", "VMOV64toSDrr", "VMOVDI2SSZrr", "VMOVDI2SSrr", "VMOVHPSZ128rm", "VMOVHPSrm",
  "VMOVLHPSZrr", "VMOVLHPSrr", "VMOVLPDZ128rm", "VMOVLPDrm", "VMOVPQI2QIZmr", "VMOVPQI2QImr",
  "VMOVPQIto64Zrr", "VMOVPQIto64rr", "VMOVQI2PQIZrm", "VMOVQI2PQIrm", "VMOVSDZmr",
  "VMOVSDZrm_alt", "VMOVSDZrr", "VMOVSDmr", "VMOVSDrm_alt", "VMOVSDrr", "VMOVSDto64Zrr",
  "VMOVSDto64rr", "VMOVSS2DIZrr", "VMOVSS2DIrr", "VMOVSSZmr", "VMOVSSZrm_alt", "VMOVSSmr",
  "VMOVSSrm_alt"
] in
  def name : X86Inst<0, 0, "">;
