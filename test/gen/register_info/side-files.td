// REQUIRES: llvm-22
// RUN: rm -rf %t && mkdir -p %t/llvm %t/ours
// RUN: %llvm-tblgen -gen-register-info %s -o %t/llvm/T.Regs.inc
// RUN: %ctblgen -gen-register-info %s -o %t/ours/T.Regs.inc
// RUN: diff -r %t/llvm %t/ours
// RUN: FileCheck %s < %t/ours/T.Regs.inc
// RUN: FileCheck %s --check-prefix=ENUMS < %t/ours/T.RegsEnums.inc
include "Registers.inc"

def GPR : Class<32, AllR>;

// CHECK: #include "T.RegsEnums.inc"
// CHECK: #include "T.RegsMCDesc.inc"
// CHECK: #include "T.RegsHeader.inc"
// CHECK: #include "T.RegsTargetDesc.inc"
// ENUMS: GPRRegClassID = 0,
