// Shared tests are made once, exclusive ones become switches, and duplicates merge.
// RUN: %same-both -gen-dag-isel %s | FileCheck %s
// RUN: %same-both -gen-dag-isel -DEMPTY %s | FileCheck --check-prefix=EMPTY %s

include "PatternBase.inc"

def ADD : Binary;
def FADD : Binary<FPR>;
def VADD : Binary<VEC>;
def SHIFT : Unary<GPR, GPR>;
def MASK : Unary<GPR, GPR>;
def SQUARE : Unary<GPR, GPR>;

// EMPTY:      MatcherTable[] = {
// EMPTY-NEXT:   0
// EMPTY-NEXT: Total Array size is 1 bytes
#ifndef EMPTY

// CHECK: OPC_SwitchOpcode /*5 cases */
// CHECK-SAME: TARGET_VAL(ISD::SHL)
// CHECK-NEXT: OPC_RecordChild0
// CHECK:      OPC_Scope
// CHECK-NEXT: OPC_CheckChild1Integer
// CHECK:      /*Scope*/
// CHECK-NEXT: OPC_CheckChild1Integer
foreach amount = [1, 100] in
  def : Pat<(shl GPR:$a, (i32 amount)), (SHIFT $a)>;

// CHECK:      TARGET_VAL(ISD::AND)
// CHECK-NEXT: OPC_CheckAndImm, 127|128,1/*255*/,
def : Pat<(and GPR:$a, 255), (MASK $a)>;

// CHECK:      TARGET_VAL(ISD::ADD)
// CHECK:      OPC_SwitchType /*3 cases */, {{.*}}MVT::i32
// CHECK-NEXT: OPC_MorphNodeTo1None, TARGET_VAL(Small::ADD)
// CHECK-NOT:  TARGET_VAL(Small::ADD)
// CHECK:      /*SwitchType*/ {{.*}}MVT::v4i32
// CHECK:      /*SwitchType*/ {{.*}}MVT::v8i16
def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(add GPR:$x, GPR:$y), (ADD $x, $y)>;
foreach type = [v4i32, v8i16] in
  def : Pat<(add type:$a, type:$b), (VADD $a, $b)>;

// CHECK:      TARGET_VAL(ISD::MUL)
// CHECK-NEXT: OPC_RecordChild0
// CHECK-NEXT: OPC_CheckChild1Same, 0,
def : Pat<(mul GPR:$a, GPR:$a), (SQUARE $a)>;

// CHECK:      TARGET_VAL(ISD::FSUB)
// CHECK:      OPC_CheckOpcode, TARGET_VAL(ISD::FNEG)
// CHECK:      OPC_MoveSibling1
def : Pat<(fsub (fneg f32:$a), (fneg f32:$b)), (FADD $b, $a)>;

// CHECK: #OPC_SwitchType = 1
#endif
