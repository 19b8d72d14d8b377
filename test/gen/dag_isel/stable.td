// With --stable, one more anonymous record elsewhere changes nothing, and the table stays the same.
// RUN: %same-both -gen-dag-isel %s > %t.plain
// RUN: FileCheck --check-prefix=PLAIN %s < %t.plain
// RUN: %ctblgen -gen-dag-isel --stable %s > %t.stable
// RUN: FileCheck %s --implicit-check-not=anonymous_ < %t.stable
// RUN: %ctblgen -gen-dag-isel --stable -DMORE %s | diff %t.stable -
// RUN: sed -E 's/anonymous_[0-9]+/anonymous/g' %t.plain | diff %t.stable -

include "PatternBase.inc"

#ifdef MORE
def : Predicate<"unrelated">;
#endif

def ADDI : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
defvar small = ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
defvar negated = SDNodeXForm<imm, [{ return negate(N); }]>;
def : Pat<(sub GPR:$a, small:$k), (ADDI $a, (negated imm:$k))>;

// PLAIN: // Predicate_anonymous_{{[0-9]+}}
// CHECK: // Predicate_anonymous{{$}}
// CHECK: Dst: (ADDI{{.*}} (anonymous:
