// X86's instructions have prefixes, an opcode and a form where others have bits.
// RUN: %ctblgen %s -explain-encoding=48,01,d8 -explain-encoding=4a,03,44,cb,f8 -explain-encoding=41bb78563412 \
// RUN:   -explain-encoding=62,f1,7c,48,58,40,02 -explain-encoding=01,d8 -explain-encoding=bb,01 \
// RUN:   -explain-instruction=VADD | FileCheck %s
include "llvm/Target/Target.td"

def Instructions : InstrInfo;
def X86 : Target { let InstructionSet = Instructions; }

foreach kind = ["R", "E", "Z"] in
  foreach i = 0...15 in
    def kind#i : Register<!tolower(kind)#i> { let HWEncoding = i; let Namespace = "X86"; }
def GR64 : RegisterClass<"X86", [i64], 64, (sequence "R%u", 0, 15)>;
def GR32 : RegisterClass<"X86", [i32], 32, (sequence "E%u", 0, 15)>;
def VR512 : RegisterClass<"X86", [v16f32], 512, (sequence "Z%u", 0, 15)>;
def i64mem : Operand<i64>;
def f512mem : Operand<i64>;
defvar GPR = GR64;
include "GPRPointers.td"

class Format<bits<7> number> { bits<7> Value = number; }
def AddRegFrm : Format<2>;
def MRMSrcMem : Format<25>;
def MRMDestReg : Format<40>;

class X86Inst<bits<8> opcode, Format form, dag outs, dag ins, string syntax> : Instruction {
  let Namespace = "X86";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = syntax;
  Format Form = form;
  bits<7> FormBits = form.Value;
  bits<8> Opcode = opcode;
  int OpMapBits = 0;
  int OpPrefixBits = 0;
  int OpEncBits = 0;
  int OpSizeBits = 0;
  int AdSizeBits = 0;
  int explicitOpPrefixBits = 0;
  int CD8_Scale = 0;
  bit hasREX_W = 0;
  bit hasVEX_4V = 0;
  bit hasVEX_L = 0;
  bit hasEVEX_L2 = 0;
  bit hasEVEX_K = 0;
  bit hasEVEX_Z = 0;
  bit hasEVEX_B = 0;
  bit hasEVEX_U = 0;
  bit hasEVEX_NF = 0;
  bit IgnoresW = 0;
  bit ignoresVEX_L = 0;
  bit ForceDisassemble = 0;
}

let hasREX_W = 1, Constraints = "$a = $d" in {
  // CHECK: ADDrr: add r3, r0
  def ADDrr : X86Inst<1, MRMDestReg, (outs GR64:$d), (ins GR64:$a, GR64:$b), "add $b, $d">;
  // CHECK: ADDrm: add $b, r0
  // CHECK-NEXT: 5 bytes
  // CHECK: b = [R3 + R9*8 - 8]
  def ADDrm : X86Inst<3, MRMSrcMem, (outs GR64:$d), (ins GR64:$a, i64mem:$b), "add $b, $d">;
}
// CHECK: MOV: mov $k, e11
// CHECK: k = 305419896
def MOV : X86Inst<0xb8, AddRegFrm, (outs GR32:$d), (ins i32imm:$k), "mov $k, $d">;
// CHECK: VADD: vadd $b, z0, z0
// CHECK: b = [R0 + 128]
let OpEncBits = 3, OpMapBits = 1, hasVEX_4V = 1, hasEVEX_L2 = 1, CD8_Scale = 64 in
def VADD : X86Inst<0x58, MRMSrcMem, (outs VR512:$d), (ins VR512:$a, f512mem:$b), "vadd $b, $a, $d">;

// CHECK: 01,d8 is no instruction.
// CHECK: ADDrr  it is REX.W 01 /r
// CHECK: MOV  it would be 5 bytes long
// CHECK: Encoding: EVEX.512.0F.W0 58 /r
