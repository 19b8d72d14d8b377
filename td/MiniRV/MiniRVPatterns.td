// How LLVM's selection DAG becomes MiniRV instructions: the input of -gen-dag-isel.
//
// The order here does not matter much. The selector tries the pattern that covers most of the DAG
// first, and among those the one that makes the fewest instructions. `-explain-pattern` shows the
// ranking for a node.

//===--- Constants ----------------------------------------------------------------------------===//

// A PatLeaf is a leaf of the DAG with a C++ test. N is the node.
def immSExt12 : PatLeaf<(i32 imm), [{ return isInt<12>(N->getSExtValue()); }]>;
def immLow12Zero : PatLeaf<(i32 imm), [{ return (N->getZExtValue() & 0xfff) == 0; }]>;

// An SDNodeXForm computes an operand from a matched node.
//
// It is tempting to build a constant as (ORI (LUI value >> 12), value & 0xfff), as MIPS does with
// its halves. But RISC-V extends the sign of every 12-bit immediate, that of ori too. When bit 11
// is set, ori would set all the upper bits, and addi would subtract 0x1000. So use addi, and add
// 0x800 before taking the upper part: that carries into it exactly when the lower is negative.
//
//     0x12345fff = (0x12346 << 12) + -1
def HI20 : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(((N->getZExtValue() + 0x800) >> 12) & 0xfffff, SDLoc(N),
                                   MVT::i32);
}]>;
def LO12 : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(SignExtend64<12>(N->getZExtValue()), SDLoc(N), MVT::i32);
}]>;

def : Pat<(i32 0), (COPY (i32 X0))>; // NOLINT(gisel-skip)
def : Pat<(immSExt12:$value), (ADDI X0, imm:$value)>; // NOLINT(gisel-skip)
def : Pat<(immLow12Zero:$value), (LUI (HI20 imm:$value))>;
def : Pat<(i32 imm:$value), (ADDI (LUI (HI20 imm:$value)), (LO12 imm:$value))>;

//===--- Addresses ----------------------------------------------------------------------------===//

