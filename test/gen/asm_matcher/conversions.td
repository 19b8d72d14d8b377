// How parsed operands, ties and constants fill the MCInst.
// RUN: %same -gen-asm-matcher %s | FileCheck %s
include "Assembly.td"

def pair : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }

def A_SPLIT : Inst<"a $p", (ins pair:$p)>;
def B_UNSAID : Inst<"b", (ins i32imm:$n)>;
let Constraints = "$old = $d" in {
  def C_TIED : Inst<"c $old", (ins GPR:$old), (outs GPR:$d)>;
  def D_TWICE : Inst<"d $d, $old", (ins GPR:$old), (outs GPR:$d)>;
  def E_MIXED : Inst<"e $d, $old", (ins Low:$old), (outs GPR:$d)> { let isCodeGenOnly = 1; }
}
def : InstAlias<"e $x, $y", (E_MIXED GPR:$x, Low:$y)>;
def F_CUSTOM : Inst<"f $a, $a", (ins GPR:$a)> { let AsmMatchConverter = "cvtTwice"; }
def : InstAlias<"g", (F_CUSTOM R1)> { let UseInstAsmMatchConverter = 0; }
def : InstAlias<"h $r", (ADDI GPR:$r, zero_reg, -5)>;
def I_SHORT : Inst<"i $d, $a, $n", (ins GPR:$a, i32imm:$n), (outs GPR:$d)> {
  let TwoOperandAliasConstraint = "$a = $d";
}
def : InstAlias<"j $r, $r", (C_TIED GPR:$r)>;

def T : AsmTarget;

// CHECK: /* Tie255_1_2 */ { 255, 1, 2 },
// CHECK: case CVT_cvtTwice:
// CHECK-NEXT: cvtTwice(Inst, Operands);
// CHECK: MCOperand::createReg(T::R1)
// CHECK: MCOperand::createImm(-5)
// CHECK: T::A_SPLIT, Convert__Reg1_0__Imm1_1, AMFBS_None, { MCK_GPR, MCK_Imm }
// CHECK: T::B_UNSAID, Convert__imm_95_0,
// CHECK-NEXT: T::C_TIED, Convert__Reg1_0__Tie0_1_1,
// CHECK-NEXT: T::D_TWICE, Convert__Reg1_0__Tie0_1_2,
// CHECK-NEXT: T::E_MIXED, Convert__Reg1_0__Tie255_1_2__Reg1_1,
// CHECK-NEXT: T::F_CUSTOM, ConvertCustom_cvtTwice,
// CHECK-NEXT: T::F_CUSTOM, Convert__regR1,
// CHECK-NEXT: T::ADDI, Convert__Reg1_0__reg0__imm_95__MINUS_5,
// CHECK-NEXT: T::I_SHORT, Convert__Reg1_0__Reg1_0__Imm1_1, AMFBS_None, { MCK_GPR, MCK_Imm }
// CHECK-NEXT: T::I_SHORT, Convert__Reg1_0__Reg1_1__Imm1_2,
// CHECK-NEXT: T::C_TIED, Convert__Reg1_0__Tie0_1_2,
// CHECK-NEXT: T::LOAD, Convert__Reg1_0__Mem2_2,
