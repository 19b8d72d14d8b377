// RUN: %same-both -gen-register-info -DWITH_MODE %s | FileCheck %s
include "Registers.inc"

def lo : Index<32>;
def hi : Index<32, 32>;
foreach i = 0...3 in
  def D#i : Reg<[!cast<Register>("R"#!mul(i, 2)), !cast<Register>("R"#!add(i, i, 1))], [lo, hi]>;
def D4 : Reg;

def Native : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def GPR : RegisterClass<"T", [Native, f32], 32, AllR> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Wide], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
  let BaseClassOrder = 1;
}
def Low : Class<32, (trunc GPR, 4)> {
  let AltOrders = [(rotl Low, 1), (add)];
  let AltOrderSelect = [{ return 1; }];
  let BaseClassOrder = 0;
}
def Odd : Class<32, (decimate (shl GPR, 1), 2)> { let TSFlags = 0x21; let AllocationPriority = 7; }
def DPR : Class<64, (sequence "D%u", 0, 4)> { let CopyCost = 3; }
def Nothing : Class<32, (add)>;

// CHECK:      GPRRegClassID = 0,
// CHECK:      Low_and_OddRegClassID = 3,
// CHECK:      DPR_with_hiRegClassID = 6,
// CHECK-NEXT: DPR_with_hi_with_hi_in_LowRegClassID = 7,
// CHECK:      { nullptr, nullptr, {{[0-9]+}}, 0, 0, T::NothingRegClassID
// CHECK:      T::DPR_with_hiRegClassID, 64, 3, true{{(, false)?}} },
// CHECK:      MVT::i64, MVT::f32, MVT::Other,
// CHECK:      // Mode = 1 (Wide)
// CHECK-NEXT: { 64, 64, 64, {{.*}} // GPR
// CHECK:      AltOrder1[] = { T::R1, T::R2, T::R3, T::R0 };
// CHECK:      ArrayRef<MCPhysReg>()

// An inferred class inherits from its nearest superclass.
// CHECK:      Low_and_OddRegClass = {
// CHECK:      7,
// CHECK-NEXT: false,
// CHECK-NEXT: 0x21, /* TSFlags */
// CHECK:      T::LowRegClassID,  // R3
// CHECK-NEXT: T::GPRRegClassID,  // R4
