// The rows of a mnemonic go from the most specific to the least.
// RUN: %same-both -gen-asm-matcher %s | FileCheck %s
// RUN: %if since-19 %{ %same -gen-asm-matcher -asmparsernum=1 %s | FileCheck %s --check-prefix=SMALL %}
// RUN: %same -gen-asm-matcher -match-prefix=ADDI %s | FileCheck %s --check-prefix=PREFIX
include "Assembly.td"

def Tiny : Kind<"Tiny"> { let SuperClasses = [ImmAsmOperand]; }
def tiny : Imm<Tiny>;

def X1 : Inst<"x $a", (ins i32imm:$a)> { let Size = 2; }
let Size = 4 in {
  def X2 : Inst<"x $a", (ins tiny:$a)>;
  def X3 : Inst<"X $a", (ins GPR:$a)>;
  def X4 : Inst<"x $a", (ins GPR:$a)>, Requires<[IsNarrow, IsFast]>;
  def X5 : Inst<"x $a", (ins Low:$a)>;
  def X6 : Inst<"x r2">;
  def X7 : Inst<"x all">;
  def X8 : Inst<"x">;
}
let HasPositionOrder = 1 in {
  def Y2 : Inst<"y">;
  def Y1 : Inst<"y">, Requires<[IsFast]>;
}
def Z1 : Inst<"z"> { let isCodeGenOnly = 1; }
def Z2 : Inst<"z $a, $a", (ins GPR:$a)>;

def Smaller : AsmParser {
#ifdef SINCE_19
  let PreferSmallerInstructions = 1;
#endif
}
def T : AsmTarget { let AssemblyParsers = [DefaultAsmParser, Smaller]; }

// CHECK: MatchTable0[] = {
// CHECK: T::X8, Convert_NoOperands, AMFBS_None, { }, },
// CHECK-NEXT: T::X7, {{.*}} { MCK_all }
// CHECK-NEXT: T::X6, {{.*}} { MCK_R2 }
// CHECK-NEXT: T::X5, {{.*}} { MCK_Low }
// CHECK-NEXT: T::X4, Convert__Reg1_0, AMFBS_IsNarrow_IsFast, { MCK_GPR }
// CHECK-NEXT: /* X */, T::X3,
// CHECK-NEXT: T::X2, Convert__Tiny1_0,
// CHECK-NEXT: T::X1, Convert__Imm1_0,
// CHECK-NEXT: T::Y2,
// CHECK-NEXT: T::Y1,
// CHECK-NEXT: };

// SMALL: T::X1,
// SMALL-NEXT: T::X8,

// PREFIX: MatchTable0[] = {
// PREFIX-NEXT: T::ADDI,
// PREFIX-NEXT: };
