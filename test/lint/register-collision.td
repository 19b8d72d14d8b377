// Registers that one field cannot tell apart.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %ctblgen -lint -Wall %s 2>&1 | FileCheck %s --check-prefix=ALL
include "MachineCode.inc"

class Narrow<bits<8> opcode, RegisterClass rc> : Op<opcode, "op"#!cast<int>(opcode)#" $a", (ins rc:$a)> {
  bits<1> a;
  let Inst{7-0} = {0b0000000, a};
}
// CHECK: :[[@LINE+1]]:{{.*}} warning: '$a' of 'A' may be 'R0' or 'R2', {{.*}} does not hold bit 1 of their HWEncoding{{.*}} [-Wregister-collision]
def A : Narrow<1, GPR>;
def B : Narrow<2, Upper>;

def F0 : Reg<"f0", 1>;
def F1 : Reg<"f1", 1>;
def FPR : RegisterClass<"T", [f32], 32, (add F0, F1)>;
// CHECK: :[[@LINE+1]]:{{.*}} warning: '$a' of 'C' may be 'F0' or 'F1', {{.*}} they have the same HWEncoding
def C : Narrow<3, FPR>;

// Two names for one register are often meant, and certainly are among Aliases.
def TICK : Reg<"tick", 1>;
def COUNT : Reg<"count", 1>;
def CLOCK : Reg<"clock", 1> { let Aliases = [TICK]; }
def Timers : RegisterClass<"T", [i32], 32, (add TICK, COUNT)>;
def Names : RegisterClass<"T", [i32], 32, (add TICK, CLOCK)>;
// ALL: :[[@LINE+1]]:{{.*}} warning: '$a' of 'D' may be 'TICK' or 'COUNT'{{.*}} [-Wshared-encoding]
def D : Narrow<4, Timers>;
// ALL-NOT: 'CLOCK'
def E : Narrow<5, Names>;
