// RUN: %ctblgen -gen-register-info --stable -DWITH_MODE %s > %t.before
// RUN: %ctblgen -gen-register-info --stable -DWITH_MODE -DEDIT %s > %t.after
// RUN: diff %t.before %t.after
// RUN: FileCheck %s < %t.after
include "Registers.inc"

#ifdef EDIT
def : RegInfo<8, 8, 8>;
#endif

// CHECK: // Mode = 2 (anonymous_0)
#ifndef SINCE_22
def : HwMode<"+other", []>;
#else
def : HwMode<[]>;
#endif
def GPR : Class<32, AllR>;
