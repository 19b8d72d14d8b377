// Unset flags of an instruction come from the first pattern that emits it alone.
// RUN: %same -gen-instr-info %s > %t
// RUN: FileCheck %s < %t
include "PatternBase.inc"
#ifdef SINCE_22
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif

// CHECK-DAG: 0|(1ULL<<MCID::MayLoad)|(1ULL<<MCID::ExtraSrc{{.*}} LD{{$}}
def LD : Op<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (load GPR:$p))]>;

// CHECK-DAG: 0|(1ULL<<MCID::MayStore)|(1ULL<<MCID::ExtraSrc{{.*}} ST{{$}}
def ST : Op<(outs), (ins GPR:$v, GPR:$p)>;
def : Pat<(store GPR:$v, GPR:$p), (ST $v, $p)>;

// CHECK-DAG: 0|(1ULL<<MCID::Bitcast)|(1ULL<<MCID::ExtraSrc{{.*}} PUN{{$}}
def PUN : Op<(outs FPR:$d), (ins GPR:$a), [(set FPR:$d, (f32 (bitconvert GPR:$a)))]>;

// CHECK-DAG: 0|(1ULL<<MCID::UnmodeledSideEffects)|(1ULL<<MCID::ExtraSrc{{.*}} UNKNOWN{{$}}
def UNKNOWN : Binary;

// CHECK-DAG: 0|(1ULL<<MCID::MayLoad)|(1ULL<<MCID::MayStore)|(1ULL<<MCID::UnmodeledSideEffects)|(1ULL<<MCID::ExtraSrc{{.*}} POKE{{$}}
def int_poke : Intrinsic<[], [llvm_i32_ty]>;
def POKE : Op<(outs), (ins GPR:$a), [(int_poke GPR:$a)]>;

// CHECK-DAG: 0|(1ULL<<MCID::MayLoad)|(1ULL<<MCID::ExtraSrc{{.*}} PEEK{{$}}
def int_peek : Intrinsic<[llvm_i32_ty], [], [IntrReadMem]>;
def PEEK : Op<(outs GPR:$d), (ins), [(set GPR:$d, (int_peek))]>;
