// Operands that have no bits, or too few.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %ctblgen -lint -Wall %s 2>&1 | FileCheck %s --check-prefix=ALL
include "MachineCode.inc"

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$b' of 'LOST' is not in its Inst{{.*}} place a new field 'b'{{.*}} [-Wunencoded-operand]
def LOST : Op<1, "lost $a, $b", (ins GPR:$a, GPR:$b)> { bits<2> a; let Inst{7-0} = {0b000000, a}; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$a' of 'UNPLACED' is not in its Inst{{.*}} place the field 'a'
def UNPLACED : Op<2, "unplaced $a", (ins GPR:$a)> { bits<2> a; let Inst{7-0} = 0; }
def mem : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: only the first part of '$p' of 'PART' reaches its Inst
def PART : Op<8, "part $p", (ins mem:$p)> { bits<8> p; let Inst{7-0} = p; }
def Small : AsmOperandClass { let Name = "Small"; }
def small : Operand<i32>, ImmLeaf<i32, [{ return isUInt<3>(Imm); }]> { let ParserMatchClass = Small; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$k' of 'RANGED' is not in its Inst
def RANGED : Op<9, "ranged $k", (ins small:$k)> { let Inst{7-0} = 0; }

// A tie, a class of one register and a field with a value each settle an operand.
def Zero : RegisterClass<"T", [i32], 32, (add R0)>;
def TIED : Op<3, "tied $d, $a", (ins GPR:$a), (outs GPR:$d)> {
  let Constraints = "$a = $d";
  bits<2> a;
  let Inst{7-0} = {0b000000, a};
}
def ONLY : Op<4, "only $z", (ins Zero:$z)> { let Inst{7-0} = 0; }
def FIXED : Op<5, "fixed $a", (ins GPR:$a)> { bits<2> a = 0; let Inst{7-0} = 0; }

// ALL: :[[@LINE+1]]:{{.*}} warning: the assembler takes any number for '$k' of 'SHIFT', but Inst holds only bits 4-0 of it, so 32 is assembled as 0
def SHIFT : Op<6, "shift $k", (ins i32imm:$k)> { bits<5> k; let Inst{7-0} = {0b000, k}; }
// ALL-NOT: 'CHECKED'
def Five : AsmOperandClass { let Name = "Five"; }
def five : Operand<i32> { let ParserMatchClass = Five; }
def CHECKED : Op<7, "checked $k", (ins five:$k)> { bits<5> k; let Inst{7-0} = {0b000, k}; }
