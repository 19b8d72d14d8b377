// The last two passes: grouping instructions into packets, and handing them to the streamer that
// writes assembly or an object.
#include "MiniRV.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/DFAPacketizer.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;

#include "MiniRVGenDFAPacketizer.inc"

DFAPacketizer *MiniRVInstrInfo::CreateTargetScheduleState(const TargetSubtargetInfo &STI) const {
  return static_cast<const MiniRVSubtarget &>(STI).createDFAPacketizer(STI.getInstrItineraryData());
}

namespace {

// LLVM adds each instruction to the open packet while the generated automaton finds units for it
// and these two functions allow it.
struct Packets : VLIWPacketizerList {
  using VLIWPacketizerList::VLIWPacketizerList;
  bool isSoloInstruction(const MachineInstr &MI) override {
    return MiniRV::isSolo(MI.getDesc()) || MI.isPseudo() || MI.isInlineAsm();
  }
  // A packet reads its registers before it writes any, so it may overwrite one that it reads.
  bool isLegalToPacketizeTogether(SUnit *Later, SUnit *Earlier) override {
    return none_of(Earlier->Succs, [&](const SDep &Edge) {
      return Edge.getSUnit() == Later && Edge.getKind() != SDep::Anti;
    });
  }
};

struct Packetizer : MachineFunctionPass {
  static inline char ID;
  Packetizer() : MachineFunctionPass(ID) {}
  StringRef getPassName() const override { return "MiniRV packetizer"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (MF.getSubtarget().getSchedModel().IssueWidth < 2)
      return false;
    Packets List(MF, getAnalysis<MachineLoopInfoWrapperPass>().getLI(), /*AA=*/nullptr);
    for (MachineBasicBlock &MBB : MF)
      List.PacketizeMIs(&MBB, MBB.begin(), MBB.end());
    return true;
  }
};

class MiniRVAsmPrinter : public AsmPrinter {
public:
  MiniRVAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  // RISC-V's encoding has no mark for a packet, so one shows only as a pair of comments.
  void emitInstruction(const MachineInstr *MI) override {
    if (!MI->isBundle())
      return emitOne(*MI);
    OutStreamer->emitRawComment(" {");
    for (const MachineInstr &Member :
         make_range(std::next(MI->getIterator()), getBundleEnd(MI->getIterator())))
      emitOne(Member);
    OutStreamer->emitRawComment(" }");
  }

private:
  bool lowerPseudoInstExpansion(const MachineInstr *MI, MCInst &Inst); // Generated.

  void emitOne(const MachineInstr &MI) {
    MCInst Inst;
    if (!lowerPseudoInstExpansion(&MI, Inst)) {
      Inst.setOpcode(MI.getOpcode());
      for (const MachineOperand &Operand : MI.explicit_operands()) {
        MCOperand Lowered;
        lowerOperand(Operand, Lowered);
        Inst.addOperand(Lowered);
      }
    }
    EmitToStreamer(*OutStreamer, Inst);
  }

  void lowerOperand(const MachineOperand &Operand, MCOperand &Lowered) {
    Lowered = Operand.isReg()   ? MCOperand::createReg(Operand.getReg())
              : Operand.isImm() ? MCOperand::createImm(Operand.getImm())
                                : MCOperand::createExpr(address(Operand));
  }

  const MCExpr *address(const MachineOperand &Operand) {
    if (Operand.isMBB())
      return MCSymbolRefExpr::create(Operand.getMBB()->getSymbol(), OutContext);
    MCSymbol *Symbol = Operand.isGlobal() ? getSymbol(Operand.getGlobal())
                       : Operand.isCPI()  ? GetCPISymbol(Operand.getIndex())
                                          : GetExternalSymbolSymbol(Operand.getSymbolName());
    const MCExpr *Expr = MCSymbolRefExpr::create(Symbol, OutContext);
    if (int64_t Offset = Operand.getOffset())
      Expr = MCBinaryExpr::createAdd(Expr, MCConstantExpr::create(Offset, OutContext), OutContext);
    if (Operand.getTargetFlags() != MiniRV::Whole)
      Expr = MCSpecifierExpr::create(Expr, Operand.getTargetFlags(), OutContext);
    return Expr;
  }
};

} // namespace

#include "MiniRVGenPseudoLowering.inc"

FunctionPass *MiniRV::createPacketizer() {
  return new Packetizer;
}

void MiniRV::registerAsmPrinter(Target &T) {
  RegisterAsmPrinter<MiniRVAsmPrinter>{T};
}
