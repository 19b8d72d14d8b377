// The assembler. It splits a line into operands, and the generated matcher finds the instruction
// that they fit.
#include "MiniRVMC.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCParser/MCParsedAsmOperand.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/Casting.h"

#include <variant>

using namespace llvm;

#define GET_REGISTER_MATCHER
#define GET_SUBTARGET_FEATURE_NAME
#include "MiniRVGenAsmMatcher.inc"

namespace {

class MiniRVOperand : public MCParsedAsmOperand {
public:
  // A mnemonic or parenthesis, a register, a number, or an expression with a symbol in it.
  using Content = std::variant<StringRef, MCRegister, int64_t, const MCExpr *>;
  MiniRVOperand(Content Value, SMLoc Loc) : Value(Value), Loc(Loc) {}

  bool isToken() const override { return std::holds_alternative<StringRef>(Value); }
  bool isReg() const override { return std::holds_alternative<MCRegister>(Value); }
  bool isImm() const override { return !isToken() && !isReg(); }
  bool isMem() const override { return false; }
  StringRef getToken() const { return std::get<StringRef>(Value); }
  MCRegister getReg() const override { return std::get<MCRegister>(Value); }
  SMLoc getStartLoc() const override { return Loc; }
  SMLoc getEndLoc() const override { return Loc; }
  void print(raw_ostream &OS, const MCAsmInfo &) const override { OS << "operand"; }

  // One test for each AsmOperandClass of the description.
  bool isSImm12() const { return isNumber(isInt<12>) || isSymbol(MiniRV::Lo); }
  bool isUImm5() const { return isNumber(isUInt<5>); }
  bool isUImm20() const { return isNumber(isUInt<20>) || isSymbol(MiniRV::Hi); }
  bool isOffset13() const { return isNumber(isShiftedInt<12, 1>) || isSymbol(MiniRV::Whole); }
  bool isOffset21() const { return isNumber(isShiftedInt<20, 1>) || isSymbol(MiniRV::Whole); }

  void addRegOperands(MCInst &MI, unsigned) const { MI.addOperand(MCOperand::createReg(getReg())); }
  void addImmOperands(MCInst &MI, unsigned) const {
    const auto *Number = std::get_if<int64_t>(&Value);
    MI.addOperand(Number ? MCOperand::createImm(*Number)
                         : MCOperand::createExpr(std::get<const MCExpr *>(Value)));
  }

private:
  template <typename Test> bool isNumber(Test Fits) const {
    const auto *Number = std::get_if<int64_t>(&Value);
    return Number && Fits(*Number);
  }

  bool isSymbol(MiniRV::SymbolPart Part) const {
    const auto *Expr = std::get_if<const MCExpr *>(&Value);
    if (!Expr)
      return false;
    const auto *Specified = dyn_cast<MCSpecifierExpr>(*Expr);
    return Specified ? Specified->getSpecifier() == Part : Part == MiniRV::Whole;
  }

  Content Value;
  SMLoc Loc;
};

// As everywhere in LLVM's parsers, true means failure.
class MiniRVAsmParser : public MCTargetAsmParser {
public:
  enum MiniRVMatchResultTy {
    Match_BeforeOperandErrors = FIRST_TARGET_MATCH_RESULT_TY,
#define GET_OPERAND_DIAGNOSTIC_TYPES
#include "MiniRVGenAsmMatcher.inc"
  };

  MiniRVAsmParser(const MCSubtargetInfo &STI, MCAsmParser &, const MCInstrInfo &MII,
                  const MCTargetOptions &Options)
      : MCTargetAsmParser(Options, STI, MII) {
    setAvailableFeatures(ComputeAvailableFeatures(STI.getFeatureBits()));
  }

private:
#define GET_ASSEMBLER_HEADER
#include "MiniRVGenAsmMatcher.inc"

  ParseStatus tryParseRegister(MCRegister &Reg, SMLoc &Start, SMLoc &End) override {
    Reg = MatchRegisterName(getTok().getString());
    if (!Reg)
      Reg = MatchRegisterAltName(getTok().getString());
    if (!Reg)
      return ParseStatus::NoMatch;
    Start = getTok().getLoc();
    End = getTok().getEndLoc();
    Lex();
    return ParseStatus::Success;
  }

