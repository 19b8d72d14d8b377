// With --stable, neither a new pattern nor moved lines change the file.
// DEFINE: %{run} = %ctblgen -gen-instr-info
// RUN: %{run} --stable %s > %t.before
// RUN: %{run} --stable -DEDITED %s > %t.after
// RUN: diff %t.before %t.after
// RUN: FileCheck %s < %t.after
// RUN: %{run} %s > %t.before
// RUN: %{run} -DEDITED %s > %t.after
// RUN: not diff %t.before %t.after
#define OWN_POINTERS
include "Instructions.inc"

#ifdef EDITED
def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
#else
def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
#endif

#ifdef SINCE_22
defm : RemapAllTargetPseudoPointerOperands<GPR>;
def Pointer : RegClassByHwMode<[HwMode<[]>], [GPR]>;
#endif
def MUL : Inst, Sched<[SchedWrite<>]>;

// CHECK: ADD = {{[0-9]+}},{{$}}
// CHECK: anonymous_{{[0-9]}} = 1,
// CHECK: // {{.*}}LOAD_STACK_GUARD
