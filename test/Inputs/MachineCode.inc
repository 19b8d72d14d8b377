// A target without instructions, for the lint checks of encodings and assembly.
include "llvm/Target/Target.td"

def Set : InstrInfo;
def T : Target { let InstructionSet = Set; }

class Reg<string name, int number> : Register<name> {
  let Namespace = "T";
  let HWEncoding = number;
}
foreach i = 0...3 in
  def R#i : Reg<"r"#i, i>;
def GPR : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 3)>;
def Upper : RegisterClass<"T", [i32], 32, (add R2, R3)>;
#ifdef SINCE_22
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif

def FeatureA : SubtargetFeature<"a", "HasA", "true", "">;
def HasA : Predicate<"Subtarget->hasA()">, AssemblerPredicate<(all_of FeatureA)>;
def NoA : Predicate<"!Subtarget->hasA()">, AssemblerPredicate<(all_of (not FeatureA))>;

// The opcode is the upper byte. The lower one is left to each def.
class Op<bits<8> opcode, string text, dag ins = (ins), dag outs = (outs)> : Instruction {
  let Namespace = "T";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
  let Size = 2;
  field bits<16> Inst;
  let Inst{15-8} = opcode;
}
class Plain<bits<8> opcode, string text> : Op<opcode, text> { let Inst{7-0} = 0; }
class Binary<bits<8> opcode, string text>
    : Op<opcode, text, (ins GPR:$a, GPR:$b), (outs GPR:$d)> {
  bits<2> d; bits<2> a; bits<2> b;
  let Inst{7-0} = {0b00, d, a, b};
}
