// Predicates and hardware modes get bits in the order of their first use, even by a skipped pattern.
// RUN: %same-both -gen-global-isel %s | FileCheck %s

include "PatternBase.inc"

def HasB : Predicate<"S->hasB()">;
def HasA : Predicate<"S->hasA()">;
def IsCold : Predicate<"isCold(MF)"> { let RecomputePerFunction = 1; }
def Skipped : Predicate<"S->skipped()">;
def Always : Predicate<"">;
def Is64 : Predicate<"S->is64()">;
#ifdef SINCE_22
def Big : HwMode<[Is64]>;
#else
def Big : HwMode<"+big", [Is64]>;
#endif
def word : ValueTypeByHwMode<[DefaultMode, Big], [i32, i64]>;
def WORD : RegisterClass<"Small", [word], 64, (add R0)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Big], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
}
def TWO : Binary;
def WORDS : Binary<WORD>;

def own : SDNode<"SmallISD::OWN", SDTIntBinOp>;
def : Pat<(own GPR:$a, GPR:$b), (TWO GPR:$a, GPR:$b)>, Requires<[Skipped]>;
def : Pat<(udiv GPR:$a, GPR:$b), (TWO GPR:$a, GPR:$b)>, Requires<[IsCold, HasB, Always, HasA]>;
def : Pat<(sub WORD:$a, WORD:$b), (WORDS WORD:$a, WORD:$b)>, Requires<[HasB]>;

// CHECK:      MAX_SUBTARGET_PREDICATES = 6;
// CHECK:      Feature_HasBBit = 2,
// CHECK-NEXT: Feature_HasABit = 1,
// CHECK-NEXT: Feature_IsColdBit = 3,
// CHECK-NEXT: Feature_SkippedBit = 0,
// CHECK:      computeAvailableModuleFeatures
// CHECK:      if (!((S->is64())))
// CHECK-NEXT:   Features.set(Feature_HwMode1Bit);
// CHECK:      computeAvailableFunctionFeatures(const SmallSubtarget *Subtarget, const MachineFunction *MF)
// CHECK:      if (isCold(MF))
// CHECK:      GIFBS_Invalid,
// CHECK-NEXT: GIFBS_HasB_HwMode0,
// CHECK-NEXT: GIFBS_HasB_HwMode1,
// CHECK-NEXT: GIFBS_HasA_HasB_IsCold,
// CHECK-NEXT: };
// CHECK:      GIM_CheckFeatures, GIMT_Encode2(GIFBS_HasB_HwMode0),
