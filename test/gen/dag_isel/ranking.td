// Patterns are tried by complexity, then cost, then code size, then the order of their defs.
// RUN: %same-both -gen-dag-isel %s | FileCheck %s

include "PatternBase.inc"

foreach name = ["ADDED", "CHEAP", "SMALL", "FIRST", "SECOND"] in
  def name : Binary;
def LARGE : Binary { let CodeSize = 2; }
def CUSTOM : Binary { let usesCustomInserter = 1; }
def NEG : Unary<GPR, GPR>;

class Sub<dag result, string test> : Pat<(sub GPR:$a, GPR:$b), result> {
  let Predicates = [Predicate<test>];
}
def : Sub<(CUSTOM $a, $b), "custom">;
def : Sub<(CHEAP $a, (NEG $b)), "two">;
def : Sub<(LARGE $a, $b), "large">;
// The names of these are not in the order of their defs.
def Z : Sub<(FIRST $a, $b), "first">;
def A : Sub<(SECOND $a, $b), "second">;
def : Pat<(sub (i32 0), GPR:$b), (NEG $b)>;
let AddedComplexity = 6 in
def : Sub<(ADDED $a, $b), "added">;

// CHECK:      Complexity = 9
// CHECK-NEXT: Dst: (ADDED
// CHECK:      Complexity = 8
// CHECK-NEXT: Dst: (NEG
// CHECK:      Dst: (FIRST
// CHECK:      Dst: (SECOND
// CHECK:      Dst: (LARGE
// CHECK:      Dst: (CHEAP
// CHECK:      Dst: (CUSTOM
