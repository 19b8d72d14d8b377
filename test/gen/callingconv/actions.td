// RUN: %same-both -gen-callingconv %s | FileCheck %s
include "Registers.inc"

def GPR : Class<32, AllR>;

// CHECK:     bool llvm::CC10(
// CHECK-NOT: ByHand(unsigned
def ByHand : CustomCallingConv;

// CHECK:       static bool CC2(
// CHECK:       LocVT == MVT::i8 ||
// CHECK-NEXT:      LocVT == MVT::i16) {
// CHECK:       LocInfo = CCValAssign::FPExt;
// CHECK:       LocInfo = CCValAssign::SExtUpper;
// CHECK:       LocInfo = CCValAssign::BCvt;
// CHECK:       LocInfo = CCValAssign::Trunc;
// CHECK:       LocInfo = CCValAssign::Indirect;
// CHECK:       State.HandleByVal(ValNo, ValVT, LocVT, LocInfo, 8, Align(4), ArgFlags);
// CHECK:       if (Split(ValNo,
// CHECK:       if (!ByHand(ValNo,
def CC2 : CallingConv<[
  CCIfType<[i8, i16], CCPromoteToType<i32>>,
  CCIfType<[f32], CCPromoteToType<f64>>,
  CCIfInReg<CCIfNotVarArg<CCPromoteToUpperBitsInType<i64>>>,
  CCBitConvertToType<i32>,
  CCTruncToType<i16>,
  CCPassIndirect<i32>,
  CCIfByVal<CCPassByVal<8, 4>>,
  CCCustom<"Split">,
  CCDelegateTo<ByHand>,
]>;

// CHECK:      State.AllocateReg(T::R7)
// CHECK:      RegList1[] = {
// CHECK-NEXT:   T::R1, T::R0
// CHECK:      State.AllocateReg(RegList2, RegList3)
// CHECK:      State.AllocateReg(T::R2, T::R3)
// CHECK:      (void)State.AllocateStack(4, Align(8));
// CHECK:      int64_t Offset5 = State.AllocateStack(8, Align(8), ShadowRegList4);
// CHECK:      int64_t Offset6 = State.AllocateStack(
// CHECK-NEXT:   getTypeAllocSize
// CHECK-NEXT:   getABITypeAlign
let Entry = 1 in
def CC10 : CallingConv<[
  CCIfSwiftSelf<CCAssignToReg<[R7]>>,
  CCAssignToReg<[R1, R0]>,
  CCAssignToRegWithShadow<[R2, R4], [R3, R5]>,
  CCAssignToRegWithShadow<[R2], [R3]>,
  CCAssignToRegAndStack<[R0], 4, 8>,
  CCIf<"a &&\nb", CCAssignToStackWithShadow<8, 8, [R6]>>,
  CCAssignToStack<0, 0>,
]>;

// CHECK:      CC10_ArgRegs[] = { T::R0, T::R1 };
// CHECK-NEXT: CC2_ArgRegs[] = { 0 };
// CHECK:      CC10_Swift_ArgRegs[] = { T::R7 };
