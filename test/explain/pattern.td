// RUN: %ctblgen -explain-pattern=add %s | FileCheck --check-prefix=ADD %s
// RUN: %ctblgen -explain-pattern=ISD::ADD %s | FileCheck --check-prefix=ADD %s
// RUN: %ctblgen -explain-pattern=MAC %s | FileCheck --check-prefix=MAC %s
// RUN: %ctblgen -explain-pattern=sextloadi8 %s | FileCheck --check-prefix=LOAD %s
// RUN: %ctblgen -explain-pattern=int_small_mix %s | FileCheck --check-prefix=INTRINSIC %s
// RUN: %ctblgen -explain-pattern=sdiv %s | FileCheck --check-prefix=NONE %s
// RUN: not %ctblgen -explain-pattern=sextlodi8 %s 2>&1 | FileCheck --check-prefix=UNKNOWN %s
// NONE: No patterns match sdiv.
// UNKNOWN: error: 'sextlodi8' is no SDNode, {{.*}}; did you mean 'sextloadi8'?

include "PatternBase.inc"

def HasMul : Predicate<"Subtarget->hasMul()">;
def int_small_mix : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def int_small_other : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def ADD : Binary;
def SLOW : Binary { let CodeSize = 4; }
def MAC : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;
def LD : Unary<GPR, GPR> { let mayLoad = 1; }

// ADD:      1. (add (mul GPR:$a, GPR:$b), GPR:$c) -> (MAC $a, $b, $c)
// ADD-NEXT:    type i32, complexity 8 (2 added), cost 1, code size 0{{$}}
// ADD-NEXT:    if HasMul: Subtarget->hasMul()
// ADD-NEXT:    at {{.*}}pattern.td:[[#@LINE+11]]
// ADD:      2. (add GPR:$c, (mul GPR:$a, GPR:$b))
// ADD-NEXT:    operands reordered
// ADD:      3. (add GPR:$a, GPR:$b) -> (ADD $a, $b)
// ADD:      4. (add GPR:$a, GPR:$b) -> (SLOW $a, $b)
// ADD-NEXT:    code size 4
// ADD:         never chosen: 3 always matches first
// ADD-NOT:  5.
def : Pat<(add GPR:$a, GPR:$b), (SLOW $a, $b)>;
def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
let Predicates = [HasMul], AddedComplexity = 2 in
def : Pat<(add (mul GPR:$a, GPR:$b), GPR:$c), (MAC $a, $b, $c)>;

// MAC:     Patterns that emit MAC
// MAC:     3. (sub GPR:$a, GPR:$b) -> (ADD (MAC $a, $a, $a), $b)
// MAC-NOT: 4.
def : Pat<(sub GPR:$a, GPR:$b), (ADD (MAC $a, $a, $a), $b)>;

// LOAD:     1. (sextloadi8 GPR:$p)
// LOAD-NOT: zextload
def : Pat<(i32 (zextloadi8 GPR:$p)), (LD $p)>;
def : Pat<(i32 (sextloadi8 GPR:$p)), (LD $p)>;

// INTRINSIC:     1. (int_small_mix GPR:$a, GPR:$b)
// INTRINSIC-NOT: other
def : Pat<(int_small_mix GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(int_small_other GPR:$a, GPR:$b), (ADD $a, $b)>;
