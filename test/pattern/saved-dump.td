// The earlier of two instructions gets a variant that both have. A saved dump cannot tell which of
// these is earlier, and their complexities differ, so no tie between the two would show it.
// RUN: %same-both -gen-dag-isel %s > %t
// RUN: grep -c 'Dst: (MAC_late' %t | grep -x 2
// RUN: grep -c 'Dst: (MAC_early' %t | grep -x 1
// RUN: %llvm-tblgen -dump-json %s -o %t.json
// RUN: not %ctblgen -gen-dag-isel %t.json 2>&1 | FileCheck %s
include "PatternBase.inc"

// CHECK: error: the patterns of 'MAC_{{.*}}' and 'MAC_{{.*}}' both match '(add GPR:$c, (mul GPR:$a, GPR:$b))'{{.*}} pass the .td file
foreach name = ["late", "early"] in
def MAC_#name : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c),
                   [(set GPR:$d, (add (mul GPR:$a, GPR:$b), GPR:$c))]> {
  let AddedComplexity = !size(name);
}
