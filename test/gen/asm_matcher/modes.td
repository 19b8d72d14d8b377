// A register class that depends on the hardware mode is resolved when an operand is checked.
// REQUIRES: since-22
// RUN: %same -gen-asm-matcher %s | FileCheck %s
// RUN: %same -gen-asm-writer %s | FileCheck %s --check-prefix=WRITER
include "Assembly.td"

def Narrow : HwMode<[IsNarrow]>;
def Quick : HwMode<[IsFast]>;
def Pointer : RegClassByHwMode<[DefaultMode, Narrow], [GPR, Low]>;
def CALL : Inst<"call $to", (ins Pointer:$to)>;
def : InstAlias<"go $to", (CALL Pointer:$to)>;
def T : AsmTarget;

// CHECK: MCK_LAST_REGCLASS_BY_HWMODE = MCK_RegByHwMode_Pointer,
// CHECK: { // DefaultMode
// CHECK-NEXT: MCK_GPR, // Pointer
// CHECK: { // Narrow
// CHECK-NEXT: MCK_Low, // Pointer
// CHECK: { // Quick
// CHECK-NEXT: InvalidMatchClass, // Missing mode entry for Pointer
// CHECK: T::CALL, Convert__RegByHwMode_Pointer1_0,

// WRITER: K_RegClassByHwMode, T::Pointer}
