// RUN: %ctblgen -lint -Wno-truncated-operand -Wno-decoding-conflict %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=warning: %s

include "PatternBase.inc"
include "GPRPointers.td"

def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;
def simm13 : Operand<i32>, ImmLeaf<i32, [{return isInt<13>(Imm);}]>;
def uimm16 : PatLeaf<(i32 imm), [{ return isUInt<16>(N->getZExtValue()); }]>;
def words10 : ImmLeaf<i32, [{ return isShiftedUInt<10, 2>(Imm); }]>;
def words12 : ImmLeaf<i32, [{ return isShiftedInt<12, 2>(Imm); }]>;
def some : ImmLeaf<i32, [{ return isUInt<16>(Imm) && Imm < 100; }]>;
def scaled : Operand<i32> { let EncoderMethod = "encodeScaled"; }
def shrink : SDNodeXForm<imm, [{ return shrink(N); }]>;

class Imm<DAGOperand kind, bit high = false> : Op<(outs GPR:$d), (ins GPR:$a, kind:$k)> {
  bits<2> d;
  bits<2> a;
  bits<16> k;
  field bits<16> Inst = !if(high, {k{13...2}, a, d}, {k{11...0}, a, d});
  let Size = 2;
}
def LOW : Imm<i32imm>;
def HIGH : Imm<i32imm, true>;
def CODED : Imm<scaled>;
class Use<SDNode node, PatFrags leaf, Instruction op> : Pat<(node GPR:$a, leaf:$k), (op $a, imm:$k)>;

// CHECK: truncated-immediate.td:[[#@LINE+2]]:{{.*}} warning: simm13 admits constants of 13 bits, but OWN encodes only the bits 0xfff of $k, so 0x1000 would become 0; widen the field, or use a narrower leaf [-Wtruncated-immediate]
// CHECK: note: simm13 is defined here
def OWN : Imm<simm13> { let Pattern = [(set GPR:$d, (add GPR:$a, simm13:$k))]; }
// CHECK: truncated-immediate.td:[[#@LINE+1]]:{{.*}} warning: uimm16 admits constants of 16 bits
def : Use<or, uimm16, LOW>;
// CHECK: truncated-immediate.td:[[#@LINE+1]]:{{.*}} warning: words12 admits constants of 14 bits
def : Use<xor, words12, LOW>;
// CHECK: truncated-immediate.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} only the bits 0x3ffc of $k, so 0x1 would become 0
def : Use<and, simm12, HIGH>;

// These fit, or pass through code that could make them fit.
def : Use<sub, simm12, LOW>;
def : Use<mul, words10, LOW>;
def : Use<shl, words12, HIGH>;
def : Use<sra, some, LOW>;
def : Use<srl, words12, CODED>;
def : Pat<(rotl GPR:$a, uimm16:$k), (LOW $a, (shrink imm:$k))>;
