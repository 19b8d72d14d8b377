// REQUIRES: since-21
// RUN: %same-both -gen-pseudo-lowering -DRIGHT %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=PARTLY < %t
// RUN: %same -gen-pseudo-lowering %s | FileCheck %s --check-prefix=EMPTY
// RUN: not %ctblgen -gen-pseudo-lowering -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG
include "Instructions.inc"

def ADDI : Inst<(outs GPR:$d), (ins GPR:$s, i32imm:$i)>;
def PUSH : Inst<(outs), (ins mem:$to, variable_ops)>;
class Pseudo<dag inputs, dag result> : Inst<(outs), inputs>, PseudoInstExpansion<result> {
  let isPseudo = 1;
}

// EMPTY:      lowerPseudoInstExpansion(
// EMPTY-NEXT: return false;

#ifdef RIGHT
// CHECK:      case T::A: {
// CHECK:      // Operand: d
// CHECK-NEXT: lowerOperand(MI->getOperand(2), MCOp);
// CHECK:      MCOperand::createReg(0)
// CHECK:      MCOperand::createImm(18446744073709551615)
def A : Pseudo<(ins mem:$m, GPR:$r), (ADDI GPR:$r, zero_reg, -1)>;
// CHECK:      case T::B: {
// CHECK:      getOperand(1)
// CHECK:      getOperand(2)
// CHECK:      for (unsigned i = 3, e
def B : Pseudo<(ins GPR:$r, mem:$m), (PUSH mem:$m)>;
// CHECK:      case T::C: {
// CHECK:      MCOperand::createReg(T::R7)
// CHECK-NEXT: MCOperand::createImm(5)
def C : Pseudo<(ins), (PUSH (mem R7, {1, 0, 1}))>;
// CHECK:      case T::D: {
// CHECK:      MCOperand::createReg(T::R7)
// CHECK-NEXT: lowerOperand(MI->getOperand(0), MCOp);
// PARTLY: :[[@LINE+1]]:{{.*}} warning: the expansion of 'D' gives only the first of the 2 parts of a 'mem'
def D : Pseudo<(ins GPR:$r), (PUSH R7)>;
#endif

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: 'GPR' in 'A' is not an instruction
def A : Pseudo<(ins), (GPR)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: 'B' expands to 'A', which is not a real instruction
def B : Pseudo<(ins), (A)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the expansion of 'C' gives 1 operands, but 'ADDI' has 3
def C : Pseudo<(ins), (ADDI R0)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the expansion of 'D' gives a 'Low' where 'ADDI' takes a 'GPR'
def D : Pseudo<(ins Low:$r), (ADDI Low:$r, R0, 0)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: 'E' has no operand named '$regs'; did you mean 'reg'?
def E : Pseudo<(ins GPR:$reg), (ADDI GPR:$regs, R0, 0)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: operand '$r' of 'F' has 1 parts, but the 'mem'
def F : Pseudo<(ins GPR:$r), (PUSH mem:$r)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the expansion of 'G' gives 1 parts for '$to', but 'mem' has 2
def G : Pseudo<(ins), (PUSH (mem R0))>;
// WRONG: :[[@LINE+1]]:{{.*}} error: 'r' in the expansion of 'H' is not a register, a number or
def H : Pseudo<(ins GPR:$r), (ADDI $r, R0, 0)>;
#endif
