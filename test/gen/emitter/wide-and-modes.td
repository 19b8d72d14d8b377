// Encodings of more than 64 bits use an APInt, and each hardware mode has its own table.
// DEFINE: %{run} = %same -gen-emitter %s
// RUN: %{run} | FileCheck %s --check-prefixes=CHECK,NARROW,%if since-19 %{OWN%} %else %{WHOLE%}
// RUN: %{run} -DWIDE | FileCheck %s --check-prefixes=CHECK,WIDE,%if since-19 %{OWN%} %else %{WHOLE%}
include "Encodings.td"

class Layout<bits<8> opcode> : InstructionEncoding {
  bits<8> x;
  bits<16> Inst = {x, opcode};
}
def MOVE : Op<(outs), (ins Plain:$x)> {
  let EncodingInfos = EncodingByHwMode<[Small, Big], [Layout<1>, Layout<2>]>;
}
def STOP : Op { bits<8> Inst = 7; }

#ifdef WIDE
def WIDE : Op<(outs), (ins Coded:$x, Plain:$y)> {
  bits<64> x;
  bits<65> y;
  bits<130> Inst = {1, y, x};
}
#endif

// NARROW:     uint64_t TMCCodeEmitter::getBinaryCodeForInstr
// WIDE:       void TMCCodeEmitter::getBinaryCodeForInstr
// OWN:        InstBits[] = {
// OWN:        UINT64_C(0), // MOVE
// CHECK:      InstBits_Big[] = {
// CHECK:      UINT64_C(2),{{.*}} // MOVE
// CHECK-NEXT: UINT64_C(7),{{.*}} // STOP
// WIDE-NEXT:  UINT64_C(0), UINT64_C(0), UINT64_C(2), // WIDE
// CHECK:      InstBits_Small[] = {
// CHECK:      UINT64_C(1),{{.*}} // MOVE
// WHOLE:      case 1: InstBits = InstBits_Big; break;
// WIDE:       encodeIt(MI, 0, op, Fixups, STI);
// WIDE:       Value.insertBits(op.extractBits(65, 0), 64);
// OWN:        case 1: InstBitsByHw = InstBits_Big; break;
// OWN-NEXT:   case 2: InstBitsByHw = InstBits_Small; break;
