// A target with eight registers and no classes, for the tests of the register model and its
// generators. Define WITH_MODE for a hardware mode.
include "llvm/Target/Target.td"

def Set : InstrInfo;
def T : Target { let InstructionSet = Set; }

class Reg<list<Register> parts = [], list<SubRegIndex> indices = []> : Register<""> {
  let Namespace = "T";
  let SubRegs = parts;
  let SubRegIndices = indices;
  let CoveredBySubRegs = !gt(!size(parts), 1);
}
class Index<int size, int offset = 0> : SubRegIndex<size, offset> { let Namespace = "T"; }
class Class<int size, dag members> : RegisterClass<"T", [untyped], 32, members> { let Size = size; }

foreach i = 0...7 in
  def R#i : Reg { let HWEncoding = i; }
defvar AllR = (sequence "R%u", 0, 7);

#ifdef WITH_MODE
#ifdef SINCE_22
def Wide : HwMode<[]>;
#else
def Wide : HwMode<"+wide", []>;
#endif
#endif
