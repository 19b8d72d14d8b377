// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

include "PatternBase.inc"
include "GPRPointers.td"

// CHECK: unused-transform.td:[[#@LINE+2]]:{{.*}} warning: no pattern's result applies the transform 'forgotten' [-Wunused-transform]
// CHECK: unused-transform.td:[[#@LINE+2]]:{{.*}} note: 'negative' carries it, but it only runs where a result says 'negative:$name'
def forgotten : SDNodeXForm<imm, [{ return negate(N); }]>;
def negative : ImmLeaf<i32, [{ return Imm < 0; }], forgotten>;
// CHECK: unused-transform.td:[[#@LINE+1]]:{{.*}} warning: no pattern's result applies the transform 'spare'
def spare : SDNodeXForm<imm, [{ return spare(N); }]>;

def direct : SDNodeXForm<imm, [{ return direct(N); }]>;
def carried : SDNodeXForm<imm, [{ return carried(N); }]>;
def own : SDNodeXForm<imm, [{ return own(N); }]>;
def disabled : SDNodeXForm<imm, [{ return disabled(N); }]>;
def even : ImmLeaf<i32, [{ return Imm % 2 == 0; }], carried>;
def odd : Operand<i32>, ImmLeaf<i32, [{ return Imm % 2; }], own>;

def K : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def ODD : Op<(outs GPR:$d), (ins GPR:$a, odd:$k), [(set GPR:$d, (or GPR:$a, odd:$k))]>;
def : Pat<(add GPR:$a, negative:$k), (K $a, imm:$k)>;
def : Pat<(sub GPR:$a, imm:$k), (K $a, (direct imm:$k))>;
def : Pat<(mul GPR:$a, even:$k), (K $a, even:$k)>;
def : Pat<(null_frag GPR:$a, imm:$k), (K $a, (disabled imm:$k))>;
def implied : SDNodeXForm<imm, [{ return implied(N); }]>;
def rounding : OperandWithDefaultOps<i32, (ops (implied (i32 0)))>;
