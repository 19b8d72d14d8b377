// What the tests of the printer and the matcher share. Each test adds its own def of AsmTarget.
include "llvm/Target/Target.td"

def Fast : SubtargetFeature<"fast", "HasFast", "true", "">;
def Wide : SubtargetFeature<"wide", "HasWide", "true", "">;
def IsFast : Predicate<"fast()">, AssemblerPredicate<(all_of Fast), "fast mode">;
def IsNarrow : Predicate<"!wide()">, AssemblerPredicate<(all_of (not Wide))>;
def HasEither : Predicate<"either()">, AssemblerPredicate<(any_of Fast, Wide)>;

class Reg<string name, list<string> others = []> : Register<name, others> {
  let Namespace = "T";
}
foreach i = 0...3 in
  def R#i : Reg<"r"#i>;
class Regs<dag members> : RegisterClass<"T", [i32], 32, members>;
def GPR : Regs<(sequence "R%u", 0, 3)>;
def Low : Regs<(add R0, R1)>;

class Kind<string name> : AsmOperandClass {
  let Name = name;
}
class Imm<AsmOperandClass kind = ImmAsmOperand, string print = "printOperand"> : Operand<i32> {
  let ParserMatchClass = kind;
  let PrintMethod = print;
}
def MemKind : Kind<"Mem">;
def mem : Imm<MemKind, "printMem"> {
  let MIOperandInfo = (ops GPR:$base, i32imm:$offset);
}

class Inst<string text, dag inputs = (ins), dag outputs = (outs)> : Instruction {
  let Namespace = "T";
  let AsmString = text;
  let InOperandList = inputs;
  let OutOperandList = outputs;
}
def ADD : Inst<"add $d, $a, $b", (ins GPR:$a, GPR:$b), (outs GPR:$d)>;
def ADDI : Inst<"add $d, $a, $n", (ins GPR:$a, i32imm:$n), (outs GPR:$d)>;
def LOAD : Inst<"load $d, [$address]", (ins mem:$address), (outs GPR:$d)>;

def Set : InstrInfo;
class AsmTarget : Target {
  let InstructionSet = Set;
}