// An address is split in the same way, by the linker. symbolPart is in the plugin's selector.
multiclass SymbolAddress<SDNode node> {
  def _hi : SDNodeXForm<node, [{ return symbolPart(N, MiniRV::Hi); }]>;
  def _lo : SDNodeXForm<node, [{ return symbolPart(N, MiniRV::Lo); }]>;
  def : Pat<(i32 node:$symbol), (ADDI (LUI (!cast<SDNodeXForm>(NAME#"_hi") $symbol)),
                                      (!cast<SDNodeXForm>(NAME#"_lo") $symbol))>;
}
defm Global : SymbolAddress<globaladdr>;
defm Pooled : SymbolAddress<constpool>;

// A frame index becomes the stack pointer and an offset once the frame is laid out.
def Slot : SDNodeXForm<frameindex, [{
  return CurDAG->getTargetFrameIndex(N->getIndex(), MVT::i32);
}]>;
def : Pat<(i32 frameindex:$slot), (ADDI (i32 (Slot $slot)), 0)>; // NOLINT(gisel-skip)

// A ComplexPattern leaves the matching to a C++ function, which here yields two operands.
def Address : ComplexPattern<i32, 2, "selectAddress">;

class LoadPat<PatFrag node, Instruction inst>
    : Pat<(i32 (node (Address GPR:$base, simm12:$offset))), (inst GPR:$base, simm12:$offset)>;
def : LoadPat<sextloadi8, LB>;
def : LoadPat<zextloadi8, LBU>;
def : LoadPat<extloadi8, LBU>;
def : LoadPat<sextloadi16, LH>;
def : LoadPat<zextloadi16, LHU>;
def : LoadPat<extloadi16, LHU>;
def : LoadPat<load, LW>;

class StorePat<PatFrag node, Instruction inst>
    : Pat<(node GPR:$value, (Address GPR:$base, simm12:$offset)),
          (inst GPR:$value, GPR:$base, simm12:$offset)>;
def : StorePat<truncstorei8, SB>;
def : StorePat<truncstorei16, SH>;
def : StorePat<store, SW>;

//===--- Arithmetic ---------------------------------------------------------------------------===//

class RegPat<SDPatternOperator node, Instruction inst>
    : Pat<(i32 (node GPR:$a, GPR:$b)), (inst GPR:$a, GPR:$b)>;

// A multiclass makes several records at once.
multiclass RegAndImmPats<SDPatternOperator node, Instruction reg, Instruction imm, Operand kind> {
  def : RegPat<node, reg>;
  def : Pat<(i32 (node GPR:$a, kind:$b)), (imm GPR:$a, kind:$b)>;
}

defm : RegAndImmPats<add, ADD, ADDI, simm12>;
defm : RegAndImmPats<and, AND, ANDI, simm12>;
defm : RegAndImmPats<or, OR, ORI, simm12>;
defm : RegAndImmPats<xor, XOR, XORI, simm12>;
defm : RegAndImmPats<shl, SLL, SLLI, uimm5>;
defm : RegAndImmPats<srl, SRL, SRLI, uimm5>;
defm : RegAndImmPats<sra, SRA, SRAI, uimm5>;
def : RegPat<sub, SUB>;

// A Pat does not inherit the predicates of the instructions that it makes. `-lint` finds one that
// has been left without them.
let Predicates = [HasZmmul] in {
  def : RegPat<mul, MUL>;
  def : RegPat<mulhs, MULH>;
  def : RegPat<mulhu, MULHU>;
}

let Predicates = [HasM] in {
  def : RegPat<sdiv, DIV>;
  def : RegPat<udiv, DIVU>;
  def : RegPat<srem, REM>;
  def : RegPat<urem, REMU>;
}

// add commutes, so the generator also matches these with the shift on the right.
let Predicates = [HasZba] in
foreach n = 1...3 in
  def : Pat<(add (shl GPR:$a, (i32 n)), GPR:$b), (!cast<Instruction>("SH"#n#"ADD") GPR:$a, GPR:$b)>;

//===--- Comparisons and branches -------------------------------------------------------------===//

// The machine has only "less than". The other orders swap its operands or invert its result.
multiclass OrderPats<PatFrag lt, PatFrag gt, PatFrag ge, PatFrag le, Instruction less,
                     Instruction lessImm, Instruction branchLess, Instruction branchNotLess> {
  defm : RegAndImmPats<lt, less, lessImm, simm12>;
  def : Pat<(i32 (gt GPR:$a, GPR:$b)), (less GPR:$b, GPR:$a)>;
  def : Pat<(i32 (ge GPR:$a, GPR:$b)), (XORI (less GPR:$a, GPR:$b), 1)>;
  def : Pat<(i32 (le GPR:$a, GPR:$b)), (XORI (less GPR:$b, GPR:$a), 1)>;

  def : Pat<(brcond (i32 (lt GPR:$a, GPR:$b)), bb:$to), (branchLess GPR:$a, GPR:$b, bb:$to)>;
  def : Pat<(brcond (i32 (gt GPR:$a, GPR:$b)), bb:$to), (branchLess GPR:$b, GPR:$a, bb:$to)>;
  def : Pat<(brcond (i32 (ge GPR:$a, GPR:$b)), bb:$to), (branchNotLess GPR:$a, GPR:$b, bb:$to)>;
  def : Pat<(brcond (i32 (le GPR:$a, GPR:$b)), bb:$to), (branchNotLess GPR:$b, GPR:$a, bb:$to)>;
}
defm : OrderPats<setlt, setgt, setge, setle, SLT, SLTI, BLT, BGE>;
defm : OrderPats<setult, setugt, setuge, setule, SLTU, SLTIU, BLTU, BGEU>;

def : Pat<(i32 (seteq GPR:$a, GPR:$b)), (SLTIU (XOR GPR:$a, GPR:$b), 1)>;
def : Pat<(i32 (setne GPR:$a, GPR:$b)), (SLTU X0, (XOR GPR:$a, GPR:$b))>;
def : Pat<(brcond (i32 (seteq GPR:$a, GPR:$b)), bb:$to), (BEQ GPR:$a, GPR:$b, bb:$to)>;
def : Pat<(brcond (i32 (setne GPR:$a, GPR:$b)), bb:$to), (BNE GPR:$a, GPR:$b, bb:$to)>;
def : Pat<(brcond GPR:$condition, bb:$to), (BNE GPR:$condition, X0, bb:$to)>;
def : Pat<(br bb:$to), (Jump bb:$to)>;

// A condition is 0 or 1, so its negation and its predecessor are masks for the two values.
def : Pat<(select GPR:$condition, GPR:$a, GPR:$b),
          (OR (AND GPR:$a, (SUB X0, GPR:$condition)), (AND GPR:$b, (ADDI GPR:$condition, -1)))>;

def : Pat<(trap), (EBREAK)>;

//===--- Calls --------------------------------------------------------------------------------===//

// The plugin's lowering code makes these nodes. -gen-sd-node-info numbers those in MiniRVISD.
defvar TwoSizes = [SDTCisVT<0, i32>, SDTCisVT<1, i32>];
def call_start : SDNode<"ISD::CALLSEQ_START", SDCallSeqStart<TwoSizes>,
                        [SDNPHasChain, SDNPOutGlue]>;
def call_end : SDNode<"ISD::CALLSEQ_END", SDCallSeqEnd<TwoSizes>,
                      [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue]>;
def call : SDNode<"MiniRVISD::CALL", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>,
                  [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def return : SDNode<"MiniRVISD::RETURN", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

def : Pat<(call_start timm:$size, timm:$unused), (CallStart timm:$size, timm:$unused)>;
def : Pat<(call_end timm:$size, timm:$unused), (CallEnd timm:$size, timm:$unused)>;
def : Pat<(call tglobaladdr:$callee), (Call tglobaladdr:$callee)>; // NOLINT(gisel-skip)
def : Pat<(call texternalsym:$callee), (Call texternalsym:$callee)>;
def : Pat<(call GPR:$callee), (CallIndirect GPR:$callee)>;
def : Pat<(return), (Return)>;
