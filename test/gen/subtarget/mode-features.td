// LLVM 19 tells hardware modes apart by feature strings.
// REQUIRES: llvm-19
// RUN: %same-both -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

def Wide : Flag<"wide">;
def WideMode : HwMode<"+wide", []>;
def Sizes : RegInfoByHwMode<[DefaultMode, WideMode], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;

// CHECK:      if (checkFeatures("+wide")) Modes |= (1 << 0);
// CHECK:      case HwMode_ValueType:
// CHECK-NEXT:   Modes &= 0;
// CHECK:      case HwMode_RegInfo:
// CHECK-NEXT:   Modes &= 1;
