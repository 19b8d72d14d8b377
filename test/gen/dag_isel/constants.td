// LLVM 22 cuts a result's constant to its type, and so turns one of a type without a size into 0.
// REQUIRES: llvm-22
// RUN: %same-both -gen-dag-isel %s 2> %t | FileCheck %s
// RUN: FileCheck --check-prefix=WARN %s < %t

include "PatternBase.inc"

def ANY : Op<(outs GPR:$d), (ins variable_ops)>;

// CHECK:      OPC_EmitIntegerI8, 127/*-1*/, // #1 = -1
// CHECK-NEXT: OPC_EmitIntegerI32, 64|128,0/*64*/, // #2 = 64
// CHECK-NEXT: OPC_EmitInteger, /*MVT::iPTR*/{{.*}}, 0, // #3 = 0
// WARN: constants.td:[[#@LINE+1]]:{{.*}} warning: the constant 5 is emitted as 0, {{.*}} [-Wzeroed-constant]
def : Pat<(ctpop GPR:$a), (ANY $a, (i8 255), (i32 64), (iPTR 5))>;
