// Descriptions that look wrong, but that llvm-tblgen accepts.
// RUN: %same-both -gen-dag-isel %s | FileCheck %s
// RUN: not %ctblgen -gen-dag-isel -DUSED %s 2>&1 | FileCheck %s --check-prefix=USED
include "PatternBase.inc"

// A node whose number of results varies, as long as no pattern has it.
def many : SDNode<"SmallISD::MANY", SDTypeProfile<-1, -1, []>>;
#ifdef USED
// USED: :[[#@LINE+1]]:{{.*}} error: 'many' has 0 operands and -1 results
def : Pat<(many), (IMPLICIT_DEF)>;
#endif

// The pattern sets one of the ins, and the first of the Defs stands in for it.
// CHECK-DAG: Dst: (CMP:{ *:[i32] } GPR:{ *:[i32] }:$a)
let Defs = [FLAGS] in
def CMP : Op<(outs), (ins GPR:$d, GPR:$a), [(set GPR:$d, (ctpop GPR:$a))]>;

// CHECK-DAG: // Predicate_weak
def weak : PatFrag<(ops node:$a), (ctlz node:$a), [{ return true; }]> {
  let IsAtomicOrderingReleaseOrStronger = false;
}
def CLZ : Op<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (weak GPR:$a))]>;

// CHECK-DAG: // Predicate_small
def small : ImmLeaf<i32, [{ return Imm < 8; }]> { let IsAtomicOrderingAcquire = true; }
def LI : Op<(outs GPR:$d), (ins i32imm:$k), [(set GPR:$d, small:$k)]>;
