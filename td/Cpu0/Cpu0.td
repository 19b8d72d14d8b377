// Cpu0: the smallest complete target, and the one to read first.
//
// It is a 32-bit machine with sixteen registers, in the style of the teaching processor of that
// name. Every instruction is one word, with an 8-bit opcode on top, in one of three formats:
//
//         31      24 23  20 19  16 15  12 11          0
//     A  |  opcode  |  ra  |  rb  |  rc  |      0      |   add   $r2, $r3, $r4
//     L  |  opcode  |  ra  |  rb  |        imm         |   addiu $r2, $r3, 5
//     J  |  opcode  |              offset              |   jmp   8
//
// A description is a set of records. `class` declares a template, `def` makes a record from
// classes, and `let` changes a field that a class gave it. Each generator looks for the records of
// the classes it knows. To see them all, with every field filled in:
//
//     ctblgen -I $(llvm-config-22 --includedir) td/Cpu0/Cpu0.td -print-records
//
// With the includes of LLVM 21 or older, add -DBEFORE_LLVM_22.

include "llvm/Target/Target.td"

//===--- Registers: -gen-register-info --------------------------------------------------------===//

// HWEncoding is what goes into an instruction's register field.
class Cpu0Reg<int number, string name> : Register<name>, DwarfRegNum<[number]> {
  let Namespace = "Cpu0";
  let HWEncoding = number;
}

def ZERO : Cpu0Reg<0, "zero"> { let isConstant = true; }
// `#` pastes text together, so this defines R1 to R12.
foreach n = 1...12 in
  def R#n : Cpu0Reg<n, "r"#n>;
def SP : Cpu0Reg<13, "sp">;
def LR : Cpu0Reg<14, "lr">;
def PC : Cpu0Reg<15, "pc">;

// A register class is what an operand may be. The allocator tries its members in this order.
def GPR : RegisterClass<"Cpu0", [i32], 32, (add (sequence "R%u", 1, 12), LR, SP, ZERO)>;

//===--- The calling convention: -gen-callingconv ---------------------------------------------===//

// Each argument takes the first action that applies to it and still has room.
def CC_Cpu0 : CallingConv<[
  CCIfType<[i1, i8, i16], CCPromoteToType<i32>>,
  CCIfType<[i32], CCAssignToReg<[R4, R5]>>,
  CCAssignToStack</*size=*/4, /*align=*/4>
]>;

def RetCC_Cpu0 : CallingConv<[CCIfType<[i32], CCAssignToReg<[R2, R3]>>]>;

// -gen-register-info turns this into the list CSR_SaveList and the mask CSR_RegMask.
def CSR : CalleeSavedRegs<(add LR, (sequence "R%u", 9, 12))>;

//===--- Formats: -gen-instr-info, -gen-emitter and -gen-disassembler -------------------------===//

class Format<bits<2> value> { bits<2> Value = value; }
def FormatA : Format<1>;
def FormatL : Format<2>;
def FormatJ : Format<3>;

class Cpu0Inst<bits<8> opcode, Format format, dag outs, dag ins, string asm, list<dag> pattern>
    : Instruction {
  let Namespace = "Cpu0";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = asm;
  let Pattern = pattern;
  let Size = 4;

  // Inst is the encoding. The encoder and the decoder are both derived from it.
  bits<32> Inst;
  let Inst{31-24} = opcode;

  // TSFlags is free for the target's own use: C++ reads it as MCInstrDesc::TSFlags.
  let TSFlags{1-0} = format.Value;
}

// A field that has no value, such as ra, is filled from the operand of the same name, $ra.
class FA<bits<8> opcode, dag outs, dag ins, string asm, list<dag> pattern>
    : Cpu0Inst<opcode, FormatA, outs, ins, asm, pattern> {
  bits<4> ra;
  bits<4> rb;
  bits<4> rc;
  let Inst{23-20} = ra;
  let Inst{19-16} = rb;
  let Inst{15-12} = rc;
  let Inst{11-0} = 0;
}

