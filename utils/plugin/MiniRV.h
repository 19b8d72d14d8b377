// The classes through which LLVM's code generator sees MiniRV. Most derive from a generated class
// and add what a description cannot say. The generated code expects their names.
#ifndef MINIRV_H
#define MINIRV_H

#include "MiniRVMC.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_REGINFO_HEADER
#include "MiniRVGenRegisterInfo.inc"
#define GET_INSTRINFO_HEADER
#include "MiniRVGenInstrInfo.inc"
#define GET_SUBTARGETINFO_HEADER
#include "MiniRVGenSubtargetInfo.inc"
#define GET_SDNODE_ENUM
#include "MiniRVGenSDNodeInfo.inc"

namespace llvm {

class MiniRVSubtarget;

namespace MiniRV {

constexpr MCRegister ReturnAddress = X1;
constexpr MCRegister StackPointer = X2;
constexpr MCRegister Scratch = X31; // Never allocated: it reaches the far parts of a large frame.

FunctionPass *createSelector(TargetMachine &TM, CodeGenOptLevel Level);
FunctionPass *createPacketizer();

// Fails the compilation of a function that needs what this back end lacks.
void refuse(const MachineFunction &MF, const Twine &What);

} // namespace MiniRV

struct MiniRVRegisterInfo : MiniRVGenRegisterInfo {
  MiniRVRegisterInfo() : MiniRVGenRegisterInfo(MiniRV::ReturnAddress) {}
  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *) const override;
  const uint32_t *getCallPreservedMask(const MachineFunction &, CallingConv::ID) const override;
  BitVector getReservedRegs(const MachineFunction &) const override;
  Register getFrameRegister(const MachineFunction &) const override { return MiniRV::StackPointer; }
  bool eliminateFrameIndex(MachineBasicBlock::iterator MI, int, unsigned Index,
                           RegScavenger *) const override;
};

// A frame has a fixed size, so everything in it is found from the stack pointer.
class MiniRVFrameLowering : public TargetFrameLowering {
public:
  MiniRVFrameLowering() : TargetFrameLowering(StackGrowsDown, Align(16), 0, Align(16)) {}
  void emitPrologue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  void emitEpilogue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  // The frame has room for the arguments of every call, so a call moves nothing.
  MachineBasicBlock::iterator
  eliminateCallFramePseudoInstr(MachineFunction &, MachineBasicBlock &MBB,
                                MachineBasicBlock::iterator MI) const override {
    return MBB.erase(MI);
  }

protected:
  bool hasFPImpl(const MachineFunction &) const override { return false; }
};

struct MiniRVInstrInfo : MiniRVGenInstrInfo {
  MiniRVInstrInfo(const TargetSubtargetInfo &STI, const TargetRegisterInfo &TRI)
      : MiniRVGenInstrInfo(STI, TRI, MiniRV::CallStart, MiniRV::CallEnd) {}

  void copyPhysReg(MachineBasicBlock &MBB, MachineBasicBlock::iterator At, const DebugLoc &DL,
                   Register To, Register From, bool Kill, bool, bool) const override;
  void storeRegToStackSlot(MachineBasicBlock &MBB, MachineBasicBlock::iterator At, Register From,
                           bool Kill, int Slot, const TargetRegisterClass *, Register,
                           MachineInstr::MIFlag Flags) const override;
  void loadRegFromStackSlot(MachineBasicBlock &MBB, MachineBasicBlock::iterator At, Register To,
                            int Slot, const TargetRegisterClass *, Register, unsigned,
                            MachineInstr::MIFlag Flags) const override;

  // With these LLVM can lay blocks out, and lengthen a branch that does not reach. A condition is
  // a branch's opcode and its two registers.
  bool analyzeBranch(MachineBasicBlock &MBB, MachineBasicBlock *&Taken,
                     MachineBasicBlock *&Otherwise, SmallVectorImpl<MachineOperand> &Condition,
                     bool) const override;
  unsigned insertBranch(MachineBasicBlock &MBB, MachineBasicBlock *Taken,
                        MachineBasicBlock *Otherwise, ArrayRef<MachineOperand> Condition,
                        const DebugLoc &DL, int *Bytes) const override;
  unsigned removeBranch(MachineBasicBlock &MBB, int *Bytes) const override;
  bool reverseBranchCondition(SmallVectorImpl<MachineOperand> &Condition) const override;
  MachineBasicBlock *getBranchDestBlock(const MachineInstr &MI) const override;
  bool isBranchOffsetInRange(unsigned Opcode, int64_t Offset) const override;
  unsigned getInstSizeInBytes(const MachineInstr &MI) const override;

  DFAPacketizer *CreateTargetScheduleState(const TargetSubtargetInfo &STI) const override;
};

struct MiniRVLowering : TargetLowering {
  MiniRVLowering(const TargetMachine &TM, const MiniRVSubtarget &STI);
  SDValue LowerOperation(SDValue Op, SelectionDAG &DAG) const override;
  SDValue LowerFormalArguments(SDValue Chain, CallingConv::ID CC, bool IsVarArg,
                               const SmallVectorImpl<ISD::InputArg> &Ins, const SDLoc &DL,
                               SelectionDAG &DAG, SmallVectorImpl<SDValue> &Values) const override;
  SDValue LowerCall(CallLoweringInfo &Call, SmallVectorImpl<SDValue> &Results) const override;
  bool CanLowerReturn(CallingConv::ID CC, MachineFunction &MF, bool IsVarArg,
                      const SmallVectorImpl<ISD::OutputArg> &Outs, LLVMContext &Context,
                      const Type *) const override;
  SDValue LowerReturn(SDValue Chain, CallingConv::ID CC, bool IsVarArg,
                      const SmallVectorImpl<ISD::OutputArg> &Outs,
                      const SmallVectorImpl<SDValue> &Values, const SDLoc &DL,
                      SelectionDAG &DAG) const override;
};

struct MiniRVNodeInfo : SelectionDAGGenTargetInfo {
  MiniRVNodeInfo();
};

// One processor with one set of features.
class MiniRVSubtarget : public MiniRVGenSubtargetInfo {
public:
  MiniRVSubtarget(const TargetMachine &TM, StringRef CPU, StringRef Features);

#define GET_SUBTARGETINFO_MACRO(Field, Default, Getter)                                            \
  bool Field = Default;                                                                            \
  bool Getter() const { return Field; }
#include "MiniRVGenSubtargetInfo.inc"

  const MiniRVRegisterInfo *getRegisterInfo() const override { return &Registers; }
  const MiniRVInstrInfo *getInstrInfo() const override { return &Instructions; }
  const MiniRVFrameLowering *getFrameLowering() const override { return &Frame; }
  const MiniRVLowering *getTargetLowering() const override { return Lowering.get(); }
  const MiniRVNodeInfo *getSelectionDAGInfo() const override { return &Nodes; }
  const InstrItineraryData *getInstrItineraryData() const override { return &Itineraries; }
  bool enableMachineScheduler() const override { return true; }
  void initLibcallLoweringInfo(LibcallLoweringInfo &Info) const override;

private:
  void ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, StringRef FS); // Generated.

  MiniRVRegisterInfo Registers;
  MiniRVInstrInfo Instructions;
  MiniRVFrameLowering Frame;
  MiniRVNodeInfo Nodes;
  InstrItineraryData Itineraries;
  std::unique_ptr<MiniRVLowering> Lowering; // Made last, because it reads the features.
};

} // namespace llvm

#endif
