// Only LLVM 18 does without a blank after the sign of a tie.
// RUN: %if until-18 %{ %same -gen-instr-info %s | FileCheck %s --check-prefix=TIED %} \
// RUN: %else %{ not %ctblgen -gen-instr-info %s 2>&1 | FileCheck %s %}
include "Instructions.inc"

// TIED: { T::LowRegClassID, 0, MCOI::OPERAND_REGISTER, MCOI_TIED_TO(0) },
// CHECK: :[[@LINE+1]]:{{.*}} error: constraint '$src =$dst' of 'A' is neither
def A : Inst<(outs Low:$dst), (ins Low:$src)> { let Constraints = "$src =$dst"; }
