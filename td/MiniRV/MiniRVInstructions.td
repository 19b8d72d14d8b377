// MiniRV's instructions. What they compute is in MiniRVPatterns.td.

//===--- Arithmetic ---------------------------------------------------------------------------===//

class ImmOp<bits<3> funct3, string name>
    : IType<0b0010011, funct3, (outs GPR:$rd), (ins GPR:$rs1, simm12:$imm),
            name#"\t$rd, $rs1, $imm">;

// A shift has a 5-bit amount, and the rest of the immediate is part of its opcode.
class ShiftOp<bits<7> funct7, bits<3> funct3, string name>
    : IType<0b0010011, funct3, (outs GPR:$rd), (ins GPR:$rs1, uimm5:$amount),
            name#"\t$rd, $rs1, $amount"> {
  bits<5> amount;
  let imm = {funct7, amount};
}

// The register allocator may compute these again rather than spill their results.
let isReMaterializable = true, isAsCheapAsAMove = true in {
  def LUI : UType<0b0110111, "lui">;
  def ADDI : ImmOp<0b000, "addi">;
}
def AUIPC : UType<0b0010111, "auipc">;
def SLTI : ImmOp<0b010, "slti">;
def SLTIU : ImmOp<0b011, "sltiu">;
def XORI : ImmOp<0b100, "xori">;
def ORI : ImmOp<0b110, "ori">;
def ANDI : ImmOp<0b111, "andi">;

def ADD : RType<0b0000000, 0b000, "add">;
def SUB : RType<0b0100000, 0b000, "sub">;
def SLT : RType<0b0000000, 0b010, "slt">;
def SLTU : RType<0b0000000, 0b011, "sltu">;
def XOR : RType<0b0000000, 0b100, "xor">;
def OR : RType<0b0000000, 0b110, "or">;
def AND : RType<0b0000000, 0b111, "and">;

let Itinerary = IIShift in {
  def SLLI : ShiftOp<0b0000000, 0b001, "slli">;
  def SRLI : ShiftOp<0b0000000, 0b101, "srli">;
  def SRAI : ShiftOp<0b0100000, 0b101, "srai">;
  def SLL : RType<0b0000000, 0b001, "sll">;
  def SRL : RType<0b0000000, 0b101, "srl">;
  def SRA : RType<0b0100000, 0b101, "sra">;
}

let Predicates = [HasZmmul], Itinerary = IIMul in {
  def MUL : RType<0b0000001, 0b000, "mul">;
  def MULH : RType<0b0000001, 0b001, "mulh">;
  def MULHSU : RType<0b0000001, 0b010, "mulhsu">;
  def MULHU : RType<0b0000001, 0b011, "mulhu">;
}

let Predicates = [HasM], Itinerary = IIDiv, IsSolo = true in {
  def DIV : RType<0b0000001, 0b100, "div">;
  def DIVU : RType<0b0000001, 0b101, "divu">;
  def REM : RType<0b0000001, 0b110, "rem">;
  def REMU : RType<0b0000001, 0b111, "remu">;
}

let Predicates = [HasZba], Itinerary = IIShift in
foreach n = 1...3 in
  def SH#n#ADD : RType<0b0010000, !mul(n, 2), "sh"#n#"add">;

//===--- Memory -------------------------------------------------------------------------------===//

class Load<bits<3> funct3, string name>
    : IType<0b0000011, funct3, (outs GPR:$rd), (ins GPR:$rs1, simm12:$imm),
            name#"\t$rd, ${imm}(${rs1})">;

let mayLoad = true, Itinerary = IILoad in {
  def LB : Load<0b000, "lb">;
  def LH : Load<0b001, "lh">;
  def LW : Load<0b010, "lw">;
  def LBU : Load<0b100, "lbu">;
  def LHU : Load<0b101, "lhu">;
}

let mayStore = true, Itinerary = IIStore in {
  def SB : SType<0b000, "sb">;
  def SH : SType<0b001, "sh">;
  def SW : SType<0b010, "sw">;
}

//===--- Control ------------------------------------------------------------------------------===//

let Itinerary = IIControl, IsSolo = true in {
  let isBranch = true, isTerminator = true in {
    def BEQ : BType<0b000, "beq">;
    def BNE : BType<0b001, "bne">;
    def BLT : BType<0b100, "blt">;
    def BGE : BType<0b101, "bge">;
    def BLTU : BType<0b110, "bltu">;
    def BGEU : BType<0b111, "bgeu">;
  }

  def JAL : JType<"jal">;
  def JALR : IType<0b1100111, 0b000, (outs GPR:$rd), (ins GPR:$rs1, simm12:$imm),
                   "jalr\t$rd, ${imm}(${rs1})">;

  let hasSideEffects = true, rd = 0, rs1 = 0 in {
    def ECALL : IType<0b1110011, 0b000, (outs), (ins), "ecall"> { let imm = 0; }
    def EBREAK : IType<0b1110011, 0b000, (outs), (ins), "ebreak"> { let imm = 1; }
  }

  // JAL and JALR jump, call or return, depending on their registers, and the compiler must know
  // which. So it uses these, and -gen-pseudo-lowering writes the code that expands them.
  let isTerminator = true, isBarrier = true in {
    let isBranch = true in
    def Jump : Pseudo<(ins offset21:$target)>, PseudoInstExpansion<(JAL X0, offset21:$target)>;
    let isReturn = true in
    def Return : Pseudo<(ins)>, PseudoInstExpansion<(JALR X0, X1, 0)>;
  }
  let isCall = true, Defs = [X1], Uses = [X2] in {
    def Call : Pseudo<(ins i32imm:$target)>, PseudoInstExpansion<(JAL X1, offset21:$target)>;
    def CallIndirect : Pseudo<(ins GPR:$target)>, PseudoInstExpansion<(JALR X1, GPR:$target, 0)>;
  }
}

// These enclose a call and the stores of its arguments, until the frame is laid out.
let Defs = [X2], Uses = [X2] in {
  def CallStart : Pseudo<(ins i32imm:$size, i32imm:$unused)>;
  def CallEnd : Pseudo<(ins i32imm:$size, i32imm:$unused)>;
}

//===--- Other spellings ----------------------------------------------------------------------===//

// Where several fit, the printer takes the one with the highest priority, the last argument.
def : InstAlias<"nop", (ADDI X0, X0, 0), 3>;
def : InstAlias<"li\t$rd, $imm", (ADDI GPR:$rd, X0, simm12:$imm), 2>;
def : InstAlias<"mv\t$rd, $rs", (ADDI GPR:$rd, GPR:$rs, 0)>;
def : InstAlias<"not\t$rd, $rs", (XORI GPR:$rd, GPR:$rs, -1)>;
def : InstAlias<"neg\t$rd, $rs", (SUB GPR:$rd, X0, GPR:$rs)>;
def : InstAlias<"j\t$target", (JAL X0, offset21:$target)>;
def : InstAlias<"jal\t$target", (JAL X1, offset21:$target)>;
def : InstAlias<"ret", (JALR X0, X1, 0)>;
