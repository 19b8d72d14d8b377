// A snapshot that is nearest to LLVM 19 may already have GIVariadic in its Combine.td.
// REQUIRES: llvm-19
// RUN: %ctblgen -lint %s 2>&1 | count 0
// RUN: not %ctblgen -lint -DNOT_LAST %s 2>&1 | FileCheck %s
include "llvm/Target/Target.td"
include "llvm/Target/GlobalISel/Combine.td"

def Set : InstrInfo;
def T : Target { let InstructionSet = Set; }

class GIVariadic : GISpecialType {
  int MinArgs = 1;
  int MaxArgs = 0;
}

// CHECK: :[[@LINE+1]]:{{.*}} error: '$rest' of 'G_BUILD_VECTOR' cannot be a GIVariadic
def rule : GICombineRule<(defs root:$d),
#ifdef NOT_LAST
  (match (G_BUILD_VECTOR $d, GIVariadic<>:$rest, $a)),
#else
  (match (G_BUILD_VECTOR $d, $a, GIVariadic<>:$rest)),
#endif
  (apply [{ use(${rest}); }])>;
def Combiner : GICombiner<"Impl", [rule]>;
