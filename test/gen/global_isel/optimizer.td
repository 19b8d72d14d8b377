// Rules share their first checks, and are found through switches on the opcode and on the type.
// RUN: %same-both -gen-global-isel %s | FileCheck %s
// RUN: %same -gen-global-isel -optimize-match-table=false %s | not grep GIM_Switch
// RUN: %same -gen-global-isel -DEMPTY %s | FileCheck --check-prefix=EMPTY %s

include "PatternBase.inc"

#ifndef EMPTY
def TWO : Binary;
def VECTOR : Binary<VEC>;
def ONE : Unary<GPR, GPR>;
def anything : ComplexPattern<i32, 1, "selectAnything">;
def gi_anything : GIComplexOperandMatcher<s32, "selectAnything">, GIComplexPatternEquiv<anything>;

def : Pat<(shl GPR:$a, GPR:$b), (TWO GPR:$a, GPR:$b)>;
def : Pat<(sub (v4i32 VEC:$a), VEC:$b), (VECTOR VEC:$a, VEC:$b)>;
def : Pat<(sub GPR:$a, GPR:$b), (TWO GPR:$a, GPR:$b)>;
def : Pat<(sub anything:$a, 1), (ONE anything:$a)>;
#endif

// CHECK:      GIM_SwitchOpcode
// CHECK-NEXT: /*TargetOpcode::G_SUB*/{{.*}}), GIMT_Encode4(0), GIMT_Encode4(0),
// CHECK-NEXT: /*TargetOpcode::G_SHL*/
// CHECK:      GIM_SwitchType, /*MI*/0, /*Op*/0, /*[*/GIMT_Encode2(0), GIMT_Encode2(2),
// CHECK-NEXT: /*GILLT_s32*/
// CHECK-NEXT: /*GILLT_v4s32*/
// CHECK-NEXT: // Label
// CHECK-NEXT: GIM_Try, /*On fail goto*//*Label {{[0-9]+}}*/ GIMT_Encode4({{[0-9]+}}),{{$}}
// CHECK-NEXT:   /*Op*/1, /*Type*/GILLT_s32,
// CHECK-NEXT:   /*Op*/2, /*Type*/GILLT_s32,
// CHECK-NEXT:   /*Op*/0, /*RC*/GIMT_Encode2(Small::GPRRegClassID),
// CHECK-NEXT:   GIM_Try, {{.*}} // Rule ID 3 //
// CHECK-NEXT:     GIM_CheckConstantInt8
// CHECK-NEXT:     GIM_CheckComplexPattern
// CHECK:        GIM_Try, {{.*}} // Rule ID 2 //

// EMPTY:      MatchTable0[] = {
// EMPTY-NEXT: GIM_Reject,
// EMPTY-NEXT: }; // Size: 1 bytes
