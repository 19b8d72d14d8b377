// Default properties count wherever an intrinsic is used: these leave it no side effects.
// REQUIRES: since-22
// RUN: %same -gen-instr-info %s | FileCheck %s
include "Speck.td"

def ReadsState : IntrRead<[TargetMem0]> { let IsDefault = 1; }
let TargetPrefix = "speck" in def int_speck_step : DefaultAttrsIntrinsic<[], []>;

def STEP : Instruction {
  let Namespace = "Speck";
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let Pattern = [(int_speck_step)];
}
// CHECK: MCID::MayStore){{(\|\(1ULL<<MCID::Extra[A-Za-z]+\))*}}, 0x0ULL },{{.*}}STEP
