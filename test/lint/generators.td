// -lint reports what the generators would, each mistake once, and writes nothing.
// RUN: %ctblgen -lint -Wno-unscheduled %s 2>&1 | count 0
// RUN: not %ctblgen -lint -Wno-unscheduled -DWRONG %s 2>%t | count 0
// RUN: FileCheck --implicit-check-not=error: %s < %t
// RUN: not %ctblgen -lint -Wno-unscheduled -DWRONG -j1 %s 2>&1 | diff - %t

include "Speck.td"

#ifdef WRONG
// CHECK: error: register 'Dear' has a CostPerUse of 300
def Dear : Register<"dear"> { let CostPerUse = [300]; }
// CHECK: error: register bank 'Bank' lists no register class
def Bank : RegisterBank<"Bank", []>;
// CHECK: error: there are 2 registers but 1 shadow registers
def CC : CallingConv<[CCAssignToRegWithShadow<[R0, R1], [R2]>]>;
// CHECK: error: the Size of 'HUGE' is 256
def HUGE : SpeckInst<"huge"> { let Size = 256; }
// CHECK: error: there are {{[0-9]+}} subtarget features
foreach i = 1...400 in
  def F#i : SubtargetFeature<"f"#i, "HasF"#i, "true", "">;
#endif
