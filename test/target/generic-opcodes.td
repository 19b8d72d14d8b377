// The order of the generic opcodes is that of the first TargetOpcodes.def on the include path.
// RUN: rm -rf %t && mkdir -p %t/llvm/Support
// DEFINE: %{list} = llvm/Support/TargetOpcodes.def
// DEFINE: %{run} = %bare-ctblgen -I%t %includes -gen-instr-info %s
// RUN: sed 's/^HANDLE_TARGET_OPCODE(PHI)/&\n  HANDLE_TARGET_OPCODE( FORKED )/' \
// RUN:   %llvm-include/%{list} > %t/%{list}
// RUN: %{run} -DFORK | FileCheck %s
// RUN: not %{run} 2>&1 | FileCheck %s --check-prefix=MISSING
//
// With only the .td files, it is the release's own.
// RUN: rm -rf %t && mkdir -p %t && cd %llvm-include
// RUN: cp --parents llvm/Target/*.td llvm/Target/GlobalISel/*.td llvm/CodeGen/*.td llvm/IR/*.td %t
// RUN: cp %build/test/slim/llvm/IR/*.td %t/llvm/IR
// DEFINE: %{bare} = -I%t -I%root/test/Inputs -DSINCE_%llvm-major -gen-instr-info %s
// RUN: diff <(%bare-llvm-tblgen %{bare}) <(%bare-ctblgen --llvm-version=%llvm-major %{bare})
include "Instructions.inc"

def NOP : Inst;

// CHECK:      PHI = 0,
// CHECK-NEXT: FORKED = 1,
// CHECK-NEXT: INLINEASM = 2,
// MISSING: error: the description lacks the generic instruction 'FORKED'
#ifdef FORK
def FORKED : StandardPseudoInstruction {
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let hasSideEffects = 0;
}
#endif
