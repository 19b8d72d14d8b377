// Fragments are inlined, and leave their predicates and transforms behind.
// RUN: %same-both -gen-dag-isel %s > %t
// RUN: FileCheck %s < %t
include "PatternBase.inc"

// Alternatives multiply.
def shift : PatFrags<(ops node:$a, node:$b), [(srl node:$a, node:$b), (sra node:$a, node:$b)]>;
def SHIFT2 : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c),
                [(set GPR:$d, (shift (shift GPR:$a, GPR:$b), GPR:$c))]>;
// CHECK-DAG: Src: (srl:{ *:[i32] } (srl:
// CHECK-DAG: Src: (srl:{ *:[i32] } (sra:
// CHECK-DAG: Src: (sra:{ *:[i32] } (srl:
// CHECK-DAG: Src: (sra:{ *:[i32] } (sra:

// A leaf's transform becomes a node of the result.
def halve : SDNodeXForm<imm, [{ return half(N); }]>;
def even : Operand<i32>, ImmLeaf<i32, [{ return Imm % 2 == 0; }], halve>;
def ADDI : Op<(outs GPR:$d), (ins GPR:$a, even:$k), [(set GPR:$d, (add GPR:$a, even:$k))]>;
// CHECK-DAG: (imm:{ *:[i32] })<<P:Predicate_even>><<X:halve>>:$k)
// CHECK-DAG: Dst: (ADDI:{ *:[i32] } GPR:{ *:[i32] }:$a, (halve:{ *:[i32] } (imm:{ *:[i32] }):$k))

// Fragments nest, whatever their names, and an OutPatFrag stands in a result.
def z_inner : PatFrag<(ops node:$x), (ctpop node:$x), [{ return inner(N); }]>;
def a_outer : PatFrag<(ops node:$x), (z_inner node:$x), [{ return outer(N); }]>;
def Twice : OutPatFrag<(ops node:$x), (ADDI (ADDI $x, 2), 2)>;
def : Pat<(a_outer GPR:$a), (Twice $a)>;
// CHECK-DAG: <<P:Predicate_z_inner>><<P:Predicate_a_outer>>
// CHECK-DAG: Dst: (ADDI:{ *:[i32] } (ADDI:{ *:[i32] } ?:{ *:[i32] }:$a, 2:{ *:[i32] }), 2:

// Each use of a fragment that reads its operands has a scope, numbered through the description.
let PredicateCodeUsesOperands = 1 in
def tested : PatFrag<(ops node:$l, node:$r), (sub node:$l, node:$r), [{ return test(Operands); }]>;
def SUB : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (tested GPR:$a, GPR:$b))]>;
def : Pat<(ctlz (tested GPR:$a, GPR:$b)), (SUB $b, $a)>;
// CHECK-DAG: :$a:$pred:1:l, GPR:{ *:[i32] }:$b:$pred:1:r)<<P:1:Predicate_tested>>
// CHECK-DAG: <<P:2:Predicate_tested>>

// The fields of a fragment become tests.
def aligned_load : PatFrag<(ops node:$p), (zextloadi8 node:$p)> {
  let IsLoad = 1;
  let MinAlignment = 4;
  let AddressSpaces = [1, 3];
}
def LD : Op<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (aligned_load GPR:$p))]>;
// CHECK-DAG: if (AddrSpace != 1 && AddrSpace != 3)
// CHECK-DAG: if (cast<MemSDNode>(N)->getAlign() < Align(4))
// CHECK-DAG: if (cast<LoadSDNode>(N)->getExtensionType() != ISD::ZEXTLOAD) return false;

// null_frag switches a pattern off.
// RUN: not grep NOTHING %t
def NOTHING : Op<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (null_frag GPR:$a))]>;
