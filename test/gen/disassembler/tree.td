// The tests that tell encodings apart, and the checks at the leaves.
// REQUIRES: since-22
// RUN: %same-both -gen-disassembler %s | FileCheck %s
// RUN: %same -gen-disassembler %s -DTOP_DOWN | FileCheck %s --check-prefix=TOP-DOWN
include "Encodings.td"

class Byte<bits<8> pattern> : Op<(outs), (ins), 1> { bits<8> Inst = pattern; }

// A special case is tried before the general one.
def GENERAL : Byte<{0, 0, 0, 1, ?, ?, ?, ?}>;
def SPECIAL : Byte<0x13> { let Predicates = [CodeGen, HasA, BOrNotC]; }
def SOFT : Byte<0x21> { bits<8> SoftFail = 0b00000011; }
// Inst may be wider than Size.
#ifndef TOP_DOWN
def PADDED : Op<(outs), (ins), 1> { bits<16> Inst = 0x35; }
#endif

// No field is constant in any of these three, if fields are taken as wide as they can be.
let DecoderNamespace = "Ring" in {
def RING1 : Byte<{0b00000, 1, 1, ?}>;
def RING2 : Byte<{0b00000, ?, 0, 1}>;
def RING3 : Byte<{0b00000, 0, ?, 0}>;
}

// These would conflict, but are not decoded.
def CODEGEN : Byte<0x13> { let isCodeGenOnly = 1; }
def PARSER : Byte<0x13> { let isAsmParserOnly = 1; }
def SIZELESS : Byte<0x13> { let Size = 0; }
def BLANK : Op<(outs), (ins), 1> { bits<8> Inst; }

// CHECK-LABEL: DecoderTable8[
// CHECK-NEXT:  switch Inst[7:4] {
// CHECK-NEXT:  case 0x1: {
// CHECK-NEXT:  OPC_Scope
// CHECK-NEXT:  check Inst[3:0] == 0x3
// CHECK-NEXT:  check predicate 0
// CHECK-NEXT:  decode to SPECIAL
// CHECK-NEXT:  } else try {
// CHECK-NEXT:  decode to GENERAL
// CHECK:       check Inst[3:2] == 0x0
// CHECK-NEXT:  softfail pos=0x00000002 neg=0x00000001
// CHECK:       decode to PADDED
// CHECK-LABEL: DecoderTableRing8[
// CHECK:       check Inst[2:1] == 0x3
// CHECK-NEXT:  decode to RING1
// CHECK:       return FB[T::FeatureA] && (FB[T::FeatureB] || !FB[T::FeatureC]);
// CHECK:       case OPC_CheckPredicate:
// CHECK:       case OPC_SoftFail:

// TOP-DOWN:      switch Inst[3:2] {
