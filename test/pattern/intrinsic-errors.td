// A description's own intrinsics are checked even if no pattern uses them.
// DEFINE: %{case} =
// DEFINE: %{check} = not %llvm-tblgen -gen-dag-isel -D%{case} %s > /dev/null 2>&1 && \
// DEFINE:   not %ctblgen -gen-dag-isel -D%{case} %s 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{case} --implicit-check-not=error:
include "PatternBase.inc"

class Own<LLVMType type = llvm_i32_ty, string name = ""> : Intrinsic<[type], [], [], name> {
  let TargetPrefix = "small";
}
def int_small_get : Own<llvm_anyint_ty>;
def int_small_get_high : Own;
def int_small_get_i32x : Own;
// RUN: %same-both -gen-dag-isel %s > /dev/null

// REDEFINE: %{case} = SHAPE
// RUN: %{check}
#ifdef SHAPE
// SHAPE: :[[#@LINE+1]]:{{.*}} error: the intrinsic 'llvm.big.put' must start with 'llvm.small.'
def int_big_put : Own;
// SHAPE: :[[#@LINE+1]]:{{.*}} error: the name of the intrinsic 'small_put' must start with 'int_'
def small_put : Own<llvm_i32_ty, "llvm.small.put">;
#endif

// REDEFINE: %{case} = TWICE
// RUN: %if since-20 %{ %{check} %} %else %{ %same -gen-dag-isel -DTWICE %s > /dev/null %}
#ifdef TWICE
// TWICE: error: the intrinsic 'llvm.small.get.high' is defined twice
def int_small_top : Own<llvm_i32_ty, "llvm.small.get.high">;
def TOP : Op<(outs GPR:$d), (ins), [(set GPR:$d, (int_small_top))]>;
#endif

// REDEFINE: %{case} = CLASH
// RUN: %if since-20 %{ %{check} %} %else %{ %same -gen-dag-isel -DCLASH %s > /dev/null %}
#ifdef CLASH
// CLASH: :[[#@LINE+1]]:{{.*}} error: the intrinsic 'llvm.small.put' is named like those of a target
def int_small_put : Intrinsic<[]>;
// CLASH: :[[#@LINE+1]]:{{.*}} error: the intrinsic 'llvm.small.get.i32' could be mistaken for
def int_small_get_i32 : Own;
// CLASH: :[[#@LINE+1]]:{{.*}} error: the intrinsic 'llvm.small.get.v4x' could be mistaken for
def int_small_get_v4x : Own;
#endif
