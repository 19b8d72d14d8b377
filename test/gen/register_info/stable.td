// RUN: %ctblgen -gen-register-info --stable -DLLVM_%llvm-major %s > %t.before
// RUN: %ctblgen -gen-register-info --stable -DLLVM_%llvm-major -DEDIT %s > %t.after
// RUN: diff %t.before %t.after
// RUN: FileCheck %s < %t.after
include "Registers.inc"

#ifdef EDIT
def : RegInfo<8, 8, 8>;
#endif

// CHECK: // Mode = 2 (anonymous_0)
#ifdef LLVM_19
def : HwMode<"+other", []>;
#else
def : HwMode<[]>;
#endif
def GPR : Class<32, AllR>;
