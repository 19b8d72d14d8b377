// Patterns with several results, in the way of each release.
// RUN: %same-both -gen-dag-isel %s > %t
// RUN: FileCheck %s --check-prefixes=CHECK,%if since-20 %{CAST%} %else %{IMPLICIT%} < %t
include "PatternBase.inc"

// The destinations of `set` need not be in the order of the outs.
// CHECK-DAG: OPC_CompleteMatch, 2, 3, 2,
def DIVREM : Op<(outs GPR:$rest, GPR:$quotient), (ins GPR:$a, GPR:$b),
                [(set GPR:$quotient, GPR:$rest, (sdivrem GPR:$a, GPR:$b))]>;

#ifndef SINCE_20
// IMPLICIT-DAG: Dst: (SUBS:{ *:[i32] }:{ *:[i32] } GPR:
let Defs = [FLAGS] in
def SUBS : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b),
              [(set GPR:$d, (sub GPR:$a, GPR:$b)), (implicit FLAGS)]>;
#else
// CAST-DAG: Src: (split:{ *:[f64] }:{ *:[f32] } GPR:
def split : SDNode<"SmallISD::SPLIT", SDTypeProfile<2, 1, []>>;
def SPLIT : Op<(outs FPR:$high, FPR:$low), (ins GPR:$a)>;
def : Pat<([f64, f32] (split GPR:$a)), (SPLIT $a)>;
#endif
