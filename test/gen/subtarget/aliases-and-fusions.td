// Aliases of processors, macro fusions, hardware modes and predicates on features.
// REQUIRES: llvm-22
// RUN: %same-both -gen-subtarget %s 2> %t.err | FileCheck %s
// RUN: FileCheck --check-prefix=WARN %s < %t.err

include "Schedule.inc"

def Wide : Flag<"wide">;
def IsWide : Predicate<"Subtarget->hasWide()">, AssemblerPredicate<(all_of Wide)>;
def WideMode : HwMode<[IsWide]>;
def Word : ValueTypeByHwMode<[DefaultMode, WideMode], [i32, i64]>;

def ADD : Op;
def AddPair : SimpleFusion<"add-pair", "FusesAdds", "Fuse adds", CheckOpcode<[ADD]>,
                           CheckOpcode<[ADD]>>;

def Model : OpenModel;
// WARN: [[#@LINE+1]]:{{.*}} warning: processor 'core' lists the feature 'wide' twice
def : ProcessorModel<"core", Model, [Wide, Wide]>;
class ProcessorAlias<string name> { string Name = name; }
def : ProcessorAlias<"a-core">;

let SchedModel = Model in {
  def Fast : SchedWriteRes<[]>;
  def Slow : SchedWriteRes<[]> { let Latency = 4; }
  def Forwarded : SchedReadAdvance<2, [Fast, Slow], [1]>;
  def ByFeature : SchedWriteVariant<[
    SchedVar<NoneOfSchedPreds<[FeatureSchedPredicate<Wide>, MCSchedPredicate<FalsePred>]>, [Fast]>,
    SchedVar<AllOfSchedPreds<[SchedPredicate<"a()">, SchedPredicate<"b()">]>, [Fast, Fast]>,
    SchedVar<NoSchedPred, [Slow]>]>;
  def : InstRW<[ByFeature, Forwarded], (instrs ADD)>;
}

// CHECK:      ToyReadAdvanceTable[] = {
// CHECK-NEXT: Invalid
// CHECK-NEXT: {0,  2,  3},
// CHECK-NEXT: {0,  3,  2}
// CHECK:      ToyNames[] = {
// CHECK-NEXT: "a-core",
// CHECK-NEXT: "core"};
// CHECK:      if (!(STI.hasFeature(Toy::Wide) || false))
// CHECK-NOT:  a()
// CHECK:      if (FB[Toy::Wide]) Modes |= (1 << 0);
// CHECK:      case HwMode_ValueType:
// CHECK-NEXT:   Modes &= 1;
// CHECK:      WideMode = (1 << 0),
// CHECK:      if (!(this->hasFeature(Toy::Wide) || false))
// CHECK:      if ((a()) && (b()))
// CHECK:      if ((Subtarget->hasWide())) Modes |= (1 << 0);
// CHECK:      if (hasFeature(Toy::AddPair)) Fusions.push_back(llvm::isAddPair);
