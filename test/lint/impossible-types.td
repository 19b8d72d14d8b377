// A pattern that needs one mode's type here and another's there is dropped without a word.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %same -gen-dag-isel %s | not grep ISD::SUB

include "PatternBase.inc"
include "GPRPointers.td"

#ifndef SINCE_22
def Large : HwMode<"+large", []>;
#else
def Large : HwMode<[]>;
#endif
def Word : ValueTypeByHwMode<[DefaultMode, Large], [i32, i64]>;
def Crossed : ValueTypeByHwMode<[DefaultMode, Large], [i64, i32]>;
def WR : RegisterClass<"Small", [Word], 32, (add R0)> { let Size = 64; }
def CR : RegisterClass<"Small", [Crossed], 32, (add R1)> { let Size = 64; }
def MIX : Op<(outs WR:$d), (ins WR:$a, CR:$b)>;
def two : SDNode<"ISD::SUB", SDTypeProfile<1, 2, []>>;
def other : SDNode<"ISD::SHL", SDTypeProfile<1, 2, []>>;

// CHECK: impossible-types.td:[[#@LINE+1]]:{{.*}} warning: the pattern for (two WR:$a, CR:$b) is dropped, because in no hardware mode
def : Pat<(two (i32 WR:$a), (i32 CR:$b)), (MIX $a, $b)>;
def : Pat<(other (i32 WR:$a), (i64 CR:$b)), (MIX $a, $b)>;
