// A pattern that cannot be imported is left out, with a reason if that is asked for.
// RUN: %same -gen-global-isel %s 2>&1 | not grep -e warning: -e 'Rule ID'
// RUN: %ctblgen -gen-global-isel -warn-on-skipped-patterns %s 2>&1 >/dev/null \
// RUN:   | FileCheck --implicit-check-not=warning: %s

include "PatternBase.inc"

def ONE : Unary<GPR, GPR>;
def TWO : Binary;
def WITH : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def own : SDNode<"SmallISD::OWN", SDTIntUnaryOp>;
def fast_sub : PatFrag<(ops node:$a, node:$b), (sub $a, $b), [{ return isFast(N); }]>;
def low : PatLeaf<(i32 GPR:$a), [{ return isLow(N); }]>;
def unmapped : ComplexPattern<i32, 1, "selectUnmapped">;
def negated : SDNodeXForm<imm, [{ return negate(N); }]>;
def memory : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }
def ADDRESS : Op<(outs GPR:$d), (ins memory:$m)>;
def COMPARE : Op<(outs GPR:$d), (ins FPR:$a, FPR:$b)>;
def NOTHING : Op<(outs), (ins GPR:$a)>;
def VAGUE : Op<(outs unknown:$d), (ins GPR:$a)>;

// CHECK: skipped.td:[[#@LINE+1]]:1: warning: GlobalISel skips this pattern: the node 'own' has no generic opcode; add a GINodeEquiv for it [-Wskipped-pattern]
def : Pat<(own GPR:$a), (ONE GPR:$a)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} 'fast_sub' has a predicate for SelectionDAG only
def : Pat<(fast_sub GPR:$a, GPR:$b), (TWO GPR:$a, GPR:$b)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} 'low' has a predicate on a leaf
def : Pat<(i32 (ctpop low:$a)), (ONE GPR:$a)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} 'unmapped' has no GlobalISel matcher
def : Pat<(i32 (ctlz unmapped:$a)), (ONE unmapped:$a)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} 'SETLT' is no predicate of G_ICMP or G_FCMP here
def : Pat<(i32 (setcc (f32 FPR:$a), FPR:$b, SETLT)), (COMPARE FPR:$a, FPR:$b)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} 'i32imm' cannot be matched
def : Pat<(shl GPR:$a, i32imm:$k), (WITH GPR:$a, i32imm:$k)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} 'negated' has no GlobalISel renderer
def : Pat<(sub GPR:$a, imm:$k), (WITH GPR:$a, (negated imm:$k))>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} the result 'i32' is neither an instruction nor a register class
def : Pat<(abs i32:$a), (i32 i32:$a)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} the operands given to 'ADDRESS' are not one for each of its `ins`
def : Pat<(srl GPR:$a, (i32 imm:$k)), (ADDRESS GPR:$a, imm:$k)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} 'NOTHING' has fewer results than the source
def : Pat<(bswap GPR:$a), (NOTHING GPR:$a)>;
// CHECK: skipped.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} the register class of 'VAGUE' cannot be inferred
def : Pat<(bitreverse GPR:$a), (VAGUE GPR:$a)>;

// These are left out on purpose, and so in silence.
#ifdef SINCE_19
let GISelShouldIgnore = 1 in def : Pat<(i32 (cttz GPR:$a)), (ONE GPR:$a)>;
#endif
#ifdef SINCE_20
def BRAIN : RegisterClass<"Small", [bf16], 16, (add F0)>;
def NEGATE : Unary<BRAIN, BRAIN>;
def : Pat<(fneg BRAIN:$a), (NEGATE BRAIN:$a)>;
#endif
