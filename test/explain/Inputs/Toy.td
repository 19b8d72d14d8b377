// A 16-bit machine with eight registers, for the examples of docs/explain.md.
include "llvm/Target/Target.td"

def ToyInstructions : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstructions; }
def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Has a multiplier">;
def HasMul : Predicate<"Subtarget->hasMul()">, AssemblerPredicate<(all_of FeatureMul)>;

foreach i = 0...7 in
  def R#i : Register<"r"#i> { let HWEncoding = i; let Namespace = "Toy"; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def simm6 : Operand<i32>, ImmLeaf<i32, [{ return isInt<6>(Imm); }]>;
def Address : ComplexPattern<i32, 1, "selectAddress">;
include "GPRPointers.td"

def WriteAlu : SchedWrite;
def WriteMul : SchedWrite;
def Big : SchedMachineModel { let CompleteModel = 0; }
let SchedModel = Big in {
  def Alu : ProcResource<2>;
  def Multiplier : ProcResource<1>;
  def : WriteRes<WriteAlu, [Alu]>;
  def : WriteRes<WriteMul, [Multiplier]> { let Latency = 4; let ReleaseAtCycles = [2]; }
}
def : ProcessorModel<"small", NoSchedModel, []>;
def : ProcessorModel<"big", Big, [FeatureMul]>;

class Op<bits<4> opcode, dag ins, string syntax, dag pattern> : Instruction {
  bits<3> d;
  bits<3> a;
  bits<16> Inst;
  let Inst{15-6} = {opcode, d, a};
  let Namespace = "Toy";
  let Size = 2;
  let OutOperandList = (outs GPR:$d);
  let InOperandList = ins;
  let AsmString = syntax;
  let Pattern = [(set GPR:$d, pattern)];
  let SchedRW = [WriteAlu];
}
class Binary<bits<3> function, string name, SDNode node>
    : Op<1, (ins GPR:$a, GPR:$b), name # " $d, $a, $b", (node GPR:$a, GPR:$b)> {
  bits<3> b;
  let Inst{5-0} = {b, function};
}
class Immediate<bits<4> opcode, string name, SDNode node>
    : Op<opcode, (ins GPR:$a, simm6:$k), name # " $d, $a, $k", (node GPR:$a, simm6:$k)> {
  bits<6> k;
  let Inst{5-0} = k;
}

def ADD : Binary<0, "add", add> { let isCommutable = 1; }
def SUB : Binary<1, "sub", sub>;
let Predicates = [HasMul], SchedRW = [WriteMul] in
def MUL : Binary<4, "mul", mul>;
def ADDI : Immediate<2, "addi", add>;
def SHLI : Immediate<3, "shli", shl>;
def LD : Op<8, (ins GPR:$a), "ld $d, [$a]", (load Address:$a)> { let Inst{5-0} = 0; }
def RAND : Op<9, (ins), "rand $d", (null_frag)> { let Inst{8-0} = 0; }
def : InstAlias<"square $d, $a", (MUL GPR:$d, GPR:$a, GPR:$a)>;
