// A saved dump gives the same selector where places order the ties, and an error where they do not.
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

// CHECK: Dst: (Q:
// CHECK: Dst: (P:
def Z : Pat<(sub GPR:$a, GPR:$b), (Q $a, $b)>, Requires<[HasA]>;
def A : Pat<(sub GPR:$a, GPR:$b), (P $a, $b)>;

// The numbers of anonymous defs order the turns of a loop.
// CHECK: TARGET_VAL(ISD::SDIV)
// CHECK: Dst: (Q:
foreach op = [Q, P] in
  def : Pat<(sdiv GPR:$a, GPR:$b), (op $a, $b)>;

#ifdef LOOP
// Loops are no obstacle where their patterns exclude each other.
foreach amount = [2, 1] in
  def Shift#amount : Pat<(shl GPR:$a, (i32 amount)), (P $a, $a)>;
foreach kind = [sextloadi8, zextloadi8, zextloadi16] in
  def Load#kind : Pat<(i32 (kind GPR:$p)), (LD $p)>;
foreach test = [HasA, NoA] in
  def Sra#test : Pat<(sra GPR:$a, GPR:$b), (P $a, $b)>, Requires<[test]>;

// LOOP: saved-dump.td:[[#@LINE+6]]:{{.*}} error: the patterns of 'XorQ' and 'XorP' tie and could match the same DAG, {{.*}} pass the .td file to settle it
// LOOP: note: this one is (xor GPR:$a, GPR:$b) -> (Q $a, $b)
// LOOP: note: the other is (xor GPR:$a, GPR:$b) -> (P $a, $b)
// SETTLED: TARGET_VAL(ISD::XOR)
// SETTLED: TARGET_VAL(Small::Q)
foreach op = [Q, P] in
  def Xor#op : Pat<(xor GPR:$a, GPR:$b), (op $a, $b)>;
#endif
