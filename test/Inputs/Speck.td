// The smallest target that every generator has something to say about, for the driver's tests.
include "llvm/Target/Target.td"

def SpeckInstrInfo : InstrInfo;
def Speck : Target { let InstructionSet = SpeckInstrInfo; }

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Has a multiplier">;
def ALU : FuncUnit;
def Arith : InstrItinClass;
def SpeckItineraries
    : ProcessorItineraries<[ALU], [], [InstrItinData<Arith, [InstrStage<1, [ALU]>]>]>;
def : Processor<"speck", SpeckItineraries, [FeatureMul]>;

let Namespace = "Speck" in
foreach i = 0...3 in
def R#i : Register<"r"#i>;
def GPR : RegisterClass<"Speck", [i32], 32, (sequence "R%u", 0, 3)>;
include "GPRPointers.td"

class SpeckInst<string mnemonic, list<dag> pattern = []> : Instruction {
  let Namespace = "Speck";
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins GPR:$a, GPR:$b);
  let AsmString = mnemonic # " $d, $a, $b";
  let Pattern = pattern;
  let Itinerary = Arith;
  let hasSideEffects = 0;
}

def ADD : SpeckInst<"add", [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def SUB : SpeckInst<"sub">;
