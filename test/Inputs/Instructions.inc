// A target without instructions, for the tests of the instruction model and its generators.
include "llvm/Target/Target.td"

def Set : InstrInfo;
def Writer : AsmWriter { int PassSubtarget = 1; }
def T : Target {
  let InstructionSet = Set;
  let AssemblyWriters = [Writer];
  let AllowRegisterRenaming = 1;
}

let Namespace = "T" in
foreach i = 0...7 in
  def R#i : Register<"r"#i>;
def GPR : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 7)>;
def Low : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 3)>;

#ifdef SINCE_22
#ifndef OWN_POINTERS
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif
#endif

def mem : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }

class Inst<dag outputs = (outs), dag inputs = (ins)> : Instruction {
  let Namespace = "T";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = NAME;
  let Size = 4;
  let hasSideEffects = 0;
}
