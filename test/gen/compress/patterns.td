// REQUIRES: since-22
// RUN: %same-both -gen-compress-inst-emitter -DRIGHT %s | FileCheck %s
// RUN: %same -gen-compress-inst-emitter %s | FileCheck %s --check-prefix=EMPTY
// RUN: not %ctblgen -gen-compress-inst-emitter -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %ctblgen -gen-compress-inst-emitter -DUNCHECKED %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNCHECKED
// RUN: %ctblgen -gen-compress-inst-emitter -DLOSSY %s -o %t 2>&1 | FileCheck %s --check-prefix=LOSSY
include "Instructions.inc"

def FeatureA : SubtargetFeature<"a", "A", "true", "">;
def FeatureB : SubtargetFeature<"b", "B", "true", "">;
def NoA : Predicate<"!a">, AssemblerPredicate<(all_of (not FeatureA), FeatureB)>;
def Either : Predicate<"a || b">, AssemblerPredicate<(any_of FeatureB, FeatureA)>;

class Immediate<int width> : Operand<i32>, ImmLeaf<i32, "return isInt<"#width#">(Imm);"> {
  let MCOperandPredicate = " return fits(MCOp, "#width#"); ";
}
def small : Immediate<5>;
def large : Immediate<12>;
def Pointer : RegClassByHwMode<[DefaultMode], [Low]>;

def ADDI : Inst<(outs GPR:$d), (ins GPR:$s, large:$i)>;
def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
def JUMP : Inst<(outs), (ins Pointer:$to)>;
def MOVE : Inst<(outs GPR:$d), (ins i32imm:$i)>;
let Size = 2 in {
def C_ADDI : Inst<(outs Low:$d), (ins Low:$s, small:$i)> {
  let Constraints = "$s = $d";
  let Predicates = [Either];
}
def C_TWO : Inst<(outs GPR:$d), (ins GPR:$s)>;
def C_JUMP : Inst<(outs), (ins Pointer:$to)>;
}

// EMPTY:      static bool compressInst(
// EMPTY:      HwModeId
// EMPTY-NEXT: return false;

#ifdef RIGHT
// CHECK:      // small
// CHECK-NEXT: return fits(MCOp, 5);
// CHECK:      case T::ADD: {
// CHECK:      (MI.getOperand(1).getReg() == T::R0)
// CHECK:      case T::ADDI: {
// CHECK-NEXT: if (STI.getFeatureBits()[T::FeatureB] &&
// CHECK-NEXT: !STI.getFeatureBits()[T::FeatureA] &&
// CHECK-NEXT: (STI.getFeatureBits()[T::FeatureA] || STI.getFeatureBits()[T::FeatureB]) &&
// CHECK:      (MI.getOperand(1).getReg() == MI.getOperand(0).getReg()) &&
// CHECK:      TValidateMCOperandForCompress(MI.getOperand(2), STI, 1 /* small */)) {
// CHECK:      TMCRegisterClasses[TRegClassByHwModeTables[HwModeId][T::Pointer]]
// CHECK:      static bool uncompressInst(
// CHECK:      case T::C_TWO: {
// CHECK:      TValidateMCOperandForUncompress(MCOperand::createImm(0), STI, 2 /* large */)
// CHECK-NOT:  T::R0
// CHECK:      static bool isCompressibleInst(
def : CompressPat<(ADDI Low:$r, Low:$r, small:$i), (C_ADDI Low:$r, small:$i), [NoA, Either]>;
def : CompressPat<(ADDI GPR:$d, GPR:$s, 0), (C_TWO GPR:$d, GPR:$s)>;
def : CompressPat<(ADD GPR:$d, R0, GPR:$s), (C_TWO GPR:$d, GPR:$s)> { let isCompressOnly = 1; }
def : CompressPat<(JUMP Pointer:$to), (C_JUMP Pointer:$to)>;
#endif

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: 'ADD', of Size 4, does not compress 'ADDI', of Size 4
def : CompressPat<(ADDI), (ADD)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the pattern gives 1 operands for 'ADD', which has 3
def : CompressPat<(ADD R0), (C_TWO R0, R0)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: register 'R7' is not in 'Low', which 'C_ADDI' takes there
def : CompressPat<(ADDI R7, R7, 1), (C_ADDI R7, 1)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the pattern gives a 'GPR' where 'C_ADDI' takes a 'Low'
def : CompressPat<(ADDI GPR:$r, GPR:$r, 1), (C_ADDI GPR:$r, 1)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the pattern gives the number 1 where 'ADD' takes a register
def : CompressPat<(ADD R0, R0, 1), (C_TWO R0, R0)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the pattern's output does not use '$a'
def : CompressPat<(ADD R0, R0, GPR:$a), (C_TWO R0, R0)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: 'GPR:$a' in the pattern's output is not in its input
def : CompressPat<(ADD R0, R0, R0), (C_TWO R0, GPR:$a)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: '$a' is a 'Low' in the pattern's input and a 'GPR' in its
def : CompressPat<(ADD R0, R0, Low:$a), (C_TWO R0, GPR:$a)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: the pattern's input gives '$a' two types, 'GPR' and 'Low'
def : CompressPat<(ADD R0, GPR:$a, Low:$a), (C_TWO R0, GPR:$a)>;
// WRONG: :[[@LINE+1]]:{{.*}} error: 'a' in the pattern is not a register, a number or
def : CompressPat<(ADD R0, R0, $a), (C_TWO R0, $a)>;
#endif

#ifdef UNCHECKED
// UNCHECKED: error: operand type 'i32imm' needs an MCOperandPredicate
// UNCHECKED: :[[@LINE+1]]:{{.*}} note: it is used here
def : CompressPat<(MOVE GPR:$d, 0), (C_TWO GPR:$d, R0)>;
#endif

#ifdef LOSSY
// LOSSY: :[[@LINE+1]]:{{.*}} warning: uncompressInst fills '$a' of 'ADD' from operand 0 of 'C_TWO'
def : CompressPat<(ADD GPR:$d, GPR:$s, GPR:$s), (C_TWO GPR:$d, GPR:$s)>;
#endif
