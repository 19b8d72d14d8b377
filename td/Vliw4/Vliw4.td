// Vliw4: a machine that issues packets of up to four instructions. It shows what
// -gen-dfa-packetizer reads, and a feature set wider than a 64-bit word. Read td/Cpu0 first if
// TableGen is new to you.
//
//     ctblgen -I $(llvm-config-22 --includedir) td/Vliw4/Vliw4.td -gen-dfa-packetizer
//
// With the includes of LLVM 21 or older, add -DBEFORE_LLVM_22.

include "llvm/Target/Target.td"

//===--- Units --------------------------------------------------------------------------------===//

// A packet is legal if each stage of each of its instructions can have a unit to itself. The
// generator works out every legal packet in advance, so that the compiler has only to follow one
// transition of an automaton per instruction. The automaton keeps all choices open: an addition
// that could go anywhere never blocks a later load that needs one particular slot.
foreach n = 0...3 in
  def Slot#n : FuncUnit;

// Not every unit is a slot. There is one port for writing to memory.
def StorePort : FuncUnit;

// A combo unit stands for several units together. A list in a stage means "any one of these", so
// this is the only way to say "both of these, or both of those".
def LowPair : FuncUnit;
def HighPair : FuncUnit;
def : ComboFuncUnits<[ComboFuncData<LowPair, [Slot0, Slot1]>,
                      ComboFuncData<HighPair, [Slot2, Slot3]>]>;

// A unit's bit is its position in this list. Processors share one automaton, so give them all the
// same list, even where one lacks a unit.
defvar Units = [Slot0, Slot1, Slot2, Slot3, StorePort, LowPair, HighPair];

//===--- Itineraries --------------------------------------------------------------------------===//

def Alu : InstrItinClass;
def Multiply : InstrItinClass;
def Load : InstrItinClass;
def Store : InstrItinClass;
def Wide : InstrItinClass;
def Control : InstrItinClass;

// One stage for each list of units, all in the cycle of issue, and a result after `latency`.
class Takes<InstrItinClass kind, list<list<FuncUnit>> stages, int latency = 1>
    : InstrItinData<kind, !foreach(units, stages, InstrStage<1, units, 0>), [latency, 1, 1]>;

def FullItineraries : ProcessorItineraries<Units, [], [
  Takes<Alu, [[Slot0, Slot1, Slot2, Slot3]]>,
  Takes<Multiply, [[Slot2, Slot3]], 2>,
  Takes<Load, [[Slot0, Slot1]], 3>,
  Takes<Store, [[Slot0, Slot1], [StorePort]]>,
  Takes<Wide, [[LowPair, HighPair]], 2>,
  Takes<Control, [[Slot3]]>
]>;

// The cheaper processor has one multiplier, one path to memory, and no adder in the last slot.
def LiteItineraries : ProcessorItineraries<Units, [], [
  Takes<Alu, [[Slot0, Slot1, Slot2]]>,
  Takes<Multiply, [[Slot2]], 3>,
  Takes<Load, [[Slot0]], 3>,
  Takes<Store, [[Slot0], [StorePort]]>,
  Takes<Wide, [[LowPair]], 2>,
  Takes<Control, [[Slot3]]>
]>;

class Vliw4Model<ProcessorItineraries itineraries> : SchedMachineModel {
  let IssueWidth = 4;
  let MicroOpBufferSize = 0; // In order.
  let Itineraries = itineraries;
  let CompleteModel = false; // LLVM's own pseudo-instructions have no itinerary.
}
def FullModel : Vliw4Model<FullItineraries>;
def LiteModel : Vliw4Model<LiteItineraries>;

//===--- Features and processors --------------------------------------------------------------===//

