// Sound descriptions on which llvm-tblgen crashes get the output that they mean.
// DEFINE: %{run} = %ctblgen -gen-emitter %s
// RUN: %{run} -DTOP_DOWN | FileCheck %s --check-prefix=ODD
// RUN: %{run} | FileCheck %s --check-prefix=DEFAULT
include "Encodings.td"

#ifdef TOP_DOWN
// An odd number of bits, numbered from the top.
// ODD: UINT64_C(7), // A
def A : Op { bits<5> Inst = 0b11100; }
#else
// A variable length in the default mode.
// DEFAULT:      InstBits_DefaultMode[] = {
// DEFAULT-NEXT: UINT64_C(5), // A
def Usual : InstructionEncoding { dag Inst = (ascend 0b101); }
def A : Op {
  dag Inst = (ascend);
  let EncodingInfos = EncodingByHwMode<[DefaultMode, Big], [Usual, Usual]>;
}
#endif
