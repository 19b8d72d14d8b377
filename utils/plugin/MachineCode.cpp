// Single instructions: their tables, and how they are printed, encoded and decoded. Nearly all of
// it is generated; the classes here supply the functions that the generated code calls.
#include "MiniRVMC.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDecoder.h"
#include "llvm/MC/MCDecoderOps.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"

#define DEBUG_TYPE "minirv"

#define GET_REGINFO_MC_DESC
#include "MiniRVGenRegisterInfo.inc"
#define GET_INSTRINFO_MC_DESC
#include "MiniRVGenInstrInfo.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "MiniRVGenSubtargetInfo.inc"

using namespace llvm;
using namespace llvm::MCD;
using DecodeStatus = MCDisassembler::DecodeStatus;

namespace {

// Printing.

struct Syntax : MCAsmInfoELF {
  Syntax(const Triple &, const MCTargetOptions &) {}
  void printSpecifierExpr(raw_ostream &OS, const MCSpecifierExpr &Expr) const override {
    OS << (Expr.getSpecifier() == MiniRV::Hi ? "%hi(" : "%lo(");
    printExpr(OS, *Expr.getSubExpr());
    OS << ')';
  }
};

struct MiniRVInstPrinter : MCInstPrinter {
  using MCInstPrinter::MCInstPrinter;

  void printInst(const MCInst *MI, uint64_t Address, StringRef Annotation, const MCSubtargetInfo &,
                 raw_ostream &OS) override {
    if (!PrintAliases || !printAliasInstr(MI, Address, OS))
      printInstruction(MI, Address, OS);
    printAnnotation(OS, Annotation);
  }

  // This is -M no-aliases, of llvm-mc and llvm-objdump.
  bool applyTargetSpecificCLOption(StringRef Option) override {
    if (Option != "no-aliases")
      return false;
    PrintAliases = false;
    return true;
  }

  void printRegName(raw_ostream &OS, MCRegister Reg) override { OS << getRegisterName(Reg); }

  void printOperand(const MCInst *MI, unsigned Index, raw_ostream &OS) {
    const MCOperand &Operand = MI->getOperand(Index);
    if (Operand.isReg())
      printRegName(OS, Operand.getReg());
    else if (Operand.isImm())
      OS << formatImm(Operand.getImm());
    else
      MAI.printExpr(OS, *Operand.getExpr());
  }

  // Generated.
  std::pair<const char *, uint64_t> getMnemonic(const MCInst &MI) const override;
  void printInstruction(const MCInst *MI, uint64_t Address, raw_ostream &O);
  bool printAliasInstr(const MCInst *MI, uint64_t Address, raw_ostream &OS);
  void printCustomAliasOperand(const MCInst *MI, uint64_t Address, unsigned OpIdx,
                               unsigned PrintMethodIdx, raw_ostream &OS);
  static const char *getRegisterName(MCRegister Reg);
};

// Encoding.

struct MiniRVMCCodeEmitter : MCCodeEmitter {
  const MCInstrInfo &Instructions;
  const MCRegisterInfo &Registers;
  MiniRVMCCodeEmitter(const MCInstrInfo &MII, MCContext &Context)
      : Instructions(MII), Registers(*Context.getRegisterInfo()) {}

  void encodeInstruction(const MCInst &MI, SmallVectorImpl<char> &Bytes,
                         SmallVectorImpl<MCFixup> &Fixups,
                         const MCSubtargetInfo &STI) const override {
    support::endian::write<uint32_t>(Bytes, getBinaryCodeForInstr(MI, Fixups, STI),
                                     endianness::little);
  }

  // The value of one field. That of a symbol is zero, until its fixup is applied.
  uint64_t getMachineOpValue(const MCInst &MI, const MCOperand &Operand,
                             SmallVectorImpl<MCFixup> &Fixups, const MCSubtargetInfo &) const {
    if (Operand.isReg())
      return Registers.getEncodingValue(Operand.getReg());
    if (Operand.isImm())
      return Operand.getImm();
    MiniRV::Format Format = MiniRV::formatOf(Instructions.get(MI.getOpcode()));
    bool IsRelative = Format == MiniRV::FormatB || Format == MiniRV::FormatJ;
    Fixups.push_back(MCFixup::create(0, Operand.getExpr(), MiniRV::fixupFor(Format), IsRelative));
    return 0;
  }

  uint64_t getBinaryCodeForInstr(const MCInst &MI, SmallVectorImpl<MCFixup> &Fixups,
                                 const MCSubtargetInfo &STI) const; // Generated.
};

// Decoding.

DecodeStatus DecodeGPRRegisterClass(MCInst &MI, uint64_t Field, uint64_t, const MCDisassembler *) {
  // Registers are numbered in the order of their names, with digits read as numbers.
  MI.addOperand(MCOperand::createReg(MiniRV::X0 + Field));
  return MCDisassembler::Success;
}

template <unsigned Width>
DecodeStatus decodeSigned(MCInst &MI, uint64_t Field, uint64_t, const MCDisassembler *) {
  MI.addOperand(MCOperand::createImm(SignExtend64<Width>(Field)));
  return MCDisassembler::Success;
}

} // namespace

#define PRINT_ALIAS_INSTR
#include "MiniRVGenAsmWriter.inc"
#include "MiniRVGenDisassembler.inc"
#include "MiniRVGenEmitter.inc"

namespace {

struct Disassembler : MCDisassembler {
  using MCDisassembler::MCDisassembler;
  DecodeStatus getInstruction(MCInst &MI, uint64_t &Size, ArrayRef<uint8_t> Bytes, uint64_t Address,
                              raw_ostream &) const override {
    Size = std::min<uint64_t>(Bytes.size(), MiniRV::InstructionSize);
    if (Size < MiniRV::InstructionSize)
      return Fail;
    uint32_t Word = support::endian::read32le(Bytes.data());
    return decodeInstruction(DecoderTable32, MI, Word, Address, this, STI);
  }
};

} // namespace

void MiniRV::registerMachineCode(Target &T) {
  RegisterMCAsmInfo<Syntax>{T};
  TargetRegistry::RegisterMCInstrInfo(T, [] {
    auto *Info = new MCInstrInfo;
    InitMiniRVMCInstrInfo(Info);
    return Info;
  });
  TargetRegistry::RegisterMCRegInfo(T, [](const Triple &) {
    auto *Info = new MCRegisterInfo;
    InitMiniRVMCRegisterInfo(Info, /*RA=*/X1);
    return Info;
  });
  TargetRegistry::RegisterMCSubtargetInfo(T, [](const Triple &TT, StringRef CPU, StringRef FS) {
    return createMiniRVMCSubtargetInfoImpl(TT, CPU, CPU, FS);
  });
  TargetRegistry::RegisterMCInstPrinter(T,
                                        [](const Triple &, unsigned, const MCAsmInfo &MAI,
                                           const MCInstrInfo &MII,
                                           const MCRegisterInfo &MRI) -> MCInstPrinter * {
                                          return new MiniRVInstPrinter(MAI, MII, MRI);
                                        });
  TargetRegistry::RegisterMCCodeEmitter(
      T, [](const MCInstrInfo &MII, MCContext &Context) -> MCCodeEmitter * {
        return new MiniRVMCCodeEmitter(MII, Context);
      });
  TargetRegistry::RegisterMCDisassembler(
      T, [](const Target &, const MCSubtargetInfo &STI, MCContext &Context) -> MCDisassembler * {
        return new Disassembler(STI, Context);
      });
}
