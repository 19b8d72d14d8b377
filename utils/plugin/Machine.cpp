// The target machine and its passes, its registers, frames and branches, and the constructor that
// tells LLVM about them when the plugin is loaded.
#include "MiniRV.h"
#include "llvm/CodeGen/CodeGenTargetMachineImpl.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"

#define DEBUG_TYPE "minirv"

#define GET_REGINFO_TARGET_DESC
#include "MiniRVGenRegisterInfo.inc"
#define GET_INSTRINFO_CTOR_DTOR
#include "MiniRVGenInstrInfo.inc"
#define GET_SUBTARGETINFO_TARGET_DESC
#define GET_SUBTARGETINFO_CTOR
#include "MiniRVGenSubtargetInfo.inc"

using namespace llvm;
using namespace llvm::MiniRV;

void MiniRV::refuse(const MachineFunction &MF, const Twine &What) {
  const Function &F = MF.getFunction();
  F.getContext().diagnose(DiagnosticInfoUnsupported(F, "MiniRV does not support " + What));
}

// Registers and frames.

const MCPhysReg *MiniRVRegisterInfo::getCalleeSavedRegs(const MachineFunction *) const {
  return CSR_SaveList;
}

const uint32_t *MiniRVRegisterInfo::getCallPreservedMask(const MachineFunction &,
                                                         CallingConv::ID) const {
  return CSR_RegMask;
}

BitVector MiniRVRegisterInfo::getReservedRegs(const MachineFunction &) const {
  BitVector Reserved(getNumRegs());
  for (MCRegister Reg : std::initializer_list<MCRegister>{X0, StackPointer, X3, X4, Scratch})
    Reserved.set(Reg);
  return Reserved;
}

// Returns a register from which lo12(Offset) leads to the stack pointer plus Offset.
static Register stackBase(MachineBasicBlock &MBB, MachineBasicBlock::iterator At, int64_t Offset) {
  if (isInt<12>(Offset))
    return StackPointer;
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  BuildMI(MBB, At, DebugLoc(), TII.get(LUI), Scratch).addImm(hi20(Offset));
  BuildMI(MBB, At, DebugLoc(), TII.get(ADD), Scratch).addReg(Scratch).addReg(StackPointer);
  return Scratch;
}

// A frame index is always followed by an offset.
bool MiniRVRegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator MI, int, unsigned Index,
                                             RegScavenger *) const {
  const MachineFrameInfo &Frame = MI->getMF()->getFrameInfo();
  MachineOperand &Base = MI->getOperand(Index), &Immediate = MI->getOperand(Index + 1);
  int64_t Offset =
      Frame.getObjectOffset(Base.getIndex()) + Frame.getStackSize() + Immediate.getImm();
  Base.ChangeToRegister(stackBase(*MI->getParent(), MI, Offset), /*isDef=*/false);
  Immediate.setImm(lo12(Offset));
  return false;
}

static void moveStack(MachineBasicBlock &MBB, MachineBasicBlock::iterator At, int64_t Offset) {
  if (Offset == 0)
    return;
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  Register Base = stackBase(MBB, At, Offset);
  BuildMI(MBB, At, DebugLoc(), TII.get(ADDI), StackPointer).addReg(Base).addImm(lo12(Offset));
}

void MiniRVFrameLowering::emitPrologue(MachineFunction &MF, MachineBasicBlock &MBB) const {
  if (MF.getFrameInfo().getMaxAlign() > getStackAlign())
    refuse(MF, "stack objects aligned to more than 16 bytes");
  moveStack(MBB, MBB.begin(), -int64_t(MF.getFrameInfo().getStackSize()));
}

void MiniRVFrameLowering::emitEpilogue(MachineFunction &MF, MachineBasicBlock &MBB) const {
  moveStack(MBB, MBB.getFirstTerminator(), MF.getFrameInfo().getStackSize());
}

// Copies and spills.

void MiniRVInstrInfo::copyPhysReg(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                                  const DebugLoc &DL, Register To, Register From, bool Kill, bool,
                                  bool) const {
  BuildMI(MBB, At, DL, get(ADDI), To).addReg(From, getKillRegState(Kill)).addImm(0);
}

void MiniRVInstrInfo::storeRegToStackSlot(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                                          Register From, bool Kill, int Slot,
                                          const TargetRegisterClass *, Register,
                                          MachineInstr::MIFlag Flags) const {
  BuildMI(MBB, At, DebugLoc(), get(SW))
      .addReg(From, getKillRegState(Kill))
      .addFrameIndex(Slot)
      .addImm(0)
      .setMIFlag(Flags);
}

void MiniRVInstrInfo::loadRegFromStackSlot(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                                           Register To, int Slot, const TargetRegisterClass *,
                                           Register, unsigned, MachineInstr::MIFlag Flags) const {
  BuildMI(MBB, At, DebugLoc(), get(LW), To).addFrameIndex(Slot).addImm(0).setMIFlag(Flags);
}

// Branches. As everywhere in LLVM, true means failure.

bool MiniRVInstrInfo::analyzeBranch(MachineBasicBlock &MBB, MachineBasicBlock *&Taken,
                                    MachineBasicBlock *&Otherwise,
                                    SmallVectorImpl<MachineOperand> &Condition, bool) const {
  Taken = Otherwise = nullptr;
  Condition.clear();
  for (MachineInstr &MI : MBB.terminators()) {
    if (MI.isDebugInstr())
      continue;
    if (MI.isConditionalBranch() && !Taken) {
      Taken = getBranchDestBlock(MI);
      Condition.assign(
          {MachineOperand::CreateImm(MI.getOpcode()), MI.getOperand(0), MI.getOperand(1)});
    } else if (MI.getOpcode() == Jump) {
      (Taken ? Otherwise : Taken) = getBranchDestBlock(MI);
      return false;
    } else {
      return true;
    }
  }
  return false;
}

