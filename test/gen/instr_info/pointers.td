// Classes that depend on the hardware mode, and generic pseudos that the target specialises.
// REQUIRES: llvm-22
// RUN: %same -gen-instr-info -DREMAP %s | FileCheck %s
// RUN: not %ctblgen -gen-instr-info %s 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not %ctblgen -gen-instr-info -DREMAP -DTWICE %s 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not %ctblgen -gen-instr-info -DREMAP -DUSED %s 2>&1 | FileCheck %s --check-prefix=USED
// RUN: %same -gen-instr-info -DCLOBBER %s 2>%t | FileCheck %s --check-prefix=CLOBBER
// RUN: FileCheck %s --check-prefix=LOST --implicit-check-not=warning: < %t
#define OWN_POINTERS
include "Instructions.inc"

def Narrow : HwMode<[]>;
def Wide : HwMode<[]>;
def Pointer : RegClassByHwMode<[Wide, DefaultMode], [GPR, Low]>;
def JUMP : Inst<(outs), (ins Pointer:$to)>;

// CHECK:      enum RegClassByHwModeUses : uint16_t {
// CHECK-NEXT: Pointer,
// CHECK:      { T::Pointer, 0|(1<<MCOI::LookupRegClassByHwMode), MCOI::OPERAND_REGISTER, 0 },
// CHECK:      { // DefaultMode
// CHECK-NEXT: T::LowRegClassID, // Pointer
// CHECK:      { // Narrow
// CHECK-NEXT: -1, // Missing mode entry for Pointer
// CHECK:      { // Wide
// CHECK-NEXT: T::GPRRegClassID, // Pointer

// MISSING:     Instructions.inc:{{.*}} error: {{.*}} add 'defm : RemapAllTargetPseudoPointerOperands
// MISSING-NOT: error:
#ifdef REMAP
defm : RemapAllTargetPseudoPointerOperands<Pointer>;
#endif

#ifdef TWICE
// TWICE: :[[@LINE+1]]:{{.*}} error: 'LOAD_STACK_GUARD' is specialised more than once
def second : RemapPointerOperands<LOAD_STACK_GUARD, GPR>;
#endif

#ifdef USED
// USED: :[[@LINE+1]]:{{.*}} error: 'LOAD' has the PointerLikeRegClass 'ptr_rc' as an operand
def LOAD : Inst<(outs), (ins ptr_rc:$from)>;
#endif

#ifdef CLOBBER
// A specialised pseudo can only share the implicit registers of an ordinary instruction.
// CLOBBER: 0, 1, TOpInfoBase + {{[0-9]+}}, 1, {{.*}}// SHARED
// CLOBBER: 0, 1, TOpInfoBase + {{[0-9]+}}, 0, {{.*}}// OWN
// CLOBBER: /* 1 */ T::R1,
// LOST: :[[@LINE+1]]:{{.*}} warning: the descriptor of 'OWN' gets other registers than its Uses and Defs
def OWN : RemapPointerOperands<PseudosWithPtrOps[0], GPR> { let Defs = [R5]; }
def SHARED : RemapPointerOperands<PseudosWithPtrOps[1], GPR> { let Defs = [R1]; }
def TRAP0 : Inst { let Defs = [R0]; }
def TRAP1 : Inst { let Defs = [R1]; }
foreach pseudo = !tail(!tail(PseudosWithPtrOps)) in
  def : RemapPointerOperands<pseudo, GPR>;
#endif