class FL<bits<8> opcode, dag outs, dag ins, string asm, list<dag> pattern>
    : Cpu0Inst<opcode, FormatL, outs, ins, asm, pattern> {
  bits<4> ra;
  bits<4> rb;
  bits<16> imm;
  let Inst{23-20} = ra;
  let Inst{19-16} = rb;
  let Inst{15-0} = imm;
}

class FJ<bits<8> opcode, dag outs, dag ins, string asm, list<dag> pattern>
    : Cpu0Inst<opcode, FormatJ, outs, ins, asm, pattern> {
  bits<24> offset;
  let Inst{23-0} = offset;
}

//===--- Operands: -gen-asm-matcher and -gen-asm-writer ---------------------------------------===//

// For a class named X, the assembler calls isX() on a parsed operand to see whether it fits.
class ImmediateClass<string name> : AsmOperandClass {
  let Name = name;
  let RenderMethod = "addImmOperands";
}

// Operand says how a value is parsed, printed and decoded. ImmLeaf says which constants the
// instruction selector may put there. One record can be both.
def simm16 : Operand<i32>, ImmLeaf<i32, [{ return isInt<16>(Imm); }]> {
  let ParserMatchClass = ImmediateClass<"SImm16">;
  let DecoderMethod = "decodeSigned<16>";
}

def uimm16 : Operand<i32>, ImmLeaf<i32, [{ return isUInt<16>(Imm); }]> {
  let ParserMatchClass = ImmediateClass<"UImm16">;
  let PrintMethod = "printHexOperand";
}

class Offset<int width, ValueType type> : Operand<type> {
  let OperandType = "OPERAND_PCREL";
  let EncoderMethod = "encodeOffset<"#width#">";
  let DecoderMethod = "decodeSigned<"#width#">";
}
def branch16 : Offset<16, OtherVT>;
def branch24 : Offset<24, OtherVT>;
def call24 : Offset<24, i32>;

//===--- Instructions and their patterns: -gen-dag-isel ---------------------------------------===//

// The last argument of each instruction is the piece of LLVM's selection DAG that it computes.
// Flags such as mayLoad and hasSideEffects are inferred from it.
class RegOp<bits<8> opcode, string name, SDNode node>
    : FA<opcode, (outs GPR:$ra), (ins GPR:$rb, GPR:$rc), name#"\t$ra, $rb, $rc",
         [(set GPR:$ra, (node GPR:$rb, GPR:$rc))]>;

class ImmOp<bits<8> opcode, string name, SDNode node, Operand kind>
    : FL<opcode, (outs GPR:$ra), (ins GPR:$rb, kind:$imm), name#"\t$ra, $rb, $imm",
         [(set GPR:$ra, (node GPR:$rb, kind:$imm))]>;

def LD : FL<0x01, (outs GPR:$ra), (ins GPR:$rb, simm16:$imm), "ld\t$ra, ${imm}(${rb})",
            [(set GPR:$ra, (load (add GPR:$rb, simm16:$imm)))]>;
def ST : FL<0x02, (outs), (ins GPR:$ra, GPR:$rb, simm16:$imm), "st\t$ra, ${imm}(${rb})",
            [(store GPR:$ra, (add GPR:$rb, simm16:$imm))]>;

def ADDiu : ImmOp<0x09, "addiu", add, simm16>;
def ANDi : ImmOp<0x0c, "andi", and, uimm16>;
def ORi : ImmOp<0x0d, "ori", or, uimm16>;

// A field with no operand needs a value.
let rb = 0 in
def LUi : FL<0x0f, (outs GPR:$ra), (ins uimm16:$imm), "lui\t$ra, $imm",
             [(set GPR:$ra, (shl uimm16:$imm, (i32 16)))]>;

