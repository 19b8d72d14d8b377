// A point release of LLVM 19 began to refuse a predicate on a bitconvert that does nothing.
// REQUIRES: llvm-19
// RUN: (%llvm-tblgen -gen-dag-isel %s 2>&1 || true) | grep 'trivial bitconvert'
// RUN: not %ctblgen -gen-dag-isel %s 2>&1 | FileCheck %s
// RUN: mkdir -p %t/llvm/Config
// RUN: sed 's/VERSION_PATCH .*/VERSION_PATCH 3/' %llvm-include/llvm/Config/llvm-config.h > %t/llvm/Config/llvm-config.h
// RUN: %bare-ctblgen -I %t %includes --no-forward -gen-dag-isel %s | FileCheck %s --check-prefix=OLDER
// CHECK: error: {{.*}}a bitconvert between equal types is dropped
// OLDER: TARGET_VAL({{.*}}::COUNT)
include "PatternBase.inc"

def COUNT : Unary<GPR, GPR>;
def checked : PatLeaf<(bitconvert (i32 (undef))), [{ return true; }]>;
def : Pat<(add GPR:$a, checked), (COUNT $a)>;
