// RUN: %ctblgen -lint -Wmissing-memoperand %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -Werror %s

include "PatternBase.inc"
include "GPRPointers.td"

// CHECK: :[[#@LINE+1]]:{{.*}} warning: fetch may load but lacks SDNPMemOperand, {{.*}} [-Wmissing-memoperand]
def fetch : SDNode<"SmallISD::FETCH", SDTLoad, [SDNPHasChain, SDNPMayLoad]>;
def peek : SDNode<"SmallISD::PEEK", SDTLoad, [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;
def unused : SDNode<"SmallISD::UNUSED", SDTStore, [SDNPHasChain, SDNPMayStore]>;

// The node is reported once, however many patterns use it.
def FETCH : Op<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (fetch GPR:$p))]>;
def FETCHN : Op<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (not (fetch GPR:$p)))]>;
def PEEK : Op<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (peek GPR:$p))]>;
