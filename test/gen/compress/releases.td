// What each release makes of fixed operands, ties and operands with parts.
// RUN: %same-both -gen-compress-inst-emitter %s 2>%t | FileCheck %s \
// RUN:   --check-prefixes=CHECK%if since-21 %{,SLOTS%}
// RUN: not %ctblgen -gen-compress-inst-emitter -DWRONG %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=%if until-21 %{AT-INSTRUCTION%} %else %{AT-PATTERN%}
include "Instructions.inc"

def FeatureA : SubtargetFeature<"a", "A", "true", "">;
def FeatureB : SubtargetFeature<"b", "B", "true", "">;
def Either : Predicate<"a || b">, AssemblerPredicate<(any_of FeatureB, (not FeatureA))>;
class Immediate<int width> : Operand<i32>, ImmLeaf<i32, "return isInt<"#width#">(Imm);"> {
  let MCOperandPredicate = " return fits(MCOp, "#width#"); ";
}
def small : Immediate<5>;
def large : Immediate<12>;
def address : Operand<i32> { let MIOperandInfo = (ops GPR, large); }

// AT-INSTRUCTION: :[[@LINE+1]]:{{.*}} error: {{.*}} gives 1 operands for 'ADDI', which has 3
def ADDI : Inst<(outs GPR:$d), (ins GPR:$s, large:$i)>;
def INSERT : Inst<(outs GPR:$d), (ins GPR:$s, GPR:$t)> { let Constraints = "$s = $d"; }
def LOAD : Inst<(outs GPR:$d), (ins address:$from)>;
def SWAP : Inst<(outs GPR:$d, GPR:$e), (ins GPR:$s)> { let Constraints = "$s = $e"; }
let Size = 2 in {
def C_ADDI : Inst<(outs Low:$d), (ins Low:$s, small:$i)> { let Constraints = "$s = $d"; }
def C_ONE : Inst<(outs GPR:$d), (ins)> { let Predicates = [Either]; }
def C_TWO : Inst<(outs GPR:$d), (ins GPR:$s)>;
}

// CHECK-LABEL: case T::ADDI: {
// CHECK:       MI.getOperand(1).getReg() == {{ *}}MI.getOperand(0).getReg()
// CHECK:       OutInst.setOpcode(T::C_ADDI);
// CHECK:       (STI.getFeatureBits()[T::FeatureB] || !STI.getFeatureBits()[T::FeatureA]) &&
// CHECK:       MI.getOperand(1).getReg() == T::R0
// CHECK:       MI.getOperand(2).getImm() == -1
def : CompressPat<(ADDI Low:$r, Low:$r, small:$i), (C_ADDI Low:$r, small:$i)>;
def : CompressPat<(ADDI GPR:$d, R0, -1), (C_ONE GPR:$d)>;

// CHECK-LABEL: case T::INSERT: {
// CHECK:       OutInst.addOperand(MI.getOperand(2));
#ifndef SINCE_21
def : CompressPat<(INSERT GPR:$d, GPR:$d, GPR:$t), (C_TWO GPR:$d, GPR:$t)>;
#else
def : CompressPat<(INSERT GPR:$d, GPR:$t), (C_TWO GPR:$d, GPR:$t)>;

// SLOTS-LABEL: case T::LOAD: {
// SLOTS:       MI.getOperand(2).getImm() == 0
def : CompressPat<(LOAD GPR:$d, GPR:$base, 0), (C_TWO GPR:$d, GPR:$base)>;

// An operand that is tied to a repeated one is tested as a repeat too.
// SLOTS-LABEL: case T::SWAP: {
// SLOTS:       MI.getOperand(1).getReg() == {{ *}}MI.getOperand(0).getReg()
// SLOTS:       MI.getOperand(2).getReg() == {{ *}}MI.getOperand(0).getReg()
def : CompressPat<(SWAP GPR:$d, GPR:$d), (C_ONE GPR:$d)>;
#endif

#ifdef WRONG
// AT-PATTERN: :[[@LINE+1]]:{{.*}} error: the pattern gives 1 operands for 'ADDI', which has 3
def : CompressPat<(ADDI R0), (C_ONE R0)>;
#endif
