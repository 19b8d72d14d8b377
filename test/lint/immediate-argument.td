// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -Wplain-argument %s 2>&1 \
// RUN:   | FileCheck --check-prefixes=CHECK,PLAIN --implicit-check-not=warning: %s

include "PatternBase.inc"
include "GPRPointers.td"

class Own<list<IntrinsicProperty> more>
    : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem] # more> {
  let TargetPrefix = "small";
}
def int_small_fixed : Own<[ImmArg<ArgIndex<1>>]>;
def int_small_any : Own<[]>;
def OP : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def small : ImmLeaf<i32, [{ return Imm < 8; }]>;

// CHECK: :[[#@LINE+2]]:{{.*}} warning: argument 1 of int_small_fixed is an ImmArg, {{.*}} [-Wimmediate-argument]
// CHECK: note: int_small_fixed is defined here
def A : Pat<(int_small_fixed GPR:$a, imm:$k), (OP $a, imm:$k)>;
// CHECK: :[[#@LINE+1]]:{{.*}} warning: argument 1 of int_small_fixed is an ImmArg
def B : Pat<(not (int_small_fixed GPR:$a, small:$k)), (OP $a, imm:$k)>;
// PLAIN: :[[#@LINE+1]]:{{.*}} warning: argument 1 of int_small_any is not an ImmArg, {{.*}} [-Wplain-argument]
def C : Pat<(int_small_any GPR:$a, timm:$k), (OP $a, timm:$k)>;

def D : Pat<(int_small_fixed GPR:$a, timm:$k), (OP $a, timm:$k)>;
def E : Pat<(int_small_any GPR:$a, imm:$k), (OP $a, imm:$k)>;
def F : Pat<(int_small_fixed GPR:$a, 3), (OP $a, 4)>;
// One of the alternatives can match.
def either : PatFrags<(ops node:$a, node:$k),
                      [(int_small_fixed node:$a, node:$k), (int_small_any node:$a, node:$k)]>;
def G : Pat<(ctpop (either GPR:$a, imm:$k)), (OP $a, imm:$k)>;
