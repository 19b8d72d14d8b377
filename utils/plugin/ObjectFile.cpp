// ELF objects. A fixup is filled in here when its value is known, and otherwise becomes one of
// RISC-V's relocations, so that any RISC-V linker takes the result.
#include "MiniRVMC.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace llvm::MiniRV;

namespace {

struct Relocations : MCELFObjectTargetWriter {
  Relocations()
      : MCELFObjectTargetWriter(/*Is64Bit_=*/false, ELF::ELFOSABI_NONE, ELF::EM_RISCV,
                                /*HasRelocationAddend_=*/true) {}

  unsigned getRelocType(const MCFixup &Fixup, const MCValue &, bool IsRelative) const override {
    switch (Fixup.getKind()) {
    case fixupFor(FormatI):
      return ELF::R_RISCV_LO12_I;
    case fixupFor(FormatS):
      return ELF::R_RISCV_LO12_S;
    case fixupFor(FormatU):
      return ELF::R_RISCV_HI20;
    case fixupFor(FormatB):
      return ELF::R_RISCV_BRANCH;
    case fixupFor(FormatJ):
      return ELF::R_RISCV_JAL;
    case FK_Data_4:
      return IsRelative ? ELF::R_RISCV_32_PCREL : ELF::R_RISCV_32;
    default:
      reportError(Fixup.getLoc(), "an address takes four bytes");
      return ELF::R_RISCV_NONE;
    }
  }
};

// Moves bits High to Low of a value to position To.
uint32_t place(uint32_t Value, unsigned High, unsigned Low, unsigned To) {
  return (Value >> Low & maskTrailingOnes<uint32_t>(High - Low + 1)) << To;
}

struct Backend : MCAsmBackend {
  Backend() : MCAsmBackend(endianness::little) {}

  std::unique_ptr<MCObjectTargetWriter> createObjectTargetWriter() const override {
    return std::make_unique<Relocations>();
  }

  MCFixupKindInfo getFixupKindInfo(MCFixupKind Kind) const override {
    if (Kind < FirstTargetFixupKind)
      return MCAsmBackend::getFixupKindInfo(Kind);
    return {"immediate", /*TargetOffset=*/0, /*TargetSize=*/32, /*Flags=*/0};
  }

  void applyFixup(const MCFragment &Fragment, const MCFixup &Fixup, const MCValue &Target,
                  uint8_t *Data, uint64_t Value, bool IsResolved) override {
    maybeAddReloc(Fragment, Fixup, Target, Value, IsResolved);
    if (!IsResolved)
      return;
    uint64_t Bits = bitsFor(Fixup, Value);
    for (unsigned Bit = 0; Bit < getFixupKindInfo(Fixup.getKind()).TargetSize; Bit += 8)
      Data[Bit / 8] |= Bits >> Bit;
  }

  bool writeNopData(raw_ostream &OS, uint64_t Count, const MCSubtargetInfo *) const override {
    OS.write_zeros(Count % InstructionSize);
    for (; Count >= InstructionSize; Count -= InstructionSize)
      support::endian::write<uint32_t>(OS, /*addi zero, zero, 0*/ 0x13, Endian);
    return true;
  }

private:
  uint64_t bitsFor(const MCFixup &Fixup, int64_t V) const {
    auto Require = [&](bool Fits) {
      if (!Fits)
        getContext().reportError(Fixup.getLoc(), Twine(V) + " does not fit its field");
    };
    switch (Fixup.getKind()) {
    case fixupFor(FormatI):
      return place(V, 11, 0, 20);
    case fixupFor(FormatS):
      return place(V, 11, 5, 25) | place(V, 4, 0, 7);
    case fixupFor(FormatU):
      return hi20(V) << 12;
    case fixupFor(FormatB):
      Require(isShiftedInt<12, 1>(V));
      return place(V, 12, 12, 31) | place(V, 10, 5, 25) | place(V, 4, 1, 8) | place(V, 11, 11, 7);
    case fixupFor(FormatJ):
      Require(isShiftedInt<20, 1>(V));
      return place(V, 20, 20, 31) | place(V, 10, 1, 21) | place(V, 11, 11, 20) |
             place(V, 19, 12, 12);
    default:
      unsigned Width = getFixupKindInfo(Fixup.getKind()).TargetSize;
      Require(isIntN(Width, V) || isUIntN(Width, V));
      return V;
    }
  }
};

} // namespace

void MiniRV::registerObjectFile(Target &T) {
  TargetRegistry::RegisterMCAsmBackend(
      T,
      [](const Target &, const MCSubtargetInfo &, const MCRegisterInfo &,
         const MCTargetOptions &) -> MCAsmBackend * { return new Backend; });
}
