// An Inst that is a dag gives the emitter for variable lengths.
// DEFINE: %{run} = %same -gen-emitter %s
// RUN: %{run} | FileCheck %s
// RUN: %{run} -DMODES | FileCheck %s --check-prefix=MODES
include "Encodings.td"

// The ends of a slice may come in either order, though llvm-tblgen 19 crashes on rising ones.
#ifndef SINCE_22
defvar Offset = (slice "$address.offset", 67, 4);
#else
defvar Offset = (slice "$address.offset", 4, 67);
#endif

def EMPTY : Op { dag Inst = (ascend); }
def LOAD : Op<(outs GPR:$rd), (ins Pair:$address)> {
  dag Inst = (descend (ascend 0b11, Offset),
                      (operand "$rd", 3, (encoder "put")), 0b101);
  let PostEncoderMethod = "finish";
}

// CHECK:      {/*NumBits*/0, /*Index*/0}, // EMPTY
// CHECK-NEXT: {/*NumBits*/72, /*Index*/0}, // LOAD
// CHECK:      UINT64_C(197),UINT64_C(0), // LOAD
// CHECK:      if (Scratch.getBitWidth() < 68)
// CHECK:      put(MI, /*OpIdx=*/0, /*Pos=*/3, Scratch, Fixups, STI);
// CHECK:      getMachineOpValue(MI, MI.getOperand(2), /*Pos=*/8, Scratch, Fixups, STI);
// CHECK-NEXT: Inst.insertBits(Scratch.extractBits(64, 4), 8);
// CHECK-NEXT: Inst = finish(MI, Inst, STI);

#ifdef MODES
def Short : InstructionEncoding { dag Inst = (ascend 0b1); }
def Long : InstructionEncoding { dag Inst = (ascend 0b1001); }
def BOTH : Op { let EncodingInfos = EncodingByHwMode<[Big, Small], [Long, Short]>; }
def ONE : Op { let EncodingInfos = EncodingByHwMode<[Small], [Long]>; }
#endif

// MODES:      Index_Big[][2]
// MODES:      {/*NumBits*/4, /*Index*/0}, // BOTH
// MODES:      // ONE no encoding
// MODES:      Index_Small[][2]
// MODES:      {/*NumBits*/1, /*Index*/0}, // BOTH
// MODES:      case T::ONE: {
// MODES:      case 1: {
// MODES-NEXT: llvm_unreachable("Undefined encoding in this mode");
