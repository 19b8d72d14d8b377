// One run reports the mistake of every instruction.
// RUN: not %ctblgen -gen-instr-info -DLISTS %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LISTS
// RUN: not %ctblgen -gen-instr-info -DCONSTRAINTS %s 2>&1 | FileCheck %s
include "Instructions.inc"

#ifdef LISTS
def flat : Operand<i32> { let MIOperandInfo = (ins GPR); }

// LISTS: :[[@LINE+1]]:{{.*}} error: the OutOperandList of 'A' must start with 'outs'
def A : Inst<(ins GPR:$a)>;
// LISTS: :[[@LINE+1]]:{{.*}} error: '1' cannot be an operand of 'B'
def B : Inst<(outs 1:$a)>;
// LISTS: :[[@LINE+1]]:{{.*}} error: 'R0' cannot be an operand of 'C'
def C : Inst<(outs R0:$a)>;
// LISTS: :[[@LINE+1]]:{{.*}} error: an operand 'GPR' of 'D' has no name
def D : Inst<(outs GPR)>;
// LISTS: :[[@LINE+1]]:{{.*}} error: 'E' has two operands named '$a'
def E : Inst<(outs GPR:$a), (ins (mem $a, $b):$m)>;
// LISTS: :[[@LINE+1]]:{{.*}} error: 'F' names 1 parts of operand '$m', but 'mem' has 2
def F : Inst<(outs), (ins (mem $a):$m)>;
// LISTS: :[[@LINE+1]]:{{.*}} error: part 2 of operand '$m' of 'G' must be a bare '$name'
def G : Inst<(outs), (ins (mem $a, 0):$m)>;
// LISTS: :[[@LINE+1]]:{{.*}} error: the MIOperandInfo of operand 'flat' must start with 'ops'
def H : Inst<(outs), (ins flat:$a)>;
// LISTS: :[[@LINE+1]]:{{.*}} error: field 'isCall' of 'I' is not set
def I : Inst { let isCall = ?; }
#endif

#ifdef CONSTRAINTS
class With<string text> : Inst<(outs GPR:$dst, GPR:$two), (ins GPR:$src, mem:$addr)> {
  let Constraints = text;
}
// CHECK: :[[@LINE+1]]:{{.*}} error: constraint '$src=$dst' of 'A' is neither
def A : With<"$src=$dst">;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'B' has no operand named '$srcc'; did you mean 'src'?
def B : With<"$srcc = $dst">;
// CHECK: :[[@LINE+1]]:{{.*}} error: operand name 'src' in 'C' must start with '$'
def C : With<"src = $dst">;
// CHECK: :[[@LINE+1]]:{{.*}} error: '$two' and '$dst' of 'D' are both outputs
def D : With<"$two = $dst">;
// CHECK: :[[@LINE+1]]:{{.*}} error: '$src' and '$addr.base' of 'E' are both inputs
def E : With<"$src = $addr.base">;
// CHECK: :[[@LINE+1]]:{{.*}} error: operand '$addr' of 'F' has 2 parts
def F : With<"$addr = $dst">;
// CHECK: :[[@LINE+1]]:{{.*}} error: operand '$addr' of 'G' has no part named 'index'
def G : With<"$addr.index = $dst">;
// CHECK: :[[@LINE+1]]:{{.*}} error: operand '$src' of 'H' has more than one constraint
def H : With<"$src = $dst, $src = $two">;
// CHECK: :[[@LINE+1]]:{{.*}} error: more than one input of 'I' is tied to '$dst'
def I : With<"$src = $dst, $addr.base = $dst">;
// CHECK: :[[@LINE+1]]:{{.*}} error: constraint '@earlyclobber' of 'J' is neither
def J : With<"@earlyclobber">;
// CHECK: :[[@LINE+1]]:{{.*}} error: constraint ' @earlyclobber $two' of 'K' must not start with a space
def K : With<"$src = $dst, @earlyclobber $two">;
// CHECK: :[[@LINE+1]]:{{.*}} error: constraint '$src = $dst ' of 'L' must not end with a space
def L : With<"$src = $dst ">;
#endif
