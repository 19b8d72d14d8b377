// A fork's header says how wide a mask of features is.
// RUN: mkdir -p %t/llvm/TargetParser
// RUN: echo 'const unsigned MAX_SUBTARGET_WORDS = 7;' > %t/llvm/TargetParser/SubtargetFeature.h
// RUN: %bare-ctblgen -I%t %includes -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

foreach i = 1...400 in def F#i : Flag<"f"#i>;
def : ProcessorModel<"core", NoSchedModel, [F400]>;
// CHECK: "core", { { { {{(0x0ULL, ){6} ?}}0x8000ULL, } } }
