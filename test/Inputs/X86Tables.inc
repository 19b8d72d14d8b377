// An X86 with sized operands, for the tests of its tables.
include "llvm/Target/Target.td"

def Set : InstrInfo;
def ATT : AsmWriter { let Variant = 0; }
def Intel : AsmWriter { let Variant = 1; }
def X86 : Target {
  let InstructionSet = Set;
  let AssemblyWriters = [ATT, Intel];
}

def R : Register<"r">;
class Registers<int size> : RegisterClass<"X86", [i32], size, (add R)>;
def GR32 : Registers<32>;
def GR32_NOREX : Registers<32>;
def VR128 : Registers<128>;
def VR128X : Registers<128>;
def VK4WM : Registers<16>;

class X86MemOperand<int size> : Operand<iPTR> {
  let OperandType = "OPERAND_MEMORY";
  int Size = size;
}
def i32mem : X86MemOperand<32>;
def f32mem : X86MemOperand<32>;
def f128mem : X86MemOperand<128>;

defvar DestMem = 24;
defvar SrcMem = 25;
defvar DestReg = 40;
defvar SrcReg = 41;

class X86Inst<bits<8> opcode, bits<7> form, string asm, dag outs = (outs), dag ins = (ins)>
    : Instruction {
  let Namespace = "X86";
  let AsmString = asm;
  let OutOperandList = outs;
  let InOperandList = ins;
  bits<7> FormBits = form;
  bits<8> Opcode = opcode;
  bits<4> OpMapBits = 0;
  bits<3> OpPrefixBits = 0;
  bits<2> OpEncBits = 0;
  bits<2> OpSizeBits = 0;
  bits<2> AdSizeBits = 0;
  bits<2> explicitOpPrefixBits = 0;
  bits<7> CD8_Scale = 0;
  bits<7> VectSize = 16;
  bit hasREX_W = 0;
  bit hasVEX_4V = 0;
  bit hasVEX_L = 0;
  bit hasEVEX_L2 = 0;
  bit hasEVEX_K = 0;
  bit hasEVEX_Z = 0;
  bit hasEVEX_B = 0;
  bit hasEVEX_U = 0;
  bit hasEVEX_NF = 0;
  bit hasEVEX_RC = 0;
  bit hasLockPrefix = 0;
  bit hasNoTrackPrefix = 0;
  bit hasTwoConditionalOps = 0;
  bit IgnoresW = 0;
  bit ignoresVEX_L = 0;
  bit ForceDisassemble = 0;
}

class VEX { bits<2> OpEncBits = 1; }
class EVEX { bits<2> OpEncBits = 3; }
class Masked : EVEX { bit hasEVEX_K = 1; }
class Broadcast : EVEX { bit hasEVEX_B = 1; }
class NewDestination : Broadcast {
  bits<4> OpMapBits = 8;
  bit hasVEX_4V = 1;
}
