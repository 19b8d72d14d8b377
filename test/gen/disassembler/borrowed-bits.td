// Encodings that take their bits from another def.
// REQUIRES: since-22
// RUN: %same-both -gen-disassembler -ignore-non-decodable-operands -DTOP_DOWN %s | FileCheck %s
include "Encodings.td"

// The bits of a pseudo are not reversed.
// CHECK:      case 0x1:
// CHECK-NEXT: decode to LENDER:A
def LENDER : Op<(outs), (ins), 1> { let isPseudo = 1; bits<8> Inst = 1; }
def A : Op { let EncodingInfos = EncodingByHwMode<[DefaultMode], [LENDER]>; bits<8> Inst = 0; }
def B : Op<(outs), (ins), 1> { bits<8> Inst = 1; }

// An operand needs a field of the def itself.
// CHECK-NOT: fieldFromInstruction(insn, 0, 4)
def SHAPE { bits<4> x; field bits<16> Inst = {0b000000000001, x}; }
def C : Op<(outs), (ins Plain:$x), 2> { field bits<16> Inst = SHAPE.Inst; }
