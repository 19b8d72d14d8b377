// RUN: %if since-19 %{ %same-both -gen-x86-instr-mapping %s | FileCheck %s --check-prefixes=CHECK,MORE %}
// RUN: %if llvm-18 %{ %same-both -gen-x86-compress-evex-tables %s | FileCheck %s %}
// RUN: not %ctblgen %if since-19 %{ -gen-x86-instr-mapping %} %else %{ -gen-x86-compress-evex-tables %} \
// RUN:   -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG
include "X86Tables.inc"

class Unary<bits<8> opcode, DAGOperand to, DAGOperand from = to>
    : X86Inst<opcode, SrcReg, "", (outs to:$d), (ins from:$s)>;

// CHECK:      X86CompressEVEXTable[] = {
// CHECK:      { X86::CRC_EVEX, X86::CRC },
// CHECK-NEXT: { X86::VADDPDZ128rr, X86::VADDPDrr },
// CHECK-NEXT: { X86::VDOTZ128rr, X86::VDOTrr },
// CHECK-NEXT: };
// CHECK:      case X86::VDOTrr:
// CHECK-NEXT:   return vnni;
def CRC : Unary<1, GR32>;
def CRC_EVEX : Unary<2, GR32>, EVEX;

// W differs, but the pair is on llvm-tblgen's list.
def VADDPDrr : Unary<3, VR128>, VEX;
def VADDPDZ128rr : Unary<3, VR128X>, EVEX { let hasREX_W = 1; }

def HasAVXVNNI : Predicate<"vnni">;
def VDOTrr : Unary<4, VR128>, VEX { let Predicates = [HasAVXVNNI]; }
def VDOTZ128rr : Unary<4, VR128X>, EVEX;

// None of these is compressed. The last is on the list of those that must not be.
def VDOTZ128rr_REV : Unary<4, VR128X>, EVEX;
def VDOTZ128rrk : Unary<4, VR128X>, Masked;
def VDOTZ128rrb : Unary<4, VR128X>, Broadcast;
def VDOTZ128rr_W : Unary<4, VR128X>, EVEX { let hasREX_W = 1; }
def VDOTZ128rr_Narrow : Unary<4, VR128X, GR32>, EVEX;
def VPMAXSQZ128rr : Unary<4, VR128X>, EVEX;

// MORE:      X86NFTransformTable[] = {
// MORE-NEXT: { X86::ADD, X86::ADD_NF },
// MORE-NEXT: { X86::ADD_ND, X86::ADD_NF_ND },
// MORE-NEXT: };
// MORE:      X86ND2NonNDTable[] = {
// MORE-NEXT: { X86::ADD_ND, X86::ADD },
// MORE-NEXT: { X86::ADD_NF_ND, X86::ADD_NF },
// MORE-NEXT: };
def ADD : Unary<5, GR32>;
def ADD_NF : Unary<5, GR32>;
def ADD_ND : Unary<5, GR32>, NewDestination;
def ADD_NF_ND : Unary<5, GR32>, NewDestination;
def ADDm : X86Inst<5, DestMem, "", (outs), (ins i32mem:$m)>;
def ADDm_ND : Unary<5, GR32, i32mem>, NewDestination;

// MORE:      X86SSE2AVXTable[] = {
// MORE-NEXT: { X86::ADDPDrr, X86::VADDPDrr },
// MORE-NEXT: { X86::BLENDVPDrr0, X86::VBLENDVPDrrr },
foreach name = ["ADDPDrr", "BLENDVPDrr0", "VBLENDVPDrrr"] in
  def name : Unary<6, VR128>;

#ifdef WRONG
// WRONG: error: {{.*}} needs an instruction named 'VSUBPDrr', but there is none
def VSUBPDZ128rr : Unary<7, VR128X>, EVEX;
#endif
