// RUN: %same-both -gen-register-info %s | FileCheck %s
include "Registers.inc"

def GPR : Class<32, AllR>;
class Set<dag members> : CalleeSavedRegs<members>;

// CHECK: A_SaveList[] = { T::R3, T::R1, T::R0, T::R2, 0 }
def A : Set<(add R3, [R1, R3], (trunc GPR, 3))>;
// CHECK: B_SaveList[] = { T::R4, T::R6, T::R7, 0 }
def B : Set<(sub GPR, A, R5)>;
// CHECK: C_SaveList[] = { T::R1, T::R2, 0 }
def C : Set<(and A, (sequence "R%u", 2, 1))>;
// CHECK: D_SaveList[] = { T::R6, T::R7, 0 }
def D : Set<(add (shl GPR, 6), (shl GPR, 9))>;
// CHECK: E_SaveList[] = { T::R6, T::R7, T::R4, 0 }
def E : Set<(rotl B, 4)>;
// CHECK: F_SaveList[] = { T::R7, T::R4, T::R6, 0 }
def F : Set<(rotr (trunc B, 99), 1)>;
// CHECK: G_SaveList[] = { T::R0, T::R3, T::R6, 0 }
def G : Set<(decimate GPR, 3)>;
// CHECK: H_SaveList[] = { T::R1, T::R4, T::R2, T::R6, T::R7, 0 }
def H : Set<(interleave C, B)>;
// CHECK: I_SaveList[] = { T::R7, T::R4, T::R1, 0 }
def I : Set<(sequence "R%d", 7, 0, 3)>;

// A set is empty within its own definition, and a sequence expands the sets that it names.
// CHECK: Self1_SaveList[] = { T::R5, 0 }
def Self1 : Set<(add (sequence "Self%u", 1, 1), R5)>;
// CHECK: Via_SaveList[] = { T::R5, 0 }
def Via : Set<(sequence "Self%u", 1, 1)>;
