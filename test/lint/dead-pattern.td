// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %if since-19 %{ %ctblgen -lint --frontend=json %s 2>&1 | FileCheck --implicit-check-not=warning: %s %}
// RUN: %ctblgen -lint -Wno-dead-pattern %s 2>&1 | count 0
// RUN: not %ctblgen -lint -Werror %s 2>&1 | FileCheck --check-prefix=ERROR %s
// RUN: %ctblgen -lint -DBANKS %s 2>&1 | FileCheck --check-prefix=BANKS %s
// ERROR: error: {{.*}} [-Werror,-Wdead-pattern]

include "PatternBase.inc"
include "GPRPointers.td"

def FeatureA : SubtargetFeature<"a", "HasA", "true", "">;
def FeatureB : SubtargetFeature<"b", "HasB", "true", "", [FeatureA]>;
def HasA : Predicate<"Subtarget->hasA()">;
def HasB : Predicate<"Subtarget->hasB()">;
def Low : RegisterClass<"Small", [i32], 32, (add R0, R1)>;
def simm12 : ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;
def uimm5 : ImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;
def P : Binary;
def Q : Binary;
def N : Unary<GPR, GPR>;
def K : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
#ifdef BANKS
def Bank : RegisterBank<"Bank", [GPR]>;
#endif

// CHECK: dead-pattern.td:[[#@LINE+3]]:{{.*}} warning: the pattern (sub GPR:$a, GPR:$b) -> (Q $b, $a) is never chosen [-Wdead-pattern]
// CHECK: dead-pattern.td:[[#@LINE+1]]:{{.*}} note: (sub GPR:$a, GPR:$b) -> (P $a, $b) matches whenever it does, and wins because the two tie
def : Pat<(sub GPR:$a, GPR:$b), (P $a, $b)>;
def : Pat<(sub GPR:$a, GPR:$b), (Q $b, $a)>;

// Both orders of its operands lose.
// CHECK: dead-pattern.td:[[#@LINE+4]]:{{.*}} warning:
// CHECK: note: {{.*}} its complexity is 23 against 6
let AddedComplexity = 20 in
def : Pat<(add GPR:$a, GPR:$b), (P $a, $b)>;
def : Pat<(add (ctpop GPR:$a), GPR:$b), (Q $a, $b)>;

// B implies A, and the cheaper pattern needs only A.
// CHECK: dead-pattern.td:[[#@LINE+2]]:{{.*}} warning:
// CHECK: note: {{.*}} its result costs less
def : Pat<(sdiv GPR:$a, GPR:$b), (P (N $a), $b)>, Requires<[HasB]>;
def : Pat<(sdiv GPR:$a, GPR:$b), (Q $a, $b)>, Requires<[HasA]>;

// CHECK: dead-pattern.td:[[#@LINE+2]]:{{.*}} warning: the pattern (shl GPR:$a, uimm5:$k)
def : Pat<(shl GPR:$a, simm12:$k), (K $a, imm:$k)>;
def : Pat<(shl GPR:$a, uimm5:$k), (K $a, imm:$k)>;

// GlobalISel could tell these apart.
// CHECK: dead-pattern.td:[[#@LINE+6]]:{{.*}} warning:
// CHECK: note: {{.*}} the selector tests types, not register classes
// BANKS:     warning: the pattern (shl
// BANKS-NOT: ctlz
// BANKS:     warning: the pattern (urem
def : Pat<(ctlz Low:$a), (N $a)>;
def : Pat<(ctlz GPR:$a), (P $a, $a)>;

// A loop that repeats a mistake gets one warning.
// CHECK: dead-pattern.td:[[#@LINE+2]]:{{.*}} warning:
foreach i = 0...3 in
  def : Pat<(urem GPR:$a, GPR:$b), (P $a, $b)>;

// None of these is dead: the predicate, the range, the repeated name or one alternative saves it.
def : Pat<(udiv GPR:$a, GPR:$b), (P $a, $b)>, Requires<[HasB]>;
def : Pat<(udiv GPR:$a, GPR:$b), (Q $a, $b)>, Requires<[HasA]>;
def : Pat<(sra GPR:$a, uimm5:$k), (K $a, imm:$k)>;
def : Pat<(sra GPR:$a, simm12:$k), (K $a, imm:$k)>;
def : Pat<(srem GPR:$a, GPR:$a), (N $a)>;
def : Pat<(srem GPR:$a, GPR:$b), (P $a, $b)>;
def sub_or_rotl : PatFrags<(ops node:$a, node:$b), [(sub node:$a, node:$b), (rotl node:$a, node:$b)]>;
def : Pat<(sub_or_rotl GPR:$a, GPR:$b), (Q $a, $b)>;

def : Pat<(sub GPR:$a, GPR:$b), (Q $a, $b)>; // NOLINT(dead-pattern)
