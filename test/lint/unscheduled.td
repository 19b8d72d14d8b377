// unscheduled: one warning for each model, which leaves out instructions that need no data there.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: --implicit-check-not=note: %s

include "Schedule.inc"
include "GPRPointers.td"

def Float : Flag<"float">;
def Double : Flag<"double", [Float]>;
def HasFloat : Predicate<"hasFloat()">, AssemblerPredicate<(all_of Float)>;
def HasVectors : Predicate<"hasVectors()">;

def Arith : InstrItinClass;
def Shift : InstrItinClass;
def WriteAlu : SchedWrite;

def ADD : Timed<Arith>, Sched<[WriteAlu]>;
def SHL : Timed<Shift>;
def FADD : Op { let Predicates = [HasFloat]; }
def VADD : Op { let Predicates = [HasVectors]; }
def FREE : Costed<[]> { let Itinerary = Shift; }
def MARK : Op { let hasNoSchedulingInfo = true; }
def PSEUDO : Op { let isPseudo = true; }

def Alu : FuncUnit;
// CHECK: unscheduled.td:[[#@LINE+2]]:5: warning: 'Pipes' has no scheduling data for 1 instruction {{.*}} [-Wunscheduled]
// CHECK: note: 'SHL' has none
def Pipes : ProcessorItineraries<[Alu], [], [InstrItinData<Arith, [InstrStage<1, [Alu]>]>]>;
def : Processor<"a", Pipes, []>;

// CHECK: unscheduled.td:[[#@LINE+2]]:5: warning: 'Partial' has no scheduling data for 1 instruction
// CHECK: note: 'FADD' has none
def Partial : OpenModel;
def : ProcessorModel<"b", Partial, [Double]>;

def Whole : OpenModel { let UnsupportedFeatures = [HasFloat]; }
def : ProcessorModel<"c", Whole, [Float]>;

foreach model = [Partial, Whole] in let SchedModel = model in {
  def : WriteRes<WriteAlu, []>;
  def : ItinRW<[WriteAlu], [Shift]>;
}

// A model with no data at all is left alone.
def Bare : OpenModel;
def : ProcessorModel<"d", Bare, []>;
