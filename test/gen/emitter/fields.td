// Operands are merged in the order of their fields' declarations, run by run from the top.
// DEFINE: %{run} = %same -gen-emitter %s
// RUN: %{run} | FileCheck %s --check-prefixes=CHECK,%if until-21 %{OLD%} %else %{NEW%}
// RUN: %{run} -DTOP_DOWN | FileCheck %s --check-prefix=TOP-DOWN
include "Encodings.td"

class Split<bits<4> opcode> : Op<(outs Wrapped:$rd), (ins Plain:$imm)> {
  bits<8> imm;
  bits<4> rd;
  bits<16> Inst = {opcode, imm{3-0}, rd, imm{7-4}};
}
def ADD10 : Split<1>;
def ADD9 : Split<2>;

def LOAD : Op<(outs), (ins (Pair $base, $offset):$address, Plain:$flag)> {
  bit flag;
  bits<3> offset;
  bits<2> base;
  bits<2> fixed = 3;
  field bits<2> open;
  bits<16> Inst = {0b000, ?, ?, ?, open, fixed, flag, offset, base};
  let PostEncoderMethod = "finish";
}

// CHECK:      UINT64_C(4096), // ADD10
// CHECK-NEXT: UINT64_C(8192), // ADD9
// CHECK-NEXT: UINT64_C(192), // LOAD

// CHECK:      case T::LOAD: {
// CHECK:      op = getMachineOpValue(MI, MI.getOperand(2), Fixups, STI);
// CHECK:      op = encodeIt(MI, 1, Fixups, STI);
// OLD-NEXT:   op &= UINT64_C(7);
// OLD-NEXT:   op <<= 2;
// NEW-NEXT:   Value |= (op & 0x7) << 2;
// CHECK:      // op: base
// CHECK-NOT:  // op:
// CHECK:      Value = finish(MI, Value, STI);

// OLD:        case T::ADD9:
// OLD-NEXT:   case T::ADD10: {
// NEW:        case T::ADD10:
// NEW-NEXT:   case T::ADD9: {
// CHECK-NEXT: // op: imm
// CHECK-NEXT: op = getMachineOpValue(MI, MI.getOperand(1), Fixups, STI);
// CHECK-NEXT: Value |= (op & {{.*}}) << 8;
// CHECK-NEXT: Value |= (op & {{.*}}) >> 4;
// CHECK-NEXT: // op: rd
// CHECK-NEXT: op = encodeRegister(MI, 0, Fixups, STI);

// CHECK:      getOperandBitOffset
// CHECK:      // op: rd
// CHECK-NEXT: return 4;

// TOP-DOWN:      UINT64_C(8), // ADD10
// TOP-DOWN-NEXT: UINT64_C(4), // ADD9
