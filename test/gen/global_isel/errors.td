// What stops llvm-tblgen, or crashes it, is an error at the pattern. All are reported at once.
// RUN: not %ctblgen -gen-global-isel %s -o %t.inc 2>&1 | FileCheck --implicit-check-not=error: %s
// RUN: not test -e %t.inc

include "PatternBase.inc"

let Namespace = "Small" in def lo : SubRegIndex<32>;
def WITH : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def ONE : Unary<GPR, GPR>;
def negated : SDNodeXForm<imm, [{ return negate(N); }]>;
def : GICustomOperandRenderer<"renderNegated">, GISDNodeXFormEquiv<negated>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the result reads $k as a constant, but GlobalISel matches no instruction for it
def : Pat<(shl GPR:$a, (i32 timm:$k)), (WITH GPR:$a, (negated timm:$k))>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the result uses $b, which is not an operand of what GlobalISel matches
def : Pat<(sub (bswap GPR:$a):$x, (bswap GPR:$b):$x), (WITH GPR:$a, (ONE GPR:$b))>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: REG_SEQUENCE fills the subregister 'lo', which no register of 'GPR' has
def : Pat<(i32 (ctlz GPR:$a)), (REG_SEQUENCE GPR, GPR:$a, lo)>;

def halved : SDNodeXForm<imm, [{ return half(N); }]>;
// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: {{.*}}'RendererFn'
def no_renderer : GISDNodeXFormEquiv<halved>;
def : Pat<(srl GPR:$a, (i32 imm:$k)), (WITH GPR:$a, (halved imm:$k))>;
