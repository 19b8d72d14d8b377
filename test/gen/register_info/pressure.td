// RUN: %same-both -gen-register-info %s | FileCheck %s
include "Registers.inc"

def lo : Index<32>;
def hi : Index<32, 32>;
def D0 : Reg<[R0, R1], [lo, hi]>;
def D1 : Reg; // Its one unit becomes twice as heavy.
def D2 : Reg<[R2], [lo]>; // It gets a further unit, since R2's must stay as it is.

def GPR : Class<32, AllR>;
def Most : Class<32, (sub GPR, R7)>; // Too close to GPR to have its own set.
def Few : Class<32, (trunc GPR, 2)> { let Weight = 5; }
def Quiet : Class<32, (add R5)> { let GeneratePressureSet = 0; }
def DPR : Class<64, (add D0, D1, D2)>;

// CHECK:      enum RegisterPressureSets {
// CHECK-NOT:  Most
// CHECK-NOT:  Quiet
// CHECK:      };
// CHECK:      RCWeightTable
// CHECK-NEXT: {1, 8},{{.*}}// GPR
// CHECK:      {5, 2},{{.*}}// Few
// CHECK:      {2, 6},{{.*}}// DPR
// CHECK:      RUWeightTable[] = {
// CHECK-NEXT: 1, 1, 2, 1, 1, 1, 1, 1, 1, };
