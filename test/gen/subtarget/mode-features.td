// Before LLVM 22, hardware modes are told apart by feature strings.
// REQUIRES: until-21
// RUN: %same-both -gen-subtarget %s | FileCheck %s %if until-18 %{ --check-prefix=ONE %}

include "Schedule.inc"

def Wide : Flag<"wide">;
def WideMode : HwMode<"+wide", []>;
def Sizes : RegInfoByHwMode<[DefaultMode, WideMode], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;

// ONE:        if (checkFeatures("+wide")) return 1;
// CHECK:      if (checkFeatures("+wide")) Modes |= (1 << 0);
// CHECK:      case HwMode_ValueType:
// CHECK-NEXT:   Modes &= 0;
// CHECK:      case HwMode_RegInfo:
// CHECK-NEXT:   Modes &= 1;
