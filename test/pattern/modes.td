// A pattern whose types depend on the hardware mode is copied for each mode in which it has types.
// RUN: %same-both -gen-dag-isel -DWIDE %s > %t
// RUN: FileCheck %s < %t
include "PatternBase.inc"

def Is64 : Predicate<"S->is64()">;
def HasMul : Predicate<"S->hasMul()">;
#ifndef SINCE_22
def Long : HwMode<"+long", [Is64]>;
#else
def Long : HwMode<[Is64]>;
#endif
def Word : ValueTypeByHwMode<[DefaultMode, Long], [i32, i64]>;
def XR : RegisterClass<"Small", [Word], 32, (add R0, R1)> { let Size = 64; }

// CHECK-DAG: Src: (mul:{ *:[i32] } XR:{ *:[i32] }:$a
// CHECK-DAG: Src: (mul:{ *:[i64] } XR:{ *:[i64] }:$a
// CHECK-DAG: return (S->hasMul()) && (S->is64());
// CHECK-DAG: return (S->hasMul()) && !((S->is64()));
let Predicates = [HasMul] in
def MUL : Op<(outs XR:$d), (ins XR:$a, XR:$b), [(set XR:$d, (mul XR:$a, XR:$b))]>;

// RUN: grep -c 'Dst: (SEXTW' %t | grep -x 1
// CHECK-DAG: Src: (sext_inreg:{ *:[i64] } XR:{ *:[i64] }:$a, i32:{ *:[Other] })
def SEXTW : Op<(outs XR:$d), (ins XR:$a), [(set XR:$d, (sext_inreg XR:$a, i32))]>;
