// A let that overwrites a part of a field in Inst.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %ctblgen -lint -Wall %s 2>&1 | FileCheck %s --check-prefix=ALL
include "MachineCode.inc"

class Slipped<bits<8> opcode> : Op<opcode, "slipped $a, $k", (ins GPR:$a, i32imm:$k)> {
  bits<2> a; bits<7> k;
  let Inst{7-6} = a;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: this overwrites bit 0 of 'a' in Inst and leaves the rest, so 'A' is encoded without it{{.*}} [-Woverwritten-field]
  let Inst{6-0} = k;
}
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$a' of 'A' may be 'R0' or 'R1'
def A : Slipped<1>;

class Clipped<bits<4> minor> : Op<2, "clipped $k", (ins i32imm:$k)> {
  bits<5> k;
  let Inst{7-4} = minor;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: this overwrites bit 0 of 'minor' in Inst
  let Inst{4-0} = k;
}
def B : Clipped<5>;

class Immediate<bits<8> opcode, string name> : Op<opcode, name#" $k", (ins i32imm:$k)> {
  bits<8> k;
  let Inst{7-0} = k;
}
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: this overwrites bit 3 of 'k' in Inst
def GAP : Immediate<3, "gap"> { let Inst{3} = 1; }
// ALL: :[[@LINE+1]]:{{.*}} warning: this overwrites bit 7 of 'k' in Inst{{.*}} [-Wnarrowed-field]
def NARROW : Immediate<4, "narrow"> { let Inst{7} = 1; }
def WHOLE : Immediate<5, "whole"> { let InOperandList = (ins); let AsmString = "whole"; let Inst{7-0} = 0; }
