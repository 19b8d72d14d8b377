// A target that encodes registers, and has forgotten HWEncoding altogether.
// RUN: %ctblgen -lint -Wshared-encoding %s 2>&1 | FileCheck %s --implicit-check-not=warning:
include "PatternBase.inc"
include "GPRPointers.td"

// CHECK: warning: no register has a HWEncoding, so all of 'GPR' give the same machine code
def NOT : Unary<GPR, GPR> {
  bits<2> d; bits<2> a;
  bits<8> Inst = {0b0001, d, a};
}
