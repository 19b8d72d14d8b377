// Which aliases are printed, in what order, and under what conditions.
// RUN: %same-both -gen-asm-writer %s | FileCheck %s --implicit-check-not=hidden
include "Assembly.td"

def small : Imm<ImmAsmOperand, "printSmall"> { let MCOperandPredicate = [{ return isSmall(); }]; }
def ACC : Inst<"acc $d, $n", (ins GPR:$old, i32imm:$n), (outs GPR:$d)> {
  let Constraints = "$old = $d";
}

def : InstAlias<"inc $r", (ADDI GPR:$r, GPR:$r, 1)>;
def : InstAlias<"nop", (ADDI R0, R0, 0b00), 2>;
def : InstAlias<"adds \\{$r\\}, ${n}", (ADDI Low:$r, zero_reg, small:$n)>,
      Requires<[IsNarrow, HasEither]>;
def : InstAlias<"dec $r", (ACC GPR:$r, -1)>;
def : InstAlias<"ld $r, $m", (LOAD GPR:$r, mem:$m)>;

// Not printed: priority 0, longer than the instruction, and two that cannot be told apart.
def : InstAlias<"hidden0", (ADD R0, R0, R0), 0>;
def : InstAlias<"hidden1 a b c d", (ADD R1, R1, R1)>;
def : InstAlias<"hidden2", (ADD R2, R2, R2)>;
def : InstAlias<"hidden3", (ADD R2, R2, R2)>;

def Writer : AsmWriter { let PassSubtarget = 1; }
def T : AsmTarget { let AssemblyWriters = [Writer]; }

// CHECK: OpToPatterns[] = {
// CHECK-NEXT: {T::ACC, 0, 1 },
// CHECK-NEXT: {T::ADDI, 1, 3 },
// CHECK-NEXT: {T::LOAD, 4, 1 },
// CHECK: // (ACC GPR:$r, -1) - 0
// CHECK-NEXT: K_RegClass, T::GPRRegClassID
// CHECK-NEXT: K_Ignore, 0
// CHECK-NEXT: K_Imm, uint32_t(-1)
// CHECK-NEXT: // (ADDI R0, R0, { 0, 0 }) - 3
// CHECK: // (ADDI GPR:$r, GPR:$r, 1) - 6
// CHECK: K_TiedReg, 0
// CHECK: K_RegClass, T::LowRegClassID
// CHECK-NEXT: K_Reg, T::NoRegister
// CHECK-NEXT: K_Custom, 1
// CHECK-NEXT: K_NegFeature, T::Wide
// CHECK-NEXT: K_OrFeature, T::Fast
// CHECK-NEXT: K_OrFeature, T::Wide
// CHECK-NEXT: K_EndOrFeatures, 0
// CHECK: "adds {$\x01}, $\xFF\x03\x01\0"
// CHECK: printSmall(MI, OpIdx, STI, OS);
// CHECK: return isSmall();
