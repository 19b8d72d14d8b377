// The patterns that GlobalISel skips, summed up by reason, if the target has register banks.
// RUN: %ctblgen -lint -Wgisel-skip -DBANK %s 2>&1 | FileCheck --implicit-check-not=gisel-skip %s
// RUN: %ctblgen -lint -DBANK %s 2>&1 | not grep gisel-skip
// RUN: %ctblgen -lint -Wgisel-skip %s 2>&1 | not grep gisel-skip

include "PatternBase.inc"
include "GPRPointers.td"

#ifdef BANK
def Bank : RegisterBank<"Bank", [GPR]>;
#endif
def ONE : Unary<GPR, GPR>;
def TWO : Binary;
foreach i = 0...6 in def own#i : SDNode<"SmallISD::OWN"#i, SDTIntUnaryOp>;
def address : ComplexPattern<i32, 1, "selectAddress">;

def : Pat<(sub GPR:$a, GPR:$b), (TWO GPR:$a, GPR:$b)>;

// The node that costs the most patterns comes first, and a commuted copy does not count.
// CHECK: global_isel.td:[[#@LINE+6]]:{{.*}} warning: GlobalISel skips this pattern and 1 more: the node 'own6' has no generic opcode; add a GINodeEquiv for it [-Wgisel-skip]
// CHECK: global_isel.td:[[#@LINE+4]]:{{.*}} note: it also skips this pattern: the node 'own0' has
// CHECK: note: it also skips this pattern: the node 'own4' has
// CHECK: note: 8 patterns in all are skipped for such a reason
foreach i = 0...5 in
  def : Pat<(!cast<SDNode>("own"#i) GPR:$a), (ONE GPR:$a)>;
def : Pat<(own6 GPR:$a), (ONE GPR:$a)>;
def : Pat<(add (own6 GPR:$a), GPR:$b), (TWO GPR:$a, GPR:$b)>;

// CHECK: global_isel.td:[[#@LINE+1]]:{{.*}} warning: GlobalISel skips this pattern: the ComplexPattern 'address' has no GlobalISel matcher; {{.*}} [-Wgisel-skip]
def : Pat<(ctpop address:$a), (ONE address:$a)>;
