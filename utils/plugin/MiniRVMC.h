// What every part of the back end shares: the generated numbers of registers, instructions and
// features, and how an instruction refers to a symbol.
#ifndef MINIRV_MC_H
#define MINIRV_MC_H

#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/MC/TargetRegistry.h"

// A generated file has several parts, and a macro chooses which of them an #include brings in.
#define GET_REGINFO_ENUM
#include "MiniRVGenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#include "MiniRVGenInstrInfo.inc"
#define GET_SUBTARGETINFO_ENUM
#include "MiniRVGenSubtargetInfo.inc"

namespace llvm::MiniRV {

constexpr unsigned InstructionSize = 4;

// TSFlags, as MiniRVFormats.td lays them out.
enum Format { FormatR, FormatI, FormatS, FormatB, FormatU, FormatJ };
inline Format formatOf(const MCInstrDesc &Desc) {
  return Format(Desc.TSFlags & 7);
}
inline bool isSolo(const MCInstrDesc &Desc) {
  return Desc.TSFlags & 8;
}

// Which part of a symbol's address an operand is: sym, %hi(sym) or %lo(sym).
enum SymbolPart { Whole, Hi, Lo };

// The parts of a value, such that (hi20 << 12) + lo12 is the value.
inline uint32_t hi20(uint32_t Value) {
  return (Value + 0x800) >> 12;
}
inline int32_t lo12(uint32_t Value) {
  return SignExtend32<12>(Value);
}

// A fixup is an immediate that is not known yet. Each format has its own kind.
constexpr MCFixupKind fixupFor(Format F) {
  return FirstTargetFixupKind + MCFixupKind(F);
}

// Each source file adds its factories to the target.
void registerAssembler(Target &T);
void registerAsmPrinter(Target &T);
void registerMachineCode(Target &T);
void registerObjectFile(Target &T);

} // namespace llvm::MiniRV

#endif
