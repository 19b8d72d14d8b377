// A small target for the tests of features, itineraries and scheduling models.
include "llvm/Target/Target.td"

def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }

let Namespace = "Toy" in def R0 : Register<"r0">;
def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;

class Op : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = (ins);
}
class Timed<InstrItinClass itinerary> : Op { let Itinerary = itinerary; }
class Costed<list<SchedReadWrite> accesses> : Op, Sched<accesses>;
class OpenModel : SchedMachineModel { let CompleteModel = false; }
class Flag<string name, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, "Has" # NAME, "true", "Has " # name, implies>;
