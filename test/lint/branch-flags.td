// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

include "PatternBase.inc"
include "GPRPointers.td"

def label : Operand<OtherVT>;
class Flags<bit branch, bit terminator, bit barrier> {
  bit isBranch = branch;
  bit isTerminator = terminator;
  bit isBarrier = barrier;
}
class Jump : Op<(outs), (ins label:$to)>;
class Test : Op<(outs), (ins GPR:$c, label:$to)>;
def onFlags : SDNode<"SmallISD::BR", SDTBr, [SDNPHasChain, SDNPInGlue]>;
def onZero : SDNode<"SmallISD::BRZ", SDTBrcond, [SDNPHasChain]>;
def ret : SDNode<"SmallISD::RET", SDTNone, [SDNPHasChain]>;

// CHECK: :[[#@LINE+1]]:{{.*}} warning: A is a conditional branch with isBarrier, {{.*}} [-Wbranch-flags]
def A : Test, Flags<1, 1, 1>;
// CHECK: :[[#@LINE+1]]:{{.*}} note: it is selected for (brcond GPR:$c, bb:$to)
def : Pat<(brcond GPR:$c, bb:$to), (A $c, bb:$to)>;

// CHECK: :[[#@LINE+1]]:{{.*}} warning: B is an unconditional branch without isBarrier
def B : Jump, Flags<1, 1, 0>;
def : Pat<(br bb:$to), (B bb:$to)>;

// CHECK: :[[#@LINE+1]]:{{.*}} warning: C is a branch without isTerminator
def C : Jump, Flags<1, 0, 0>;
def : Pat<(onFlags bb:$to), (C bb:$to)>;

// CHECK: :[[#@LINE+1]]:{{.*}} warning: D is a branch without isBranch
def D : Test, Flags<0, 1, 0>;
def : Pat<(onZero GPR:$c, bb:$to), (D $c, bb:$to)>;

// CHECK: :[[#@LINE+1]]:{{.*}} warning: E does not branch but has isTerminator
def E : Binary, Flags<0, 1, 0>;
def : Pat<(add GPR:$a, GPR:$b), (E $a, $b)>;

// CHECK: :[[#@LINE+1]]:{{.*}} warning: F is a return without isTerminator
def F : Op<(outs), (ins), [(ret)]> { let isReturn = 1; }

// These are right, or are replaced before their flags are read.
def Right : Op<(outs), (ins GPR:$p), [(brind GPR:$p)]>, Flags<1, 1, 1>;
def Custom : Test { let usesCustomInserter = 1; }
def : Pat<(brcond (i32 (seteq GPR:$c, 0)), bb:$to), (Custom $c, bb:$to)>;

def leave : SDNode<"SmallISD::LEAVE", SDTNone, [SDNPHasChain]>;
// CHECK: :[[#@LINE+1]]:{{.*}} warning: G is a return without isBarrier
def G : Op<(outs), (ins), [(leave)]>, Flags<0, 1, 0> { let isReturn = 1; }

def call : SDNode<"SmallISD::CALL", SDTBrind, [SDNPHasChain]>;
class Call : Op<(outs), (ins GPR:$p), [(call GPR:$p)]> { let isCall = 1; }
// CHECK: :[[#@LINE+1]]:{{.*}} warning: H is a call with isBarrier
def H : Call, Flags<0, 0, 1>;

// The glue is optional, but the instruction reads the flags.
def onCarry : SDNode<"SmallISD::BRC", SDTBr, [SDNPHasChain, SDNPOptInGlue]>;
// CHECK: :[[#@LINE+1]]:{{.*}} warning: I is a conditional branch with isBarrier
def I : Jump, Flags<1, 1, 1> { let Uses = [FLAGS]; }
def : Pat<(onCarry bb:$to), (I bb:$to)>;
