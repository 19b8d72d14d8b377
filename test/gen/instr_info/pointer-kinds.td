// REQUIRES: until-21
// RUN: %same -gen-instr-info %s | FileCheck %s
include "Instructions.inc"

// CHECK: { 3, 0|(1<<MCOI::LookupPtrRegClass), MCOI::OPERAND_UNKNOWN, 0 },
def far : PointerLikeRegClass<3>;
def JUMP : Inst<(outs), (ins far:$to)>;