  bool parseRegister(MCRegister &Reg, SMLoc &Start, SMLoc &End) override {
    return !tryParseRegister(Reg, Start, End).isSuccess() && TokError("expected a register");
  }

  // An expression, %hi(expression) or %lo(expression).
  bool parseImmediate(MiniRVOperand::Content &Value) {
    const MCExpr *Expr = nullptr;
    if (parseOptionalToken(AsmToken::Percent)) {
      StringRef Part = getTok().getString();
      if (Part != "hi" && Part != "lo")
        return TokError("expected %hi or %lo");
      Lex();
      if (parseToken(AsmToken::LParen, "expected '('") || getParser().parseExpression(Expr) ||
          getParser().parseRParen())
        return true;
      Value = MCSpecifierExpr::create(Expr, Part == "hi" ? MiniRV::Hi : MiniRV::Lo, getContext(),
                                      Expr->getLoc());
      return false;
    }
    if (getParser().parseExpression(Expr))
      return true;
    Value = Expr;
    if (const auto *Constant = dyn_cast<MCConstantExpr>(Expr))
      Value = Constant->getValue();
    return false;
  }

  // A register, an immediate, or immediate(register).
  bool parseOperand(OperandVector &Operands) {
    SMLoc Start = getTok().getLoc(), End;
    auto Add = [&](MiniRVOperand::Content Value) {
      Operands.push_back(std::make_unique<MiniRVOperand>(Value, Start));
    };
    MCRegister Reg;
    if (tryParseRegister(Reg, Start, End).isSuccess()) {
      Add(Reg);
      return false;
    }
    MiniRVOperand::Content Immediate;
    if (parseImmediate(Immediate))
      return true;
    Add(Immediate);
    if (!parseOptionalToken(AsmToken::LParen))
      return false;
    if (parseRegister(Reg, Start, End))
      return true;
    Add(StringRef("("));
    Add(Reg);
    Add(StringRef(")"));
    return getParser().parseRParen();
  }

  bool parseInstruction(ParseInstructionInfo &, StringRef Mnemonic, SMLoc Loc,
                        OperandVector &Operands) override {
    Operands.push_back(std::make_unique<MiniRVOperand>(Mnemonic, Loc));
    return parseMany([&] { return parseOperand(Operands); });
  }

  bool matchAndEmitInstruction(SMLoc Loc, unsigned &, OperandVector &Operands, MCStreamer &Out,
                               uint64_t &Culprit, bool IsInline) override;
};

} // namespace

#define DEBUG_TYPE "minirv"
#define GET_MATCHER_IMPLEMENTATION
#include "MiniRVGenAsmMatcher.inc"

bool MiniRVAsmParser::matchAndEmitInstruction(SMLoc Loc, unsigned &, OperandVector &Operands,
                                              MCStreamer &Out, uint64_t &Culprit, bool IsInline) {
  MCInst Inst;
  FeatureBitset Missing;
  unsigned Result = MatchInstructionImpl(Operands, Inst, Culprit, Missing, IsInline);
  if (Result == Match_Success) {
    Inst.setLoc(Loc);
    Out.emitInstruction(Inst, getSTI());
    return false;
  }
  if (Result == Match_MnemonicFail)
    return Error(Loc, "unknown instruction");
  if (Result == Match_MissingFeature) {
    std::string Message = "this instruction needs:";
    for (unsigned Feature = 0; Feature < Missing.size(); Feature++)
      if (Missing[Feature])
        Message += std::string(" ") + getSubtargetFeatureName(Feature);
    return Error(Loc, Message);
  }
  if (Culprit >= Operands.size())
    return Error(Loc, "too few operands");
  const char *Expected = getMatchKindDiag(MiniRVMatchResultTy(Result));
  return Error(Operands[Culprit]->getStartLoc(), Expected ? Expected : "invalid operand");
}

void MiniRV::registerAssembler(Target &T) {
  RegisterMCAsmParser<MiniRVAsmParser>{T};
}
