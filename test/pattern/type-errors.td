// One run explains every conflict and ambiguity, and from LLVM 19 on a dump has their places too.
// RUN: not %ctblgen -gen-dag-isel -DWIDE %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: %if since-19 %{ not %ctblgen -gen-dag-isel -DWIDE --frontend=json %s 2>&1 | FileCheck %s %}
include "PatternBase.inc"

def offset : Operand<i32>;
def JMP : Op<(outs), (ins offset:$to)>;
def MOV : Unary<GPR, GPR>;
def FMOV : Unary<FPR, FPR>;
def ADD : Binary;

// CHECK: :[[#@LINE+4]]:{{.*}} error: type conflict: 'bb:$to' is i32 because of the operand 'offset:$to' of 'JMP', but must be OtherVT because of SDTCisVT in the profile of 'bb'
// CHECK: type-errors.td:7:{{.*}} note: the operand 'offset:$to' of 'JMP' allows i32
// CHECK: type-errors.td:6:{{.*}} note: the operand 'offset' allows i32
// CHECK: TargetSelectionDAG.td:{{.*}} note: the result of 'bb' must be OtherVT
def : Pat<(br bb:$to), (JMP bb:$to)>;

// CHECK: :[[#@LINE+3]]:{{.*}} error: {{.*}} is i32 because of the register class 'GPR', but 'Wide:$b' is i64 because of the register class 'Wide', and 'add' gives them one type
// CHECK: PatternBase.inc:{{.*}} note: the register class 'GPR' allows i32
// CHECK: PatternBase.inc:{{.*}} note: the register class 'Wide' allows i64
def : Pat<(add GPR:$a, Wide:$b), (ADD $a, $b)>;

// CHECK: :[[#@LINE+1]]:{{.*}} error: {{.*}} but must be a floating-point type because of SDTCisFP in the profile of 'fneg'
def : Pat<(fneg GPR:$a), (MOV $a)>;

// CHECK: :[[#@LINE+1]]:{{.*}} error: type conflict: 'sext_inreg' needs i64 to be narrower than 'GPR:$a' (i32 because of the register class 'GPR')
def : Pat<(sext_inreg GPR:$a, i64), (MOV $a)>;

// CHECK: :[[#@LINE+1]]:{{.*}} error: type conflict: '$a' is f32 or f64 because of the operand 'FPR:$a' of 'FMOV', but 'GPR:$a' is i32 {{.*}}, and every $a has one type
def : Pat<(ctpop GPR:$a), (FMOV $a)>;

// CHECK: :[[#@LINE+1]]:{{.*}} error: {{.*}} is i64 because of the cast to i64, but '(MOV $a)' is i32 {{.*}}, and a pattern has the type of its result
def : Pat<(i64 (ctlz GPR:$a)), (MOV $a)>;

// CHECK: :[[#@LINE+3]]:{{.*}} error: {{.*}} 'small:$b' is i64 because of the fragment 'small'
// CHECK: :[[#@LINE+1]]:{{.*}} note: the fragment 'small' allows i64
def small : ImmLeaf<i64, [{ return true; }]>;
def : Pat<(add GPR:$a, small:$b), (ADD $a, $b)>;

// CHECK: :[[#@LINE+2]]:{{.*}} error: {{.*}} must be f32 because of parameter 1 of 'int_foo'
def int_foo : Intrinsic<[llvm_i32_ty], [llvm_float_ty], [IntrNoMem]>;
def : Pat<(int_foo GPR:$a), (MOV $a)>;

// CHECK: :[[#@LINE+2]]:{{.*}} error: {{.*}} '(TEST $a)' is i32 because of 'FLAGS' in the Defs of 'TEST'
let Defs = [FLAGS] in def TEST : Op<(outs), (ins FPR:$a)>;
def : Pat<(f32 (fabs FPR:$a)), (TEST $a)>;

// The cause lies inside LLVM's fragments, and the error stays at the pattern.
// CHECK: :[[#@LINE+1]]:{{.*}} error: type conflict: 'FPR:$a' is f32 or f64 {{.*}} but must be iPTR because of SDTCisPtrTy in the profile of 'ld'
def : Pat<(i32 (zextloadi8 FPR:$a)), (MOV $a)>;

// CHECK: :[[#@LINE+3]]:{{.*}} error: the type of '(seteq GPR:$a, GPR:$b)' is ambiguous: it may be i32, i64, {{.*}}; choose with a cast, such as (i32 (seteq GPR:$a, GPR:$b))
// CHECK: note: the register class 'GPR' makes i32 legal
// CHECK: note: the register class 'Wide' makes i64 legal
def : Pat<(select (seteq GPR:$a, GPR:$b), GPR:$a, GPR:$b), (ADD $a, $b)>;

// CHECK: :[[#@LINE+2]]:{{.*}} error: the constant 300 does not fit in its type, i8
def BYTE : Unary<GPR, i8imm>;
def : Pat<(i32 undef), (BYTE 300)>;

// CHECK: :[[#@LINE+1]]:{{.*}} error: 'sext_inreg' needs a value type such as i16 in place of 'SETEQ'
def : Pat<(sext_inreg GPR:$a, SETEQ), (MOV $a)>;
