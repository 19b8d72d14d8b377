// RUN: not %ctblgen -gen-instr-info -DFIELDS %s 2>&1 | FileCheck %s
// RUN: not %ctblgen -gen-instr-info %s 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not %ctblgen -gen-instr-info -DSPACE %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SPACE
// RUN: not %ctblgen -gen-instr-info -DPART %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PART
include "Instructions.inc"

// NONE: error: target 'T' defines no instructions

#ifdef SPACE
// SPACE: :[[@LINE+1]]:{{.*}} error: instruction 'NOP' has no namespace
def NOP : Inst { let Namespace = ""; }
#endif

#ifdef PART
// PART: :[[@LINE+1]]:{{.*}} error: each entry in the MIOperandInfo of 'odd' must be a def
def odd : Operand<i32> { let MIOperandInfo = (ops GPR, 1); }
def NOP : Inst<(outs), (ins odd:$a)>;
#endif

#ifdef FIELDS
// CHECK: :[[@LINE+1]]:{{.*}} error: bit 5 of the TSFlags of 'A' has no value
def A : Inst { let TSFlags{5} = ?; }
// CHECK: :[[@LINE+1]]:{{.*}} error: the Size of 'B' is 256, but a descriptor holds only 0 to 255
def B : Inst { let Size = 256; }
// CHECK: :[[@LINE+1]]:{{.*}} error: the number of Defs of 'C' is 300
def C : Inst { let Defs = !listsplat(R0, 300); }
// CHECK: :[[@LINE+1]]:{{.*}} error: 'D' ties an input to operand 16
def D : Inst<!dag(outs, !listsplat(GPR, 17), !foreach(i, !range(17), "d"#i)), (ins GPR:$s)> {
  let Constraints = "$s = $d16";
}
#endif
