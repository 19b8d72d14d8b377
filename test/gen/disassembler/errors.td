// One run reports every faulty encoding, then every conflict, and then the operands that have no
// bits, in the order of the table.
// REQUIRES: since-22
// RUN: not %ctblgen -gen-disassembler %s 2>&1 | FileCheck %s
include "Encodings.td"

// CHECK: :[[@LINE+1]]:{{.*}} error: 'A' has a Size of 2 bytes, but its Inst has 8 bits
def A : Op<(outs), (ins), 2> { bits<8> Inst = 0; }
// CHECK: :[[@LINE+1]]:{{.*}} error: 'B' has a Size of 8 bits, so bit 9 of its Inst must be 0 or '?'
def B : Op<(outs), (ins), 1> { bits<16> Inst = 0x200; }
// CHECK: :[[@LINE+1]]:{{.*}} error: the SoftFail of 'C' must be bits<8>, like its Inst
def C : Op<(outs), (ins), 1> { bits<8> Inst = 0; bits<4> SoftFail = 0; }
// CHECK: :[[@LINE+1]]:{{.*}} error: SoftFail{0} of 'D' is 1, so Inst{0} must be 0 or 1
def D : Op<(outs), (ins), 1> { bits<8> Inst = {0b0000000, ?}; bits<8> SoftFail = 1; }
// CHECK: :[[@LINE+1]]:{{.*}} error: operand '$x' of 'G' has parts, so either name them or give its type 'Pair' a DecoderMethod
def G : Op<(outs), (ins Pair:$x), 1> { bits<8> Inst = 0x30; }
def Both : Operand<i32> { let MIOperandInfo = (ops GPR); let DecoderMethod = "both"; }
// CHECK: :[[@LINE+1]]:{{.*}} error: 'H' names the parts of an operand, so its type 'Both' must not have a DecoderMethod
def H : Op<(outs), (ins (Both $part):$x), 1> { bits<8> Inst = 0x40; }
// CHECK: :[[@LINE+1]]:{{.*}} error: SoftFail{70} of 'I' is 1, so Inst{70} must be 0 or 1
def I : Op<(outs), (ins), 9> { bits<72> Inst; let Inst{0} = 1; bits<72> SoftFail = 0; let SoftFail{70} = 1; }

def FIRST : Op<(outs), (ins), 1> { bits<8> Inst = {0b0101, ?, 0b110}; }
def SECOND : Op<(outs), (ins), 1> { bits<8> Inst = {0b0101, ?, 0b110}; }
// CHECK: :[[@LINE-1]]:{{.*}} error: decoding conflict: no field tells 'SECOND' from 'FIRST'
// CHECK: :[[@LINE-3]]:{{.*}} note: 0101_110 decodes to 'FIRST'
// CHECK: :[[@LINE-3]]:{{.*}} note: 0101_110 decodes to 'SECOND'

// CHECK: :[[@LINE+1]]:{{.*}} error: operand '$x' of 'F' cannot be decoded: Inst does not use its field
def F : Op<(outs), (ins Plain:$x), 1> { bits<4> x; bits<8> Inst = 0x20; }
// CHECK: :[[@LINE+1]]:{{.*}} error: operand '$offset' of 'E' cannot be decoded: there is no field 'offset'; did you mean 'ofset'?
def E : Op<(outs), (ins Plain:$offset), 1> { bits<4> ofset; bits<8> Inst = {0b0111, ofset}; }
