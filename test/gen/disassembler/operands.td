// The routines that decode operands, and the options that shape them.
// REQUIRES: since-22
// DEFINE: %{run} = %same -gen-disassembler %s
// RUN: %{run} | FileCheck %s
// RUN: %{run} -DUNENCODED -ignore-non-decodable-operands -ignore-fully-defined-operands \
// RUN:   | FileCheck %s --check-prefix=IGNORE
// RUN: %{run} -use-fn-table-in-decode-to-mcinst -specialize-decoders-per-bitwidth \
// RUN:   | FileCheck %s --check-prefix=TABLE
include "Encodings.td"

def A : Op<(outs Wrapped:$rd), (ins GPR:$rs, Picky:$imm), 2> {
  let Constraints = "$rd = $rs";
  bits<4> rd;
  bits<8> imm;
  let imm{0} = 1;
  bits<16> Inst = {0b0001, imm{4-1}, rd, 0, imm{7-5}};
}
// CHECK-LABEL: decodeToMCInst
// CHECK:       case 0:
// CHECK-NEXT:  tmp = fieldFromInstruction(insn, 4, 4);
// CHECK-NEXT:  DecodeGPRRegisterClass(MI, tmp, Address, Decoder)
// CHECK-NEXT:  tmp = fieldFromInstruction(insn, 4, 4);
// CHECK-NEXT:  DecodeGPRRegisterClass(MI, tmp, Address, Decoder)
// CHECK-NEXT:  tmp = 0x1;
// CHECK-NEXT:  tmp |= fieldFromInstruction(insn, 0, 3) << 5;
// CHECK-NEXT:  tmp |= fieldFromInstruction(insn, 8, 4) << 1;
// CHECK-NEXT:  tryIt(MI, tmp, Address, Decoder))) { DecodeComplete = false;

def B : Op<(outs), (ins (Pair $base, $offset):$address, Plain:$flag), 2> {
  bits<0> base;
  bits<12> offset;
  bit flag = 1;
  bits<16> Inst = {0b0010, offset};
}
// CHECK:       case 1:
// CHECK-NEXT:  DecodeGPRRegisterClass(MI, Decoder)
// CHECK:       decodeIt(MI, tmp, Address, Decoder)
// CHECK-NEXT:  tmp = 0x1;
// CHECK-NEXT:  MI.addOperand(MCOperand::createImm(tmp));
// IGNORE:      decodeIt(MI, tmp, Address, Decoder)
// IGNORE-NEXT: return S;

def C : Op<(outs), (ins Plain:$x), 4> {
  bits<32> Inst = 3;
#ifndef UNENCODED
  let DecoderMethod = "whole";
#endif
}
// CHECK:       case 2:
// CHECK-NEXT:  whole(MI, insn, Address, Decoder))) { return
// IGNORE-NEXT: case 2:
// IGNORE-NEXT: return S;

// TABLE:      DecoderTable16[
// TABLE-NEXT: BitWidth 16
// TABLE:      decodeFn_16bit_1,
// TABLE:      DecoderTable32[
// TABLE:      decodeFn_32bit_0(
