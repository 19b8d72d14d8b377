// A result's constant is cut to its type, which turns one of a type without a size into 0. The
// llvm-tblgen of LLVM 21 crashes on it instead.
// REQUIRES: since-20
// RUN: %if llvm-20 %{ %same-both -gen-dag-isel %s | grep '// 0 #3' %}
// RUN: %if since-22 %{ %same-both -gen-dag-isel %s | FileCheck %s %}
// RUN: not %ctblgen -gen-dag-isel %s 2>&1 | FileCheck --check-prefix=WARN %s

include "PatternBase.inc"

def ANY : Op<(outs GPR:$d), (ins variable_ops)>;

// CHECK:      OPC_EmitIntegerI8, 127/*-1*/, // #1 = -1
// CHECK-NEXT: OPC_EmitIntegerI32, 64|128,0/*64*/, // #2 = 64
// CHECK-NEXT: OPC_EmitInteger, /*MVT::iPTR*/{{.*}}, 0, // #3 = 0
// WARN: constants.td:[[#@LINE+1]]:{{.*}} error: the constant 5 is emitted as 0, {{.*}}zeroed-constant
def : Pat<(ctpop GPR:$a), (ANY $a, (i8 255), (i32 64), (iPTR 5))>;
