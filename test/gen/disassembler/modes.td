// Tables by namespace and hardware mode, and additional encodings.
// REQUIRES: since-22
// DEFINE: %{run} = %same -gen-disassembler %s
// DEFINE: %{tables} = grep -o -e "DecoderTable[A-Za-z_]*8" -e "decode to [^ ]*" | tr "\n" " "
// RUN: %{run} | %{tables} | FileCheck %s --check-prefix=O0
// RUN: %{run} -suppress-per-hwmode-duplicates=O1 | %{tables} | FileCheck %s --check-prefix=O1
// RUN: %{run} -suppress-per-hwmode-duplicates=O2 | %{tables} | FileCheck %s --check-prefix=O2
// RUN: %{run} | FileCheck %s --check-prefix=CLASS
// RUN: %ctblgen -gen-disassembler %s --stable | FileCheck %s --check-prefix=STABLE
// RUN: not %ctblgen -gen-disassembler %s -suppress-per-hwmode-duplicates=O3 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LEVEL
include "Encodings.td"

def InBig : InstructionEncoding { let Size = 1; bits<8> Inst = 1; }
def MODAL : Op { let EncodingInfos = EncodingByHwMode<[Big], [InBig]>; }
def PLAIN : Op<(outs), (ins), 1> { bits<8> Inst = 2; }
def OTHER : Op<(outs), (ins), 1> { bits<8> Inst = 2; let DecoderNamespace = "Other"; }
def : AdditionalEncoding<PLAIN> { let Size = 1; bits<8> Inst = 3; }

// O0: DecoderTable8 decode to anonymous_{{[0-9]+}}:PLAIN DecoderTable_Big8 decode to InBig:MODAL decode to PLAIN DecoderTableOther_Big8 decode to OTHER
// O1: DecoderTable_Big8 decode to InBig:MODAL decode to PLAIN DecoderTableOther8 decode to OTHER
// O2: DecoderTable8 decode to PLAIN {{.*}} DecoderTable_Big8 decode to InBig:MODAL DecoderTableOther8
// STABLE-NOT: anonymous_
// STABLE:     decode to PLAIN
// LEVEL: error: -suppress-per-hwmode-duplicates must be O0, O1 or O2, not 'O3'

def Other : RegisterClass<"T", [i64], 64, (add R0)>;
def Pointer : RegClassByHwMode<[Small, DefaultMode], [Other, GPR]>;
// CLASS:      static DecodeStatus DecodePointerRegClassByHwMode(
// CLASS:      case 2: // Small
// CLASS-NEXT: return DecodeOtherRegisterClass(
// CLASS-NEXT: case 0: // DefaultMode
