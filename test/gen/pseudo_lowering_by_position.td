// Releases before 21 place the arguments of an expansion by their position in the dag.
// REQUIRES: until-20
// RUN: %same-both -gen-pseudo-lowering -DRIGHT %s | FileCheck %s
// RUN: %same -gen-pseudo-lowering %s | FileCheck %s --check-prefix=EMPTY
// RUN: not %ctblgen -gen-pseudo-lowering -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %llvm-tblgen -gen-pseudo-lowering -DWRONG %s
include "Instructions.inc"

def STORE : Inst<(outs), (ins mem:$to, i32imm:$i)>;
def PUSH : Inst<(outs), (ins i32imm:$i, mem:$to, variable_ops)>;
class Pseudo<dag inputs, dag result> : Inst<(outs), inputs>, PseudoInstExpansion<result>;

// EMPTY: return false;

#ifdef RIGHT
// CHECK:      case T::A: {
// CHECK:      MCOperand::createReg(T::R7)
// CHECK-NEXT: MCOperand::createImm(5)
// CHECK:      MCOperand::createImm(1)
def A : Pseudo<(ins), (STORE (ops R7, 5), 1)>;
// CHECK:      case T::B: {
// CHECK:      getOperand(2)
// CHECK:      getOperand(3)
// CHECK:      for (unsigned i = 3, e
def B : Pseudo<(ins mem:$unused, mem:$m), (PUSH 0, mem:$m)>;
#endif

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: this release of LLVM cannot expand '$i' in 'C'
def C : Pseudo<(ins mem:$m), (STORE mem:$m, 1)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: this release of LLVM cannot expand '$to' in 'D'
def D : Pseudo<(ins GPR:$r), (STORE (ops GPR:$r, 0), 1)>;
#endif
