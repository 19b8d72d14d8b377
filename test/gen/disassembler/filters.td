// The tables of filters and jumps that releases before 22 have, and their rules for operands.
// REQUIRES: until-21
// RUN: %same-both -gen-disassembler %s 2>%t \
// RUN:   | FileCheck %s --check-prefixes=CHECK,%if llvm-21 %{OR-FAIL%} %else %{JUMPS%}
// RUN: FileCheck %s --check-prefix=SOFT < %t
// RUN: %if until-20 %{ %same %} %else %{ not %ctblgen %} -gen-disassembler %s -DCONFLICT 2>&1 >%t \
// RUN:   | FileCheck %s --check-prefix=%if until-20 %{WARNING%} %else %{ERROR%}
// RUN: %same -gen-disassembler %s -DMODES 2>%t | FileCheck %s --check-prefix=MODES
// RUN: %if llvm-18 %{ FileCheck %s --check-prefix=OPCODES < %t %}
// RUN: %if llvm-21 %{ not %ctblgen -gen-disassembler %s -DLARGE 2>&1 | FileCheck %s --check-prefix=LARGE %}
include "Encodings.td"

class Byte<bits<8> pattern> : Op<(outs), (ins), 1> { bits<8> Inst = pattern; }

// A special case is tried first, and falls through to the general one.
// CHECK-LABEL: DecoderTable8[] = {
// CHECK-NEXT:  OPC_ExtractField, 4, 4,  // Inst{7-4} ...
// CHECK-NEXT:  OPC_FilterValue, 1,
// CHECK-NEXT:  OPC_CheckPredicate, 0, {{.*}} Skip to: [[GENERAL:[0-9]+]]
// CHECK-NEXT:  OPC_CheckField, 0, 4, 3, {{.*}} Skip to: [[GENERAL]]
// CHECK-NEXT:  Opcode: SPECIAL
// CHECK-NEXT:  /* [[GENERAL]] */ {{.*}} Opcode: GENERAL
// JUMPS-NEXT:  OPC_FilterValue, 2, {{.*}} Skip to:
// OR-FAIL-NEXT: OPC_FilterValueOrFail, 2,
def GENERAL : Byte<{0, 0, 0, 1, ?, ?, ?, ?}>;
def SPECIAL : Byte<0x13> { let Predicates = [CodeGen, BOrNotC]; }
// SOFT: :[[@LINE+1]]:{{.*}} warning: SoftFail{0} of 'LOOSE' is 1 but Inst{0} is not a constant
def LOOSE : Byte<{0b0010000, ?}> { bits<8> SoftFail = 3; }

// Size need not fit Inst, and a mask may reach the top of an int.
// CHECK-LABEL: DecoderTable32[] = {
// CHECK:       OPC_SoftFail, 128, 128, 128, 128, 15
def SOFT : Op<(outs), (ins), 4> { bits<40> Inst = 0x100000001; bits<40> SoftFail = 0xf0000000; }

// CHECK: return ((Bits[T::FeatureB] || !Bits[T::FeatureC]));

// An operand without bits is left out, but a named part without bits goes to its method whole. An
// operand with one part is decoded as that part.
// CHECK:      tmp = fieldFromInstruction(insn, 0, 2);
// CHECK-NEXT: tryIt(MI, tmp, Address, Decoder))) { DecodeComplete = false;
// CHECK-NEXT: tmp = 0x0;
// CHECK-NEXT: insertBits(tmp, fieldFromInstruction(insn, 2, 1), 1, 1);
// CHECK-NEXT: insertBits(tmp, fieldFromInstruction(insn, 3, 1), 0, 1);
// CHECK-NEXT: DecodePointerLikeRegClass0(MI, tmp,
// CHECK-NEXT: DecodeGPRRegisterClass(MI, insn,
// CHECK-NEXT: return S;
def One : Operand<i32> { let MIOperandInfo = (ops Picky); }
def PARTS : Op<(outs GPR:$unused), (ins One:$o, ptr_rc:$p, (Pair $base, $offset):$x), 1> {
  bits<2> o; bits<2> p; bits<2> offset;
  bits<8> Inst = {0b11, offset, p{0}, p{1}, o};
  let DecoderNamespace = "Parts";
}

#ifdef CONFLICT
// WARNING: :[[@LINE+2]]:{{.*}} warning: decoding conflict: no field tells 'TWIN' from 'SPECIAL'
// ERROR: :[[@LINE+1]]:{{.*}} error: decoding conflict: no field tells 'TWIN' from 'SPECIAL'
def TWIN : Byte<0x13>;
#endif

#ifdef MODES
// MODES: DecoderTable_Big8[]
// MODES: Opcode: InBig:MODAL
// OPCODES: warning: with encodings for several hardware modes, this release of LLVM puts wrong opcodes
foreach mode = ["Big", "Small"] in
  def In#mode : InstructionEncoding { let Size = 1; bits<8> Inst = !add(0x70, !size(mode)); }
def MODAL : Op { let EncodingInfos = EncodingByHwMode<[Big, Small], [InBig, InSmall]>; }
#endif

#ifdef LARGE
// LARGE: error: DecoderTable{{.*}}16 is too large for jumps of 16 bits; use -large-decoder-table
foreach i = 0...9999 in
  def I#i : Op<(outs), (ins), 2> { bits<16> Inst = i; let Predicates = [HasA]; }
def ANY : Op<(outs), (ins), 2> { bits<16> Inst = {0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?}; }
#endif
