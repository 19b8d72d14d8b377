// A table that would not do what the patterns say is refused, unless its bytes are asked for.
// REQUIRES: since-21
// RUN: %same -gen-global-isel %s | FileCheck --check-prefix=TABLE %s
// RUN: rm -f %t
// RUN: not %ctblgen -gen-global-isel %s -o %t 2>&1 | FileCheck --implicit-check-not=error: %s
// RUN: not test -e %t
// RUN: not %ctblgen -lint %s 2>&1 | FileCheck %s

include "PatternBase.inc"
include "GPRPointers.td"

def Bank : RegisterBank<"Bank", [GPR]>;
def ONE : Unary<GPR, GPR>;
let mayLoad = 1 in def LOAD : Unary<GPR, GPR>;

// CHECK: wrong-table.td:[[#@LINE+1]]:{{.*}} error: the MinAlignment of 'page_load' does not fit
def page_load : PatFrag<(ops node:$p), (load $p)> { let IsLoad = 1; let MinAlignment = 4096; }
def : Pat<(i32 (page_load GPR:$p)), (LOAD GPR:$p)>;

foreach name = ["odd", "even"] in
  def name : PatLeaf<(i32 GPR:$a), "return "#name#"(Op);"> {
    let GISelLeafPredicateCode = "return "#name#"(Reg);";
  }
def : Pat<(abs odd:$a), (ONE GPR:$a)>;
// CHECK: wrong-table.td:[[#@LINE+2]]:{{.*}} error: the optimised table checks GICXXPred_MO_Predicate_odd for this pattern, in place of its own GICXXPred_MO_Predicate_even
// CHECK: wrong-table.td:[[#@LINE-2]]:{{.*}} note: the check is taken from this pattern
def : Pat<(abs even:$a), (ONE (ONE GPR:$a))>;

// TABLE: GIM_CheckLeafOperandPredicate, {{.*}}_odd),
// TABLE-NOT: GIM_CheckLeafOperandPredicate
