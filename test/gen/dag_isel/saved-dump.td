// A saved dump gives the same selector where it proves the order of ties or they do not matter, and
// an error otherwise.
// RUN: %llvm-tblgen -dump-json %s -o %t.json
// RUN: %same-both -gen-dag-isel %s > %t.expected
// RUN: %ctblgen -gen-dag-isel %t.json | diff %t.expected -
// RUN: FileCheck %s < %t.expected

// RUN: %llvm-tblgen -dump-json -DLOOP %s -o %t.json
// RUN: not %ctblgen -gen-dag-isel %t.json 2>&1 \
// RUN:   | FileCheck --check-prefix=LOOP --implicit-check-not=error: %s
// RUN: %same-both -gen-dag-isel -DLOOP %s | FileCheck --check-prefix=SETTLED %s

include "PatternBase.inc"

def HasA : Predicate<"S->hasA()">;
def NoA : Predicate<"!S->hasA()">;
foreach name = ["P", "Q"] in
  def name : Binary;
def LD : Unary<GPR, GPR> { let mayLoad = 1; }

// A pattern that names an instruction was created after it.
// CHECK: Dst: (SUB:{{.*}}$a, GPR:{{.*}}$b)
// CHECK: Dst: (SUB:{{.*}}$b, {{.*}}$a)
def SUB : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (sub GPR:$a, GPR:$b))]> {
  let Predicates = [HasA];
}
def : Pat<(sub GPR:$a, GPR:$b), (SUB $b, $a)>;

#ifdef LOOP
// Loops are no obstacle where their patterns exclude each other.
foreach amount = [2, 1] in
  def Shift#amount : Pat<(shl GPR:$a, (i32 amount)), (P $a, $a)>;
foreach kind = [sextloadi8, zextloadi8, zextloadi16] in
  def Load#kind : Pat<(i32 (kind GPR:$p)), (LD $p)>;
foreach test = [HasA, NoA] in
  def Sra#test : Pat<(sra GPR:$a, GPR:$b), (P $a, $b)>, Requires<[test]>;

// The dump of these two has no trace of the loop, which creates the second one first.
// LOOP: error: the patterns of 'anonymous_{{.*}}' and 'anonymous_{{.*}}' tie and could match the same DAG, {{.*}} pass the .td file to settle it
// LOOP: note: this one is (xor GPR:$a, GPR:$b) -> (Q $a, $b)
// LOOP: note: the other is (xor GPR:$a, GPR:$b) -> (P $a, $b)
// SETTLED: TARGET_VAL(ISD::XOR)
// SETTLED: TARGET_VAL(Small::Q)
foreach turn = [2, 1] in {
  if !eq(turn, 1) then def : Pat<(xor GPR:$a, GPR:$b), (P $a, $b)>;
  if !eq(turn, 2) then def : Pat<(xor GPR:$a, GPR:$b), (Q $a, $b)>;
}
#endif
