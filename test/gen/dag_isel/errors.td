// What the matcher table cannot express is an error at the pattern, and all are reported at once.
// RUN: not %ctblgen -gen-dag-isel -DPATTERNS %s 2>&1 | FileCheck --implicit-check-not=error: %s
// RUN: not %ctblgen -gen-dag-isel -DPREDICATES %s 2>&1 | FileCheck --check-prefix=PREDICATES %s
// RUN: not %ctblgen -gen-dag-isel -DSHARED %s 2>&1 | FileCheck --check-prefix=SHARED %s
// RUN: not %ctblgen -gen-dag-isel -DTRANSFORMS %s 2>&1 | FileCheck --check-prefix=TRANSFORMS %s

include "PatternBase.inc"

def ONE : Unary<GPR, GPR>;
def WITH : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def ANY : Op<(outs), (ins variable_ops)> { let hasSideEffects = 1; }

#ifdef PREDICATES
// PREDICATES: errors.td:[[#@LINE+2]]:{{.*}} error: the matcher table has room for 256 distinct node predicates, and 'is256' is one more
foreach i = 0...256 in {
  def is#i : ImmLeaf<i32, "return Imm == "#i#";">;
  def : Pat<(shl GPR:$a, !cast<ImmLeaf>("is"#i)), (ONE $a)>;
}
#endif

#ifdef SHARED
def first : PatFrag<(ops node:$a), (cttz node:$a), [{ return test(N); }]>;
// SHARED: errors.td:[[#@LINE+2]]:{{.*}} error: 'second' has the same code as 'first'
let PredicateCodeUsesOperands = 1 in
def second : PatFrag<(ops node:$a), (ctlz node:$a), [{ return test(N); }]>;
foreach test = [first, second] in
  def : Pat<(test GPR:$a), (ONE $a)>;
#endif

#ifdef TRANSFORMS
// TRANSFORMS: errors.td:[[#@LINE+2]]:{{.*}} error: the matcher table has room for 256 SDNodeXForms
foreach i = 0...256 in {
  def plus#i : SDNodeXForm<imm, "return plus(N, "#i#");">;
  def : Pat<(shl (i32 i), (i32 imm:$k)), (WITH R0, (!cast<SDNodeXForm>("plus"#i) imm:$k))>;
}
#endif

#ifdef PATTERNS
// CHECK-DAG: errors.td:[[#@LINE+2]]:{{.*}} error: the ComplexPattern 'address' needs a name
def address : ComplexPattern<i32, 1, "selectAddress">;
def : Pat<(sub GPR:$a, address), (ONE $a)>;

// CHECK-DAG: errors.td:[[#@LINE+1]]:{{.*}} error: $b has no value, because the selector does not visit
def : Pat<(sub (ctpop GPR:$a):$x, (ctpop GPR:$b):$x), (WITH $a, (ONE $b))>;

// CHECK-DAG: errors.td:[[#@LINE+2]]:{{.*}} error: the variadic node {{.*}} has more than 7 fixed operands
def call : SDNode<"SmallISD::CALL", SDTypeProfile<0, 8, []>, [SDNPHasChain, SDNPVariadic]>;
def : Pat<(call GPR:$a, GPR:$a, GPR:$a, GPR:$a, GPR:$a, GPR:$a, GPR:$a, GPR:$a), (ANY $a)>;

// CHECK-DAG: errors.td:[[#@LINE+2]]:{{.*}} error: this pattern has too many operands; the matcher table cannot count past 255
def huge : SDNode<"SmallISD::HUGE", SDTypeProfile<0, 300, []>, [SDNPHasChain]>;
def : Pat<!dag(huge, !listsplat(GPR, 300), !listsplat("a", 300)), (ANY $a)>;
#endif
