// Collisions in a class that many instructions use, between pairs, and in a class of one mode.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %if since-22 %{ %ctblgen -lint -DMODES %s 2>&1 | FileCheck %s --check-prefix=MODES %}
include "MachineCode.inc"

def R4 : Reg<"r4", 4>;
def Grown : RegisterClass<"T", [i32], 32, (add GPR, R4)>;
class Unary<int opcode, DAGOperand type> : Op<opcode, "op"#opcode#" $a", (ins type:$a)> {
  bits<2> a;
  let Inst{7-0} = {0b000000, a};
}
// CHECK-DAG: warning: '$a' of 'MANY10' may be 'R0' or 'R4'{{.*}} [-Wregister-collision]
foreach i = 10...59 in
  def MANY#i : Unary<i, Grown>;

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
let SubRegIndices = [lo, hi] in {
  def D0 : Reg<"d0", 1> { let SubRegs = [R0, R1]; }
  def D1 : Reg<"d1", 1> { let SubRegs = [R2, R3]; }
}
def Pairs : RegisterClass<"T", [i64], 64, (add D0, D1)>;
// CHECK-DAG: warning: '$a' of 'PAIR' may be 'D0' or 'D1'{{.*}} [-Wregister-collision]
def PAIR : Unary<1, Pairs>;

#ifdef MODES
def Big : HwMode<[HasA]>;
def Ends : RegisterClass<"T", [i32], 32, (add R0, R4)>;
def ByMode : RegClassByHwMode<[DefaultMode, Big], [GPR, Ends]>;
// MODES: warning: '$a' of 'MODAL' may be 'R0' or 'R4'{{.*}} smaller class than 'Ends'
def MODAL : Unary<2, ByMode>;
#endif
