// Size against Inst and against an expansion, and bits that nothing sets.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %ctblgen -lint -Wall %s 2>&1 | FileCheck %s --check-prefix=ALL
include "MachineCode.inc"

// CHECK: :[[@LINE+1]]:{{.*}} warning: 'A' has a Size of 1, but its Inst takes 9 bits, so the rest is cut off{{.*}} [-Wwrong-size]
def A : Plain<1, "a"> { let Size = 1; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: 'B' has a Size of 4, but its Inst takes 16 bits
def B : Plain<2, "b"> { let Size = 4; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: 'C' has a Size of 0, {{.*}} it is never decoded
def C : Plain<3, "c"> { let Size = 0; }
def SHORT : Op<0, "short"> { let Inst{7-0} = 1; let Size = 1; }

// ALL: :[[@LINE+1]]:{{.*}} warning: nothing sets bits 7-6, 0 of the Inst of 'D'{{.*}} [-Wunset-bits]
def D : Op<4, "d"> { let Inst{5-1} = 0; }

class Pseudo<int size> : Op<?, "">, PseudoInstExpansion<(D)> { let Size = size; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: 'EMPTY' has a Size of 0, but is emitted as 'D' of Size 2
def EMPTY : Pseudo<0>;
def RIGHT : Pseudo<2>;
