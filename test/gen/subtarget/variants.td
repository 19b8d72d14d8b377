// Variants, the code that resolves them, and STIPredicates.
// RUN: %same-both -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

def LDM : Op;
def MOV : Op;
def XOR : Op;

def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;
def : PredicateProlog<"  const auto *TII = info();">;

def IsZero : MCSchedPredicate<CheckZeroOperand<1>>;
def IsLong : SchedPredicate<"TII->isLong(*MI)">;

let SchedModel = Core in {
  def A : SchedWriteRes<[]>;
  def B : SchedWriteRes<[]> { let Latency = 2; }
  def ByZero : SchedWriteVariant<[SchedVar<IsZero, [A]>, SchedVar<NoSchedPred, [A, B]>]>;
  def Loads : SchedWriteVariant<[SchedVar<IsLong, [ByZero, B]>, SchedVar<NoSchedPred, [B]>]> {
    let Variadic = true;
  }
  def : InstRW<[ByZero, ByZero], (instrs MOV)>;
  def : InstRW<[Loads], (instrs LDM)>;
  def : IsZeroIdiomFunction<[DepBreakingClass<[XOR], CheckSameRegOperand<1, 2>, [1, 2]>]>;
}

// CHECK:      MOV{{.*}}) 8190,

// An MCInst cannot be asked about IsLong.
// CHECK:      unsigned resolveVariantSchedClassImpl(
// CHECK-NOT:  isLong
// CHECK:      ::resolveSchedClass(
// CHECK-NEXT: const auto *TII = info();

// The two operands of MOV agree on IsZero, so there are two classes rather than four.
// CHECK:      case 1: // MOV
// CHECK-NEXT:   if (SchedModel->getProcessorID() == 1) { // Core
// CHECK-NEXT:     if (MI->getOperand(1).getImm() == 0)
// CHECK-NEXT:       return 3; // A_A
// CHECK-NEXT:     return 4; // (A_B)_(A_B)
// CHECK:      case 2: // LDM
// CHECK:          if ((TII->isLong(*MI))
// CHECK-NEXT:         && MI->getOperand(1).getImm() == 0)
// CHECK-NEXT:       return 5; // A_B
// CHECK-NEXT:     if (TII->isLong(*MI))
// CHECK-NEXT:       return 6; // (A_B)_B
// CHECK-NEXT:     return 7; // B

// CHECK:      bool ToyGenSubtargetInfo::isZeroIdiom(const MachineInstr *MI, APInt &Mask) const {
// CHECK:      case Toy::XOR:
// CHECK-NEXT:   if (ProcessorID == 1) {
// CHECK-NEXT:     Mask = -2;
// CHECK-NEXT:     return MI->getOperand(1).getReg() == MI->getOperand(2).getReg();
// CHECK:      bool ToyMCInstrAnalysis::isZeroIdiom(const MCInst &MI, APInt &Mask, unsigned
