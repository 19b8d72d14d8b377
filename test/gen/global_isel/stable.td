// With --stable, one more anonymous record elsewhere changes nothing.
// RUN: %same -gen-global-isel %s > %t.plain
// RUN: %ctblgen -gen-global-isel -DMORE %s | not cmp -s %t.plain -
// RUN: %ctblgen -gen-global-isel --stable %s > %t.stable
// RUN: %ctblgen -gen-global-isel --stable -DMORE %s | diff %t.stable -
// RUN: FileCheck %s < %t.stable

include "PatternBase.inc"

#ifdef MORE
def : Predicate<"unrelated">;
#endif

def ADDI : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
defvar small = ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def : Pat<(sub GPR:$a, small:$k), (ADDI GPR:$a, imm:$k)>, Requires<[Predicate<"S->hasSub()">]>;

// CHECK: Feature_anonymous_0Bit = 0,
// CHECK: case GICXXPred_I64_Predicate_anonymous_1: {
// CHECK: GIM_CheckFeatures, GIMT_Encode2(GIFBS_anonymous_0),
// CHECK: GIMT_Encode2(GICXXPred_I64_Predicate_anonymous_1),
