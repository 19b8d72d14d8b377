// RUN: %same -gen-instr-info %s | FileCheck %s
include "Instructions.inc"

def FeatureA : SubtargetFeature<"a", "A", "true", "">;
def FeatureB : SubtargetFeature<"b", "B", "true", "">;
def HasB : Predicate<"b">, AssemblerPredicate<(any_of FeatureB, (not FeatureA))>;
def HasA : Predicate<"a">, AssemblerPredicate<(all_of FeatureA)>;
def OnlyForSelection : Predicate<"c">;

def MOVE : Inst<(outs GPR:$d), (ins GPR:$s)> { let Predicates = [HasB, OnlyForSelection, HasA]; }
def NOP : Inst { let Predicates = [OnlyForSelection]; }

def : TIIPredicate<"isIdle", MCOpcodeSwitchStatement<
    [MCOpcodeSwitchCase<[MOVE], MCReturnStatement<CheckSameRegOperand<0, 1>>>],
    MCReturnStatement<CheckOpcode<[NOP]>>>>;

// CHECK:      static bool isIdle(const MachineInstr &MI);
// CHECK:      bool TInstrInfo::isIdle(const MachineInstr &MI) {
// CHECK:      bool isIdle(const MCInst &MI) {
// CHECK:      Feature_HasBBit = 1,
// CHECK-NEXT: Feature_HasABit = 0,
// CHECK:      CEFBS_HasB_HasA, // MOVE
// CHECK-NEXT: CEFBS_None, // NOP
