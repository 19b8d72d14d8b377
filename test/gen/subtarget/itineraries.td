// Itineraries: stages, operand cycles and bypasses.
// RUN: %same-both -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

def Alu : FuncUnit;
def Mem : FuncUnit;
def Forward : Bypass;
def Arith : InstrItinClass;
def Load : InstrItinClass;
def Logic : InstrItinClass;
def ADD : Timed<Arith>;
def LD : Timed<Load>;
def OR : Timed<Logic>;

def Pipes : ProcessorItineraries<[Alu, Mem], [Forward], [
  InstrItinData<Arith, [InstrStage<1, [Alu, Mem]>], [2, 1], [Forward]>,
  InstrItinData<Logic, [InstrStage<1, [Alu, Mem]>]>,
  InstrItinData<Load, [InstrStage<1, [Alu], 0>, InstrStage<2, [Mem], -1, Reserved>], [], [], 3>]>;
def : Processor<"core", Pipes, []>;

// CHECK:      const InstrStage::FuncUnits Mem = 1ULL << 1;
// CHECK:      const unsigned Forward = 1 << 0;
// CHECK:      { 1, PipesFU::Alu | PipesFU::Mem, -1, (llvm::InstrStage::ReservationKinds)0 }, // 1
// CHECK-NEXT: { 1, PipesFU::Alu, 0, {{.*}} { 2, PipesFU::Mem, -1, ({{.*}})1 }, // 2-3
// CHECK:      2, 1, // 1-2
// CHECK:      PipesBypass::Forward, 0, // 1-2

// Logic shares its stage with Arith.
// CHECK:      { 1, 1, 2, 1, 3 }, // 1 Arith
// CHECK-NEXT: { 3, 2, 4, 0, 0 }, // 2 Load
// CHECK-NEXT: { 1, 1, 2, 0, 0 }, // 3 Logic
// CHECK:      static const llvm::MCSchedModel PipesModel = {
// CHECK:      { "core", {{.*}} &PipesModel },
