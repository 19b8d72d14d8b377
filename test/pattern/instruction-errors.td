// An instruction's pattern must agree with its operands and its flags.
// RUN: not %ctblgen -gen-dag-isel %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not %ctblgen -gen-dag-isel -DSTRICT %s 2>&1 | FileCheck %s --check-prefix=STRICT
#ifndef STRICT
include "PatternBase.inc"

class OneToOne<dag pattern> : Op<(outs GPR:$dst), (ins GPR:$src), [pattern]>;

// CHECK: :[[#@LINE+1]]:{{.*}} error: the pattern sets $dts, which is not among the outs of 'A'; did you mean 'dst'?
def A : OneToOne<(set GPR:$dts, (ctpop GPR:$src))>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the pattern reads $other, which is not among the ins of 'B'
def B : OneToOne<(set GPR:$dst, (sub GPR:$src, GPR:$other))>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the pattern of 'C' never reads its operand $src
def C : OneToOne<(set GPR:$dst, 0)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: $src is 'GPR' in the operands of 'D', but 'CCR' in its pattern
def D : OneToOne<(set GPR:$dst, (ctpop CCR:$src))>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: the result of '(ctpop GPR:$src)' goes nowhere
def E : OneToOne<(ctpop GPR:$src)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: 'set' needs a value
def F : OneToOne<(set)>;
// CHECK: :[[#@LINE+1]]:{{.*}} error: 'set' takes registers and register classes before its value, not '3'
def G : OneToOne<(set 3, GPR:$src)>;

// CHECK: :[[#@LINE+2]]:{{.*}} error: 'H' has mayLoad = 0, but the pattern may load
let mayLoad = 0 in
def H : OneToOne<(set GPR:$dst, (load GPR:$src))>;
// CHECK: :[[#@LINE+2]]:{{.*}} error: 'I' has mayStore = 1, but the pattern does not store
let mayStore = 1 in
def I : OneToOne<(set GPR:$dst, (ctlz GPR:$src))>;

// CHECK: :[[#@LINE+3]]:{{.*}} error: the pattern may load, but no instruction that it emits has mayLoad
// CHECK: :[[#@LINE+1]]:{{.*}} note: 'J' is defined here
def J : OneToOne<(set GPR:$dst, (cttz GPR:$src))>;
def : Pat<(cttz (i32 (load GPR:$p))), (J (J $p))>;
#else
include "llvm/Target/Target.td"
def StrictInstrInfo : InstrInfo { let guessInstructionProperties = 0; }
def Strict : Target { let InstructionSet = StrictInstrInfo; }
def R0 : Register<"r0">;
def GPR : RegisterClass<"Strict", [i32], 32, (add R0)>;

// STRICT: :[[#@LINE+1]]:{{.*}} error: 'K' has no pattern to infer mayLoad from
def K : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let hasSideEffects = 0;
  let mayStore = 0;
}
#endif
