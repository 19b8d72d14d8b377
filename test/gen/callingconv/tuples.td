// REQUIRES: since-21
// RUN: %same -gen-callingconv %s | FileCheck %s
// RUN: not %ctblgen -gen-callingconv -DTYPO %s 2>&1 | FileCheck %s --check-prefix=TYPO
include "Registers.inc"

def lo : Index<32>;
def hi : Index<32, 32>;
def Pairs : RegisterTuples<[lo, hi], [AllR, (shl AllR, 1)]>;
def GPR : Class<32, AllR>;

// CHECK: T::R0_R1, T::R2_R3
def CC : CallingConv<[CCAssignToRegTuple<["R0_R1", "R2_R3"]>]>;

#ifdef TYPO
// TYPO: :[[@LINE+1]]:{{.*}} error: there is no register 'R6R7'; did you mean 'R6_R7'?
def Typo : CallingConv<[CCAssignToRegTuple<["R6R7"]>]>;
#endif
