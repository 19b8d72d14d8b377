// Malformed patterns, several of which crash llvm-tblgen, are all reported in one run.
// RUN: not %ctblgen -gen-dag-isel %s 2>&1 | FileCheck %s --implicit-check-not=error:
include "PatternBase.inc"

def MOV : Unary<GPR, GPR>;
def ADD : Binary;
def NOP : Op<(outs), (ins)>;
def address : ComplexPattern<i32, 2, "selectAddress">;

// CHECK: :[[#@LINE+1]]:{{.*}} error: the result uses $rsh, but the pattern names only $lhs, $rhs; did you mean 'rhs'?
def : Pat<(sub GPR:$lhs, GPR:$rhs), (ADD $lhs, $rsh)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the result never uses $b
def : Pat<(sub GPR:$a, GPR:$b), (MOV $a)>;
// CHECK: :[[#@LINE+2]]:{{.*}} error: 'ADD' takes 2 operands, but is given 1
// CHECK: note: its operands are (ins GPR:$a, GPR:$b)
def : Pat<(ctpop GPR:$a), (ADD $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: 'add' takes 2 operands, but is given 1
def : Pat<(add GPR:$a), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: 'load' takes 1 operand, but is given 2
def : Pat<(load GPR:$a, GPR:$b), (ADD $a, $b)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the cast to i32 takes one operand, not 0; write (i32 Class:$p)
def : Pat<(i32 (load (i32):$p)), (MOV $p)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the cast to i32 cannot be named
def : Pat<(ctpop (i32 GPR):$a), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the input $a needs a register class or a type
def : Pat<(i32 (ctpop $a)), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the input 'GPR' needs a name
def : Pat<(ctpop GPR), (MOV R0)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the uses of $a must agree, but one is 'GPR:$a' and another 'CCR:$a'
def : Pat<(sub GPR:$a, CCR:$a), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the instruction 'MOV' belongs in a result
def : Pat<(MOV GPR:$a), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the SDNode 'add' cannot be in a result
def : Pat<(ctpop GPR:$a), (add $a, $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: 'GPR' cannot be an operator
def : Pat<(ctpop (GPR $a)), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: 'IMPLICIT_DEF' is an operator; write (IMPLICIT_DEF ...)
def : Pat<(ctpop GPR:$a), (ADD $a, IMPLICIT_DEF)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: a pattern holds defs, dags and constants, but not '"one"'
def : Pat<(add GPR:$a, "one"), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: '(store GPR:$a, GPR:$a)' has no result, so it cannot be an operand
def : Pat<(ctpop (store GPR:$a, GPR:$a)), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: '(NOP)' has no result, so it cannot be an operand
def : Pat<(ctpop GPR:$a), (ADD $a, (NOP))>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: 'set' belongs only at the top of an instruction's pattern
def : Pat<(set GPR:$d, (ctpop GPR:$a)), (MOV $a)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the ComplexPattern 'address' is at the root
def : Pat<(address GPR:$a, GPR:$b), (ADD $a, $b)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: REG_SEQUENCE takes a RegisterClass
def : Pat<(ctpop GPR:$a), (REG_SEQUENCE GPR, $a)>;
