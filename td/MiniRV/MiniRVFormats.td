// RISC-V's six instruction formats, and the immediates that go into them.

//===--- Immediates ---------------------------------------------------------------------------===//

// The assembler calls is<name>() on a parsed operand, and prints the message if it does not fit.
class ImmediateClass<string name, string expected> : AsmOperandClass {
  let Name = name;
  let RenderMethod = "addImmOperands";
  let DiagnosticString = "expected "#expected;
}

// Operand serves the assembler, the printer and the decoder. ImmLeaf lets the same name stand in
// a pattern, for the constants that pass its test.
def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]> {
  let ParserMatchClass = ImmediateClass<"SImm12", "%lo(symbol) or a number from -2048 to 2047">;
  let DecoderMethod = "decodeSigned<12>";
}

def uimm5 : Operand<i32>, ImmLeaf<i32, [{ return isUInt<5>(Imm); }]> {
  let ParserMatchClass = ImmediateClass<"UImm5", "a number from 0 to 31">;
}

def uimm20 : Operand<i32> {
  let ParserMatchClass = ImmediateClass<"UImm20", "%hi(symbol) or a number from 0 to 1048575">;
}

// A distance from the instruction, in bytes. OtherVT is the type of a basic block.
class Offset<int width> : Operand<OtherVT> {
  let ParserMatchClass = ImmediateClass<"Offset"#width, "a label or an even "#width#"-bit offset">;
  let DecoderMethod = "decodeSigned<"#width#">";
}
def offset13 : Offset<13>;
def offset21 : Offset<21>;

//===--- Formats ------------------------------------------------------------------------------===//

// The numbers are those of MiniRV::Format in the plugin, which picks a relocation by them.
defvar FormatR = 0;
defvar FormatI = 1;
defvar FormatS = 2;
defvar FormatB = 3;
defvar FormatU = 4;
defvar FormatJ = 5;

class MiniRVInst<dag outs, dag ins> : Instruction {
  let Namespace = "MiniRV";
  let OutOperandList = outs;
  let InOperandList = ins;
  let Size = 4;
  let Itinerary = IIAlu;
  // The patterns are apart from the instructions, so these are stated, and checked against them.
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;

  bit IsSolo = false; // It may not share a packet.
  let TSFlags{3} = IsSolo;
}

class Encoded<bits<3> format, bits<7> opcode, dag outs, dag ins, string asm>
    : MiniRVInst<outs, ins> {
  let AsmString = asm;
  let TSFlags{2-0} = format;
  bits<32> Inst;
  let Inst{6-0} = opcode;
}

class RType<bits<7> funct7, bits<3> funct3, string name>
    : Encoded<FormatR, 0b0110011, (outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
              name#"\t$rd, $rs1, $rs2"> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  // Braces join bits, the most significant first.
  let Inst{31-7} = {funct7, rs2, rs1, funct3, rd};
}

class IType<bits<7> opcode, bits<3> funct3, dag outs, dag ins, string asm>
    : Encoded<FormatI, opcode, outs, ins, asm> {
  bits<5> rd;
  bits<5> rs1;
  bits<12> imm;
  let Inst{31-7} = {imm, rs1, funct3, rd};
}

class SType<bits<3> funct3, string name>
    : Encoded<FormatS, 0b0100011, (outs), (ins GPR:$rs2, GPR:$rs1, simm12:$imm),
              name#"\t$rs2, ${imm}(${rs1})"> {
  bits<5> rs1;
  bits<5> rs2;
  bits<12> imm;
  let Inst{31-7} = {imm{11-5}, rs2, rs1, funct3, imm{4-0}};
}

// Offsets are even, so bit 0 is left out. The encoder scatters the other bits, and the decoder
// gathers them, with no C++ from us.
class BType<bits<3> funct3, string name>
    : Encoded<FormatB, 0b1100011, (outs), (ins GPR:$rs1, GPR:$rs2, offset13:$imm),
              name#"\t$rs1, $rs2, $imm"> {
  bits<5> rs1;
  bits<5> rs2;
  bits<13> imm;
  let Inst{31-7} = {imm{12}, imm{10-5}, rs2, rs1, funct3, imm{4-1}, imm{11}};
}

class UType<bits<7> opcode, string name>
    : Encoded<FormatU, opcode, (outs GPR:$rd), (ins uimm20:$imm), name#"\t$rd, $imm"> {
  bits<5> rd;
  bits<20> imm;
  let Inst{31-7} = {imm, rd};
}

class JType<string name>
    : Encoded<FormatJ, 0b1101111, (outs GPR:$rd), (ins offset21:$imm), name#"\t$rd, $imm"> {
  bits<5> rd;
  bits<21> imm;
  let Inst{31-7} = {imm{20}, imm{10-1}, imm{11}, imm{19-12}, rd};
}

// An instruction that only the compiler sees. It is replaced before it is printed or encoded.
class Pseudo<dag ins> : MiniRVInst<(outs), ins> {
  let isPseudo = true;
  let isCodeGenOnly = true;
}
