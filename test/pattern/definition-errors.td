// Mistakes in what patterns are made from are reported once, where they are, even if unused.
// RUN: split-file --leading-lines %s %t
// RUN: not %ctblgen -gen-dag-isel %t/fragments.td 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not %ctblgen -gen-dag-isel %t/no-integer.td 2>&1 | FileCheck %s --check-prefix=INTEGER
// RUN: not %ctblgen -gen-dag-isel %t/no-float.td 2>&1 | FileCheck %s --check-prefix=FLOAT
// RUN: not %ctblgen -gen-dag-isel %t/predicate.td 2>&1 | FileCheck %s --check-prefix=PREDICATE
// RUN: not %ctblgen -gen-dag-isel %t/predicate.td 2>&1 | FileCheck %s --check-prefix=ATOMIC
// RUN: not %ctblgen -gen-dag-isel %t/huge.td 2>&1 | FileCheck %s --check-prefix=HUGE

//--- fragments.td
include "PatternBase.inc"
def MOV : Unary<GPR, GPR>;

// CHECK: :[[#@LINE+1]]:{{.*}} error: 'odd' cannot have the property 'SDNPCommutative'
def odd : ComplexPattern<i32, 1, "selectOdd", [], [SDNPCommutative]>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the type of '1' is ambiguous
def vague : OperandWithDefaultOps<i32, (ops 1)>;

// CHECK: :[[#@LINE+1]]:{{.*}} error: the fragment 'a' uses $vaule, which is not among its operands; did you mean 'value'?
def a : PatFrag<(ops node:$value), (ctpop node:$vaule)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the fragment 'b' never uses its operand $y
def b : PatFrag<(ops node:$x, node:$y), (ctpop node:$x)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: operand 1 of the fragment 'c' must be written node:$x
def c : PatFrag<(ops GPR:$x), (ctpop GPR:$x)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: 'd' is defined in terms of itself
def d : PatFrag<(ops node:$x), (!cast<PatFrag>("d") node:$x)>;

// What uses a broken fragment adds nothing.
def e : PatFrag<(ops node:$x), (a node:$x)>;
def : Pat<(e GPR:$x), (MOV $x)>;

// CHECK: :[[#@LINE+3]]:{{.*}} error: 'short' has 1 results and 1 operands here, but its profile constrains position 2
// CHECK: :[[#@LINE+1]]:{{.*}} note: the profile counts from 0, results first
def short : SDNode<"SmallISD::SHORT", SDTypeProfile<1, 1, [SDTCisSameAs<0, 2>]>>;
def : Pat<(short GPR:$x), (MOV $x)>;

//--- no-integer.td
include "llvm/Target/Target.td"
def OpaqueInstrInfo : InstrInfo;
def Opaque : Target { let InstructionSet = OpaqueInstrInfo; }
def R0 : Register<"r0">;
// INTEGER: no-integer.td:[[#@LINE+2]]:{{.*}} error: no register class holds a scalar integer type
// INTEGER: TargetSelectionDAG.td:{{.*}} note: LLVM's own fragments need an integer type
def Blob : RegisterClass<"Opaque", [untyped], 32, (add R0)> { let Size = 32; }

//--- no-float.td
include "llvm/Target/Target.td"
def PlainInstrInfo : InstrInfo;
def Plain : Target { let InstructionSet = PlainInstrInfo; }
def R0 : Register<"r0">;
def GPR : RegisterClass<"Plain", [i32], 32, (add R0)>;
// FLOAT: no-float.td:[[#@LINE+1]]:{{.*}} error: 'fpimm' must be a floating-point type because of SDTCisFP in the profile of 'fpimm', but no register class holds one
def : Pat<(i32 (any_fp_to_sint fpimm)), (IMPLICIT_DEF)>;

//--- predicate.td
include "PatternBase.inc"
// PREDICATE: :[[#@LINE+1]]:{{.*}} error: the fragment 'byte' sets MemoryVT, which needs IsLoad or IsStore or IsAtomic
def byte : PatFrag<(ops node:$p), (extload node:$p), [{ return true; }]> { let MemoryVT = i8; }
def LD : Op<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (byte GPR:$p))]>;
// ATOMIC: :[[#@LINE+1]]:{{.*}} error: the fragment 'word' sets IsAtomic but nothing to test
def word : PatFrag<(ops node:$p), (atomic_load node:$p)> { let IsAtomic = 1; let MinAlignment = 4; }
def LDA : Op<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (word GPR:$p))]>;

//--- huge.td
// HUGE: error: fragments are nested more than 100 deep
include "PatternBase.inc"
def twice : PatFrag<(ops node:$x), (sub node:$x, node:$x)>;
def MOV : Unary<GPR, GPR>;
// HUGE: :[[#@LINE+1]]:{{.*}} error: the pattern expands to more than 1048576 nodes
def : Pat<!foldl((i32 GPR:$x), !range(40), tree, i, (twice tree)), (MOV $x)>;
// HUGE: :[[#@LINE+1]]:{{.*}} error: the pattern is more than 1000 levels deep
def : Pat<!foldl((i32 GPR:$x), !range(1001), tree, i, (ctpop tree)), (MOV $x)>;
// HUGE: :[[#@LINE+1]]:{{.*}} error: the pattern has more than 4096 named operands
def : Pat<!dag(build_vector, !listsplat(GPR, 5000), !foreach(i, !range(5000), "x"#i)), (MOV $x0)>;

def level0 : PatFrag<(ops node:$x), (ctpop node:$x)>;
foreach i = 1...200 in
def level#i : PatFrag<(ops node:$x), (!cast<PatFrag>("level"#!sub(i, 1)) node:$x)>;
