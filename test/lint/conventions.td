// RUN: %ctblgen -lint %s 2>&1 | count 0
// RUN: %ctblgen -lint -Wall %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -Wunassigned-type %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -Wno-unassigned-type -Wall %s 2>&1 | count 0
// RUN: %ctblgen -lint -Wall -DCUSTOM %s 2>&1 | count 0

include "Registers.inc"

def GPR : RegisterClass<"T", [i32, v2i16, f32], 32, (add R0, R1)>;
// CHECK: conventions.td:[[#@LINE+1]]:{{.*}} warning: 'Masks' holds v8i1, v4i1, which no calling convention assigns, {{.*}} [-Wunassigned-type]
def Masks : RegisterClass<"T", [v8i1, v4i1, v2i1], 8, (add R2)>;
def Status : RegisterClass<"T", [i1], 8, (add R3)> { let isAllocatable = false; }

def CC_Common : CallingConv<[CCIfType<[i32], CCAssignToReg<[R0, R1]>>]>;
def CC_T : CallingConv<[
  // Ordinary arguments pass this by.
  CCIfByVal<CCPassByVal<4, 4>>,
  CCIfType<[v2i16], CCBitConvertToType<i32>>,
  // This leads to a type that nothing assigns.
  CCIfType<[v4i1], CCPromoteToType<i64>>,
  CCIfType<[v2i1], CCCustom<"assignMask">>,
  CCIf<"hasFloats()", CCIfType<[f32], CCAssignToStack<4, 4>>>,
  CCDelegateTo<CC_Common>]>;
#ifdef CUSTOM
def CC_InCpp : CustomCallingConv;
#endif