unsigned MiniRVInstrInfo::insertBranch(MachineBasicBlock &MBB, MachineBasicBlock *Taken,
                                       MachineBasicBlock *Otherwise,
                                       ArrayRef<MachineOperand> Condition, const DebugLoc &DL,
                                       int *Bytes) const {
  if (Condition.empty())
    BuildMI(&MBB, DL, get(Jump)).addMBB(Taken);
  else
    BuildMI(&MBB, DL, get(Condition[0].getImm())).add(Condition.drop_front()).addMBB(Taken);
  if (Otherwise)
    BuildMI(&MBB, DL, get(Jump)).addMBB(Otherwise);
  unsigned Count = Otherwise ? 2 : 1;
  if (Bytes)
    *Bytes = Count * InstructionSize;
  return Count;
}

unsigned MiniRVInstrInfo::removeBranch(MachineBasicBlock &MBB, int *Bytes) const {
  unsigned Count = 0;
  for (MachineInstr &MI : make_early_inc_range(MBB.terminators())) {
    if (MI.isBranch()) {
      MI.eraseFromParent();
      Count++;
    }
  }
  if (Bytes)
    *Bytes = Count * InstructionSize;
  return Count;
}

bool MiniRVInstrInfo::reverseBranchCondition(SmallVectorImpl<MachineOperand> &Condition) const {
  int64_t Opcode = Condition[0].getImm();
  for (auto [One, Other] : {std::pair(BEQ, BNE), std::pair(BLT, BGE), std::pair(BLTU, BGEU)}) {
    if (Opcode == One || Opcode == Other) {
      Condition[0].setImm(Opcode == One ? Other : One);
      return false;
    }
  }
  return true;
}

MachineBasicBlock *MiniRVInstrInfo::getBranchDestBlock(const MachineInstr &MI) const {
  return MI.getOperand(MI.getNumExplicitOperands() - 1).getMBB();
}

// There is nothing longer than a jump. The assembler reports one that does not reach.
bool MiniRVInstrInfo::isBranchOffsetInRange(unsigned Opcode, int64_t Offset) const {
  return Opcode == Jump || isInt<13>(Offset);
}

unsigned MiniRVInstrInfo::getInstSizeInBytes(const MachineInstr &MI) const {
  if (!MI.isInlineAsm())
    return MI.getDesc().getSize();
  return getInlineAsmLength(MI.getOperand(0).getSymbolName(),
                            *MI.getMF()->getTarget().getMCAsmInfo());
}

// The machine.

MiniRVSubtarget::MiniRVSubtarget(const TargetMachine &TM, StringRef CPU, StringRef Features)
    : MiniRVGenSubtargetInfo(TM.getTargetTriple(), CPU, CPU, Features),
      Instructions(*this, Registers), Itineraries(getInstrItineraryForCPU(CPU)) {
  ParseSubtargetFeatures(CPU, CPU, Features);
  Lowering = std::make_unique<MiniRVLowering>(TM, *this);
}

namespace {

struct PassConfig : TargetPassConfig {
  using TargetPassConfig::TargetPassConfig;
  void addIRPasses() override {
    addPass(createAtomicExpandLegacyPass()); // Into calls of the run-time library.
    TargetPassConfig::addIRPasses();
  }
  bool addInstSelector() override {
    addPass(createSelector(*TM, getOptLevel()));
    return false;
  }
  void addPreEmitPass() override {
    addPass(&BranchRelaxationPassID);
    addPass(createPacketizer());
  }
};

class Machine : public CodeGenTargetMachineImpl {
public:
  Machine(const Target &T, const Triple &TT, StringRef CPU, StringRef Features,
          const TargetOptions &Options, std::optional<Reloc::Model> Relocation,
          std::optional<CodeModel::Model>, CodeGenOptLevel Level, bool /*JIT*/)
      : CodeGenTargetMachineImpl(T, "e-m:e-p:32:32-i64:64-n32-S128", TT,
                                 CPU.empty() ? "generic" : CPU, Features, Options, Reloc::Static,
                                 CodeModel::Small, Level) {
    if (Relocation.value_or(Reloc::Static) != Reloc::Static)
      reportFatalUsageError("MiniRV does not support position-independent code");
    initAsmInfo();
  }

  // A function's attributes may choose its own processor and features.
  const MiniRVSubtarget *getSubtargetImpl(const Function &F) const override {
    auto Choice = [&](StringRef Name, StringRef Default) {
      return F.hasFnAttribute(Name) ? F.getFnAttribute(Name).getValueAsString() : Default;
    };
    StringRef CPU = Choice("target-cpu", TargetCPU), Features = Choice("target-features", TargetFS);
    return &Subtargets.try_emplace((CPU + " " + Features).str(), *this, CPU, Features)
                .first->second;
  }

  TargetPassConfig *createPassConfig(PassManagerBase &PM) override {
    return new PassConfig(*this, PM);
  }
  TargetLoweringObjectFile *getObjFileLowering() const override { return &Sections; }

private:
  mutable StringMap<MiniRVSubtarget> Subtargets;
  mutable TargetLoweringObjectFileELF Sections;
};

// LLVM's Triple has no name for this architecture, so the target answers to every unknown one.
struct Plugin {
  Target T{};
  Plugin() {
    RegisterTarget<Triple::UnknownArch>(T, "minirv", "MiniRV, a subset of RISC-V", "MiniRV");
    RegisterTargetMachine<Machine>{T};
    registerMachineCode(T);
    registerObjectFile(T);
    registerAssembler(T);
    registerAsmPrinter(T);
  }
} ThePlugin; // NOLINT(bugprone-throwing-static-initialization): loading must run it.

} // namespace
