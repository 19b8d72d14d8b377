// The least that -gen-disassembler needs of a target named X86.
include "llvm/Target/Target.td"

def X86InstrInfo : InstrInfo;
def X86 : Target { let InstructionSet = X86InstrInfo; }

def In64BitMode : Predicate<"is64">;
def Not64BitMode : Predicate<"!is64">;

foreach name = ["GR8", "GR16", "GR32", "GR64", "SEGMENT_REG", "RSTi", "VR128", "VR256X", "VR512",
                "VK8", "VK8WM", "i32mem", "f512mem", "vx64mem", "u8imm", "brtarget8", "ccode"] in
  def name : Operand<i32>;

class X86Inst<dag outs, dag ins, bits<7> form = 0, bits<8> opcode = 0> : Instruction {
  let Namespace = "X86";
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
  bit hasREX_W = 0;
  bit hasVEX_4V = 0;
  bit hasVEX_L = 0;
  bit hasEVEX_L2 = 0;
  bit hasEVEX_K = 0;
  bit hasEVEX_Z = 0;
  bit hasEVEX_B = 0;
  bit hasEVEX_U = 0;
  bit hasEVEX_NF = 0;
  bit hasTwoConditionalOps = 0;
  bit IgnoresW = 0;
  bit ignoresVEX_L = 0;
  bit ForceDisassemble = 0;
}
