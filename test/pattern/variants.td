// Commutative and associative operators give further patterns, unless one exists already.
// RUN: %same-both -gen-dag-isel %s > %t 2> %t.err
// RUN: FileCheck %s < %t
include "PatternBase.inc"

class Ternary : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;

// RUN: grep -c 'Dst: (MAC' %t | grep -x 2
// CHECK-DAG: Src: (add:{ *:[i32] } GPR:{ *:[i32] }:$c, (mul:
def MAC : Ternary;
def : Pat<(add (mul GPR:$a, GPR:$b), GPR:$c), (MAC $a, $b, $c)>;

// Twelve orders and groupings, of which six differ.
// RUN: grep -c 'Dst: (ANDN3' %t | grep -x 6
def ANDN3 : Ternary;
def : Pat<(and (and (ctpop GPR:$a), GPR:$b), GPR:$c), (ANDN3 $a, $b, $c)>;

// A constant stays last.
// RUN: grep -c 'Dst: (XORI' %t | grep -x 1
def XORI : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k), [(set GPR:$d, (xor GPR:$a, imm:$k))]>;

// A name that is used twice tells the operands apart.
// RUN: grep -c 'Dst: (TIED' %t | grep -x 2
def TIED : Binary;
def : Pat<(sub (smax GPR:$a, GPR:$b), GPR:$a), (TIED $a, $b)>;

// A written pattern takes the place of a variant with the same predicates.
// RUN: grep -c 'Dst: (LEFT' %t | grep -x 1
def LEFT : Binary;
def RIGHT : Binary;
def : Pat<(or (ctlz GPR:$a), GPR:$b), (LEFT $a, $b)>;
def : Pat<(or GPR:$a, (ctlz GPR:$b)), (RIGHT $a, $b)>;

// An intrinsic commutes after its number.
// RUN: grep -c 'Dst: (BLEND' %t | grep -x 2
let TargetPrefix = "small" in
def int_small_blend : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem, Commutative]>;
def BLEND : Binary;
def : Pat<(int_small_blend (cttz GPR:$a), GPR:$b), (BLEND $a, $b)>;

// RUN: %ctblgen -gen-dag-isel %s -o /dev/null 2>&1 | FileCheck --check-prefix=WARN %s
// RUN: not grep NEVER %t
def NEVER : Unary<GPR, GPR>;
// WARN: variants.td:[[#@LINE+1]]:{{.*}} warning: '(mul 3, GPR:$a)' can never match
def : Pat<(mul 3, GPR:$a), (NEVER $a)>;
