// RUN: %same-both -gen-register-info %s > %t
// RUN: FileCheck %s < %t
// RUN: %same -gen-register-info --long-string-literals=0 %s | FileCheck %s --check-prefix=CHARS
include "Registers.inc"

// Names with fewer runs of digits come first, and PositionOrder comes before names.
// CHECK:      NoRegister,
// CHECK-NEXT: First9 = 1,
// CHECK-NEXT: SP = 2,
// CHECK-NEXT: ZERO = 3,
// CHECK-NEXT: R0 = 4,
// CHECK:      R7 = 11,
// CHECK-NEXT: R10 = 12,
// CHECK-NEXT: A1B = 13,
def First9 : Reg, DwarfRegNum<[4, -2]> { let PositionOrder = -1; }
def R10 : Reg, DwarfRegNum<[4]> { let CostPerUse = [1, 2]; }
def SP : Reg;
def A1B : Reg, DwarfRegAlias<R10> { let Aliases = [SP]; }
def ZERO : Reg { let isConstant = 1; }

// CHECK: Abi,{{.*}}// 0
// CHECK: NUM_TARGET_REG_ALT_NAMES = 2
def Abi : RegAltNameIndex;

def GPR : Class<32, AllR>;
def Stack : Class<32, (add SP)>;
def FixedRegisters : RegisterCategory<[Stack]>;
def CSR : CalleeSavedRegs<(add R1)> { let OtherPreserved = (add SP); }

// CHARS: extern const char TRegStrings[] = {
// CHARS: 'R', '1', '0', 0,

// CHECK:      TRegUnitRoots
// CHECK:      { T::SP, T::A1B },
// CHECK:      TDwarfFlavour0Dwarf2L[] = {
// CHECK-NEXT:   { 4U, T::R10 },
// CHECK-NEXT: };
// CHECK:      TDwarfFlavour0L2Dwarf[] = {
// CHECK-NEXT:   { T::First9, 4U },
// CHECK-NEXT:   { T::R10, 4U },
// CHECK-NEXT:   { T::A1B, 4U },
// CHECK:      TDwarfFlavour1L2Dwarf[] = {
// CHECK-NEXT:   { T::First9, -2U },
// CHECK:      CostPerUseTable, 2, InAllocatableClassTable
// CHECK:      CSR_SaveList[] = { T::R1, 0 };
// CHECK-NEXT: CSR_RegMask[] = { 0x0000002c, };
// CHECK:      isFixedRegister
// CHECK:        T::StackRegClass.contains(PhysReg) ||
// CHECK:      isConstantPhysReg
// CHECK:        PhysReg == T::ZERO ||
