// Instruction selection: the generated matcher, and the few functions that the patterns call. It
// is a file of its own so that a new pattern recompiles nothing else.
#include "MiniRV.h"
#include "llvm/CodeGen/SelectionDAGISel.h"

using namespace llvm;

namespace {

class Selector : public SelectionDAGISel {
public:
  using SelectionDAGISel::SelectionDAGISel;

  bool runOnMachineFunction(MachineFunction &Function) override {
    Subtarget = &Function.getSubtarget<MiniRVSubtarget>();
    return SelectionDAGISel::runOnMachineFunction(Function);
  }

  void Select(SDNode *N) override {
    if (N->isMachineOpcode())
      N->setNodeId(-1); // Already selected.
    else
      SelectCode(N);
  }

private:
  const MiniRVSubtarget *Subtarget = nullptr; // What the description's Predicates test.

  // Splits an address into a register or stack slot and a 12-bit offset.
  bool selectAddress(SDValue Address, SDValue &Base, SDValue &Offset) {
    int64_t Bytes = 0;
    Base = Address;
    if (CurDAG->isBaseWithConstantOffset(Address) &&
        Address.getConstantOperandAPInt(1).isSignedIntN(12)) {
      Base = Address.getOperand(0);
      Bytes = Address.getConstantOperandAPInt(1).getSExtValue();
    }
    if (auto *Slot = dyn_cast<FrameIndexSDNode>(Base))
      Base = CurDAG->getTargetFrameIndex(Slot->getIndex(), MVT::i32);
    Offset = CurDAG->getSignedTargetConstant(Bytes, SDLoc(Address), MVT::i32);
    return true;
  }

  SDValue symbolPart(GlobalAddressSDNode *N, MiniRV::SymbolPart Part) {
    return CurDAG->getTargetGlobalAddress(N->getGlobal(), SDLoc(N), MVT::i32, N->getOffset(), Part);
  }

  SDValue symbolPart(ConstantPoolSDNode *N, MiniRV::SymbolPart Part) {
    return CurDAG->getTargetConstantPool(N->getConstVal(), MVT::i32, N->getAlign(), N->getOffset(),
                                         Part);
  }

#include "MiniRVGenDAGISel.inc"
};

} // namespace

FunctionPass *MiniRV::createSelector(TargetMachine &TM, CodeGenOptLevel Level) {
  static char ID;
  return new SelectionDAGISelLegacy(ID, std::make_unique<Selector>(TM, Level));
}
