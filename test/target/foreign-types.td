// A type that only a fork of LLVM numbers stops just the outputs that need the number.
// REQUIRES: until-21
// RUN: %same -gen-asm-matcher %s > /dev/null
// RUN: %same -gen-asm-writer %s > /dev/null
// RUN: not %ctblgen -gen-register-info %s 2>&1 | FileCheck %s
// RUN: not %ctblgen -gen-dag-isel %s 2>&1 | FileCheck %s
include "PatternBase.inc"

// CHECK: :[[@LINE+1]]:{{.*}} error: 'f8' does not stand for one of the types in LLVM's
def f8 : VTFP<8, 247>;
def Mixed : RegisterClass<"Small", [i32, f8], 32, (add R0, R1)>;
def MOV : Unary<Mixed, Mixed> { let AsmString = "mov $d, $a"; }
