// A small target for the tests of patterns, with one integer type unless WIDE is defined.
include "llvm/Target/Target.td"

def SmallInstrInfo : InstrInfo;
def Small : Target { let InstructionSet = SmallInstrInfo; }

let Namespace = "Small" in {
  foreach i = 0...3 in
    def R#i : Register<"r"#i>;
  def F0 : Register<"f0">;
  def V0 : Register<"v0">;
  def FLAGS : Register<"flags">;
}
def GPR : RegisterClass<"Small", [i32], 32, (sequence "R%u", 0, 3)>;
def CCR : RegisterClass<"Small", [i32], 32, (add FLAGS)>;
def FPR : RegisterClass<"Small", [f32, f64], 64, (add F0)>;
def VEC : RegisterClass<"Small", [v4i32, v8i16, v4f32, v2i32], 128, (add V0)>;
#ifdef WIDE
def W0 : Register<"w0">;
def Wide : RegisterClass<"Small", [i64], 64, (add W0)>;
#endif

class Op<dag outs, dag ins, list<dag> pattern = []> : Instruction {
  let Namespace = "Small";
  let OutOperandList = outs;
  let InOperandList = ins;
  let Pattern = pattern;
}
class Unary<DAGOperand to, DAGOperand from> : Op<(outs to:$d), (ins from:$a)>;
class Binary<DAGOperand rc = GPR> : Op<(outs rc:$d), (ins rc:$a, rc:$b)>;
