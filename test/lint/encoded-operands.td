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

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$a' of 'HIDDEN' is not in its Inst
def HIDDEN : Op<10, "hidden $a, $b", (ins GPR:$a, GPR:$b)> {
  bits<2> a; bits<2> b;
  let Inst{7-0} = {0b000000, b};
  let isCodeGenOnly = 1;
}
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$sum' of 'MAC' is not encoded, printed or tied{{.*}} [-Wuntied-operand]
def MAC : Op<11, "mac $d", (ins GPR:$sum), (outs GPR:$d)> { bits<2> d; let Inst{7-0} = {0b000000, d}; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the field 'a' of 'FIXED' has a value{{.*}} [-Wfixed-operand]
def FIXED : Op<5, "fixed $a", (ins GPR:$a)> { bits<2> a = 0; let Inst{7-0} = 0; }

// The range is told by an ImmLeaf, or by the name of the assembler's class.
let RenderMethod = "addImmOperands" in {
  def Wide : AsmOperandClass { let Name = "Wide"; }
  def UImm6 : AsmOperandClass { let Name = "UImm6"; }
}
def wide : Operand<i32>, ImmLeaf<i32, [{ return isInt<9>(Imm); }]> { let ParserMatchClass = Wide; }
def uimm6 : Operand<i32> { let ParserMatchClass = UImm6; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$k' of 'LEAF' is a 'wide', which takes numbers of 9 bits, but Inst holds only bits 7-0{{.*}} [-Wtruncated-operand]
def LEAF : Op<12, "leaf $k", (ins wide:$k)> { bits<8> k; let Inst{7-0} = k; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$k' of 'NAMED' is a 'uimm6', which takes numbers of 6 bits
def NAMED : Op<13, "named $k", (ins uimm6:$k)> { bits<5> k; let Inst{7-0} = {0b000, k}; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the Inst of 'SKIPS' skips bit 4 of '$k' and repeats another
def SKIPS : Op<16, "skips $k", (ins uimm6:$k)> { bits<6> k; let Inst{7-0} = {0b00, k{5}, k{3-0}, k{5}}; }
def FITS : Op<14, "fits $k", (ins uimm6:$k)> { bits<6> k; let Inst{7-0} = {0b00, k}; }

// Registers are allocated for the pseudo, which has the tie.
def SET : Op<15, "set $d", (ins GPR:$old), (outs GPR:$d)> { bits<2> d; let Inst{7-0} = {0b000000, d}; }
let isPseudo = 1, isCodeGenOnly = 1, Constraints = "$old = $d" in
def SET_PSEUDO : Op<0, "", (ins GPR:$old), (outs GPR:$d)>;

// A tie and a class of one register each settle an operand.
def Zero : RegisterClass<"T", [i32], 32, (add R0)>;
def TIED : Op<3, "tied $d, $a", (ins GPR:$a), (outs GPR:$d)> {
  let Constraints = "$a = $d";
  bits<2> a;
  let Inst{7-0} = {0b000000, a};
}
def ONLY : Op<4, "only $z", (ins Zero:$z)> { let Inst{7-0} = 0; }

// ALL: :[[@LINE+1]]:{{.*}} warning: the assembler takes any number for '$k' of 'SHIFT', but Inst holds only bits 4-0 of it, so 32 is assembled as 0
def SHIFT : Op<6, "shift $k", (ins i32imm:$k)> { bits<5> k; let Inst{7-0} = {0b000, k}; }
// ALL-NOT: 'CHECKED'
def Five : AsmOperandClass { let Name = "Five"; }
def five : Operand<i32> { let ParserMatchClass = Five; }
def CHECKED : Op<7, "checked $k", (ins five:$k)> { bits<5> k; let Inst{7-0} = {0b000, k}; }
// ALL: :[[@LINE+1]]:{{.*}} warning: the assembler takes any number for '$k' of 'FITS'
def : InstAlias<"loose $k", (FITS i32imm:$k)>;