// A chip may have any of 64 custom operations, each with its own feature.
defvar Customs = !range(64);
foreach n = Customs in {
  def FeatureCustom#n
      : SubtargetFeature<"custom"#n, "HasCustom"#n, "true", "Has custom operation "#n>;
  def HasCustom#n : Predicate<"Subtarget->hasCustom"#n#"()">,
                    AssemblerPredicate<(all_of !cast<SubtargetFeature>("FeatureCustom"#n))>;
}

// Features are numbered by name, so these three lie beyond the first word of a feature set.
def FeatureMultiply : SubtargetFeature<"multiply", "HasMultiply", "true", "Multiplies">;
def FeatureWide : SubtargetFeature<"wide", "HasWide", "true", "Multiplies and adds in two slots",
                                   [FeatureMultiply]>;
def FeatureWorks : SubtargetFeature<"works", "HasWorks", "true", "Has everything",
    !foreach(n, Customs, !cast<SubtargetFeature>("FeatureCustom"#n)) # [FeatureWide]>;

def HasMultiply : Predicate<"Subtarget->hasMultiply()">,
                  AssemblerPredicate<(all_of FeatureMultiply)>;
def HasWide : Predicate<"Subtarget->hasWide()">, AssemblerPredicate<(all_of FeatureWide)>;

def : ProcessorModel<"vliw4", FullModel, [FeatureWorks]>;
def : ProcessorModel<"vliw4-lite", LiteModel, [FeatureMultiply]>;

//===--- Registers ----------------------------------------------------------------------------===//

foreach n = 0...31 in
  def R#n : Register<"r"#n> {
    let Namespace = "Vliw4";
    let HWEncoding = n;
  }
def GPR : RegisterClass<"Vliw4", [i32], 32, (sequence "R%u", 0, 31)>;

def CC_Vliw4 : CallingConv<[CCAssignToReg<[R0, R1, R2, R3]>, CCAssignToStack<4, 4>]>;

//===--- Instructions -------------------------------------------------------------------------===//

// Bit 31 is left clear, for the code that emits a packet to set in its last word.
class Vliw4Inst<bits<7> opcode, InstrItinClass kind, dag outs, dag ins, string asm,
                list<dag> pattern = []> : Instruction {
  let Namespace = "Vliw4";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = asm;
  let Pattern = pattern;
  let Itinerary = kind;
  let Size = 4;

  bits<5> d;
  bits<5> a;
  bits<5> b;
  bits<32> Inst = 0;
  let Inst{30-24} = opcode;
  let Inst{14-0} = {d, a, b};
}

class Binary<bits<7> opcode, InstrItinClass kind, string name, SDPatternOperator node>
    : Vliw4Inst<opcode, kind, (outs GPR:$d), (ins GPR:$a, GPR:$b), name#"\t$d, $a, $b",
                [(set GPR:$d, (node GPR:$a, GPR:$b))]>;

def ADD : Binary<1, Alu, "add", add>;
def SUB : Binary<2, Alu, "sub", sub>;

let Predicates = [HasMultiply] in
def MUL : Binary<3, Multiply, "mul", mul>;

// The constraint makes one register both an input and the result.
let Predicates = [HasWide], Constraints = "$sum = $d" in
def MAC : Vliw4Inst<4, Wide, (outs GPR:$d), (ins GPR:$sum, GPR:$a, GPR:$b), "mac\t$d, $a, $b",
                    [(set GPR:$d, (add GPR:$sum, (mul GPR:$a, GPR:$b)))]>;

let b = 0 in
def LD : Vliw4Inst<5, Load, (outs GPR:$d), (ins GPR:$a), "ld\t$d, [$a]",
                   [(set GPR:$d, (load GPR:$a))]>;
let d = 0 in
def ST : Vliw4Inst<6, Store, (outs), (ins GPR:$a, GPR:$b), "st\t[$a], $b",
                   [(store GPR:$b, GPR:$a)]>;

let isBranch = true, isIndirectBranch = true, isTerminator = true, isBarrier = true, d = 0, b = 0 in
def JR : Vliw4Inst<7, Control, (outs), (ins GPR:$a), "jr\t$a", [(brind GPR:$a)]>;

// null_frag drops the pattern: only assembly reaches these.
foreach n = Customs in
  def CUSTOM#n : Binary<!add(64, n), Alu, "custom"#n, null_frag> {
    let Predicates = [!cast<Predicate>("HasCustom"#n)];
  }

//===--- The target ---------------------------------------------------------------------------===//

// LLVM 22 must be told which registers hold the pointers of its own pseudo-instructions. Older
// releases lack the multiclass, and TableGen has no way to ask whether one exists.
#ifndef BEFORE_LLVM_22
#ifndef LLVM_19
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif
#endif

def Vliw4InstrInfo : InstrInfo;
def Vliw4 : Target { let InstructionSet = Vliw4InstrInfo; }