def ADD : RegOp<0x13, "add", add>;
def SUB : RegOp<0x14, "sub", sub>;
def AND : RegOp<0x18, "and", and>;
def OR : RegOp<0x19, "or", or>;
def XOR : RegOp<0x1a, "xor", xor>;

// A feature is a switch that -mattr and -mcpu set: -gen-subtarget. A Predicate ties instructions
// to it, with a C++ test for the selector and a list of features for the assembler.
def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Has a multiplier">;
def HasMul : Predicate<"Subtarget->hasMul()">, AssemblerPredicate<(all_of FeatureMul), "mul">;

let Predicates = [HasMul] in
def MUL : RegOp<0x17, "mul", mul>;

class Branch<bits<8> opcode, string name, PatFrag condition>
    : FL<opcode, (outs), (ins GPR:$ra, GPR:$rb, branch16:$imm), name#"\t$ra, $rb, $imm",
         [(brcond (i32 (condition GPR:$ra, GPR:$rb)), bb:$imm)]>;

let isBranch = true, isTerminator = true in {
  def BEQ : Branch<0x37, "beq", seteq>;
  def BNE : Branch<0x38, "bne", setne>;
  let isBarrier = true in
  def JMP : FJ<0x36, (outs), (ins branch24:$offset), "jmp\t$offset", [(br bb:$offset)]>;
}

// LLVM has no node for a call or a return. Each target's lowering code makes its own.
def Cpu0Call : SDNode<"Cpu0ISD::CALL", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>,
                      [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def Cpu0Ret : SDNode<"Cpu0ISD::RET", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

// Defs and Uses list the registers that an instruction touches without naming them.
let isCall = true, Defs = [LR] in
def JSUB : FJ<0x3b, (outs), (ins call24:$offset), "jsub\t$offset",
              [(Cpu0Call tglobaladdr:$offset)]>;
let isReturn = true, isTerminator = true, isBarrier = true, Uses = [LR], offset = 0 in
def RET : FJ<0x3c, (outs), (ins), "ret", [(Cpu0Ret)]>;

// A Pat covers what no single instruction's pattern does: on the left what to match, on the right
// the instructions to make.
def : Pat<(i32 (load GPR:$address)), (LD GPR:$address, 0)>;
def : Pat<(store GPR:$value, GPR:$address), (ST GPR:$value, GPR:$address, 0)>;
def : Pat<(simm16:$value), (ADDiu ZERO, simm16:$value)>;

// An SDNodeXForm computes a new operand from a matched one. Cpu0's ori extends its immediate with
// zeros, so any constant is just its two halves. Compare MiniRV, where it is not so simple.
def HI16 : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() >> 16, SDLoc(N), MVT::i32);
}]>;
def LO16 : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() & 0xffff, SDLoc(N), MVT::i32);
}]>;
def : Pat<(i32 imm:$value), (ORi (LUi (HI16 imm:$value)), (LO16 imm:$value))>;

// An alias is another spelling, which the assembler accepts and the printer prefers.
def : InstAlias<"move\t$ra, $rb", (ADD GPR:$ra, GPR:$rb, ZERO)>;
def : InstAlias<"nop", (ADDiu ZERO, ZERO, 0)>;

//===--- The target ---------------------------------------------------------------------------===//

def : Processor<"cpu032I", NoItineraries, []>;
def : Processor<"cpu032II", NoItineraries, [FeatureMul]>;

// LLVM 22 must be told which registers hold the pointers of its own pseudo-instructions. Older
// releases lack the multiclass, and TableGen has no way to ask whether one exists.
#ifndef BEFORE_LLVM_22
#ifndef LLVM_19
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif
#endif

def Cpu0InstrInfo : InstrInfo;
def Cpu0Syntax : AsmParserVariant { let RegisterPrefix = "$"; }

// The one Target record. Its name begins the names of the generated classes and tables.
def Cpu0 : Target {
  let InstructionSet = Cpu0InstrInfo;
  let AssemblyParserVariants = [Cpu0Syntax];
}
