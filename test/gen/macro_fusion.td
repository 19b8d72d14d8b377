// RUN: %same-both -gen-macro-fusion-pred %s | FileCheck %s
// RUN: %if since-19 %{ %ctblgen -gen-macro-fusion-pred %s | FileCheck %s --check-prefix=COMMUTES %}
// RUN: for wrong in SIDE BOTH TARGET; do \
// RUN:   not %llvm-tblgen -gen-macro-fusion-pred -D$wrong %s 2>&1 >/dev/null | FileCheck %s --check-prefix=$wrong-AT && \
// RUN:   not %ctblgen -gen-macro-fusion-pred -D$wrong %s 2>&1 | FileCheck %s --check-prefixes=$wrong,$wrong-AT || exit 1; done
include "Instructions.inc"

foreach name = ["LUI", "ADDI", "ADD"] in
  def name : Inst<(outs GPR:$d), (ins GPR:$s, i32imm:$i)>;

class Fuse<list<FusionPredicate> predicates> : Fusion<NAME, "Has"#NAME, "", predicates>;

// CHECK: bool isA(const TargetInstrInfo &,
// CHECK: bool isA({{$}}
// CHECK:      if (!FirstMI)
// CHECK-NEXT:   return true;
// CHECK:      const MachineInstr *MI = FirstMI;
// CHECK-NEXT: if (( MI->getOpcode() != T::LUI ))
// CHECK:      const MachineInstr *MI = &SecondMI;
// CHECK-NEXT: if (!(
// CHECK:      && MI->getOperand(2).getImm() != 0
// CHECK:      !MRI.hasOneNonDBGUse(FirstDest)
// CHECK:      FirstMI->getOperand(0).getReg() == SecondMI.getOperand(1).getReg()))
// CHECK:      if (odd) return false;
def A : Fuse<[
  WildcardTrue,
  FirstFusionPredicateWithMCInstPredicate<CheckOpcode<[LUI]>>,
  SecondFusionPredicateWithMCInstPredicate<
      CheckAll<[CheckOpcode<[ADDI, ADD]>, CheckNot<CheckImmOperand<2, 0>>]>>,
  OneUse, TieReg<0, 1>, FusionPredicateWithCode<"if (odd) return false;\n">]>;

// CHECK: bool isB({{$}}
// CHECK-COUNT-2: if (MI->getOperand(0).getReg() != T::R1)
def B : Fuse<[WildcardFalse, BothFusionPredicateWithMCInstPredicate<CheckRegOperand<0, R1>>]>;

#ifdef SINCE_19
#ifdef SINCE_21
defvar same = [FirstInstHasSameReg<0, 2>, SecondInstHasSameReg<0, 1>];
#else
defvar same = [SameReg<0, 1>];
#endif
// COMMUTES:     bool isC({{$}}
// COMMUTES-NOT: isCommutable
// COMMUTES:     bool isD({{$}}
// COMMUTES:     if (SecondMI.getOperand(0).getReg() != SecondMI.getOperand(SrcOpIdx2).getReg())
// COMMUTES:     if (FirstMI->getOperand(0).getReg() != SecondMI.getOperand(SrcOpIdx2).getReg())
def C : Fuse<same>;
let IsCommutable = 1 in
def D : Fuse<!listconcat(same, [TieReg<0, 1>])>;
#endif

#ifdef SIDE
// SIDE-AT: :[[@LINE+2]]:{{[0-9]+}}: error:
// SIDE-SAME: cannot test the second instruction
def Odd : FusionPredicate<second_fusion_target>;
def Wrong : Fuse<[Odd]>;
#endif
#ifdef BOTH
// BOTH-AT: :[[@LINE+2]]:{{[0-9]+}}: error:
// BOTH-SAME: cannot test both instructions
def Odd : FusionPredicate<both_fusion_target>;
def Wrong : Fuse<[Odd]>;
#endif
#ifdef TARGET
// TARGET-AT: :[[@LINE+2]]:{{[0-9]+}}: error:
// TARGET-SAME: 'third' is none of first_fusion_target
def third : FusionTarget;
def Wrong : Fuse<[FusionPredicate<third>]>;
#endif
