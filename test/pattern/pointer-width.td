// iPTR has no size, and whether it counts as the widest type or the narrowest depends on the
// release. That decides which of these operands may be a pointer, and so has its type tested.
// RUN: %same -gen-dag-isel %s | FileCheck --check-prefix=%if until-19 || llvm-21 %{WIDE%} %else %{NARROW%} %s
include "llvm/Target/Target.td"

def SmallInfo : InstrInfo;
def Small : Target { let InstructionSet = SmallInfo; }
def R0 : Register<"r0">;
def Byte : RegisterClass<"Small", [i8], 8, (add R0)>;
def Word : RegisterClass<"Small", [i32], 32, (add R0)>;
def Pointer : RegisterClass<"Small", [iPTR], 32, (add R0)> { let Size = 32; }

// WIDE:        OPC_RecordChild0
// WIDE-NEXT:   OPC_CheckChild0TypeI32
// NARROW:      OPC_RecordChild0
// NARROW-NEXT: OPC_CheckType,
def TRUNC : Instruction {
  let Namespace = "Small";
  let OutOperandList = (outs Byte:$d);
  let InOperandList = (ins Word:$a);
  let Pattern = [(set Byte:$d, (trunc Word:$a))];
}
