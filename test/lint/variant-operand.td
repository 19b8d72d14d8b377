// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

include "Schedule.inc"
include "GPRPointers.td"

def M : OpenModel;
def : ProcessorModel<"m", M, []>;
let SchedModel = M in {
  def Fast : SchedWriteRes<[]>;
  def Slow : SchedWriteRes<[]> { let Latency = 2; }
}
class When<SchedPredicateBase condition>
    : SchedWriteVariant<[SchedVar<condition, [Fast]>, SchedVar<NoSchedPred, [Slow]>]> {
  let SchedModel = M;
}
class Tested<MCInstPredicate test, dag inputs> : Costed<[When<MCSchedPredicate<test>>]> {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = inputs;
}

// CHECK: variant-operand.td:[[#@LINE+2]]:{{.*}} warning: on 'M', a variant tests operand 2 of 'A_SHORT' although it has only 2, counted from 0, {{.*}} [-Wvariant-operand]
// CHECK: note: this is the variant's predicate
def A_SHORT : Tested<CheckZeroOperand<2>, (ins i32imm:$n)>;
// CHECK: variant-operand.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} operand 1 of 'B_REGISTER' as an immediate, although it is a register,
def B_REGISTER : Tested<CheckZeroOperand<1>, (ins GPR:$a)>;
// CHECK: variant-operand.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} operand 2 of 'C_SAME' although
def C_SAME : Tested<CheckAll<[CheckIsRegOperand<1>, CheckSameRegOperand<1, 2>]>, (ins GPR:$a)>;
// CHECK: variant-operand.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} operand 3 of 'D_CODE' although
def D_CODE : Costed<[When<SchedPredicate<"MI->getOperand(3).getImm() == 0">>]>;
// CHECK: variant-operand.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} operand 4 of 'E_LATER' although
def E_LATER : Costed<[When<SchedPredicate<"MI->getOperand(0).isReg() && MI->getOperand(4).getImm()">>]> {
  let OutOperandList = (outs GPR:$d);
}
// CHECK: variant-operand.td:[[#@LINE+1]]:{{.*}} warning: {{.*}} operand 1 of 'F_NUMBER' as a register, although it is an immediate,
def F_NUMBER : Tested<CheckRegOperand<1, R0>, (ins i32imm:$n)>;

// Tests that are right, or are never reached.
def RIGHT : Tested<CheckZeroOperand<1>, (ins i32imm:$n)>;
def BY_OPCODE : Tested<CheckAll<[CheckOpcode<[RIGHT]>, CheckZeroOperand<5>]>, (ins)>;
def BY_COUNT : Tested<CheckAll<[CheckNumOperands<3>, CheckZeroOperand<2>]>, (ins)>;
def BY_KIND : Tested<CheckAll<[CheckIsImmOperand<1>, CheckZeroOperand<1>]>, (ins GPR:$a)>;
def BY_CALL : Tested<CheckAll<[CheckFunctionPredicate<"f", "g">, CheckZeroOperand<4>]>, (ins)>;
def BY_SWITCH : Tested<TIIPredicate<"isZero", MCOpcodeSwitchStatement<
    [MCOpcodeSwitchCase<[RIGHT], MCReturnStatement<CheckZeroOperand<1>>>],
    MCReturnStatement<FalsePred>>>, (ins)>;
def BY_CODE : Costed<[When<SchedPredicate<"isLong(MI) && MI->getOperand(3).getImm()">>]>;
def VARIADIC : Tested<CheckZeroOperand<4>, (ins variable_ops)>;
def IMPLICIT : Tested<CheckRegOperand<1, R0>, (ins)> { let Uses = [R0]; }
