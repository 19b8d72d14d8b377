include "llvm/Target/Target.td"

foreach n = 0...3 in
  def R # n : Register<"r" # n> { let Namespace = "Toy"; let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (add R0, R1, R2, R3)>;

include "ToyFormats.td"
include "ToyInstrs.td"

#ifdef SINCE_22
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif
def : Processor<"generic", NoItineraries, []>;
def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
