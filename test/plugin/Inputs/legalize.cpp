// A second plugin for llc, which takes back what a back end says to expand or to lower: with it,
// the operations on i32 go to the selector as they are.
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Pass.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;

namespace {

// The setters are protected, but a derived class may take their addresses.
struct Setters : TargetLoweringBase {
  static void makeLegal(TargetLoweringBase &Lowering) {
    void (TargetLoweringBase::*SetOperation)(unsigned, MVT, LegalizeAction) =
        &Setters::setOperationAction;
    void (TargetLoweringBase::*SetLoad)(unsigned, MVT, MVT, LegalizeAction) =
        &Setters::setLoadExtAction;
    // LLVM would make these two out of other operations.
    for (unsigned Opcode = 0; Opcode < ISD::BUILTIN_OP_END; ++Opcode)
      if (Opcode != ISD::BR_CC && Opcode != ISD::SELECT_CC)
        (Lowering.*SetOperation)(Opcode, MVT::i32, Legal);
    for (MVT Narrow : {MVT::i1, MVT::i8, MVT::i16})
      (Lowering.*SetOperation)(ISD::SIGN_EXTEND_INREG, Narrow, Legal);
    (Lowering.*SetLoad)(ISD::ZEXTLOAD, MVT::i32, MVT::i1, Legal);
  }
};

struct Legalize : FunctionPass {
  static char ID;
  TargetMachine &Machine;
  explicit Legalize(TargetMachine &Machine) : FunctionPass(ID), Machine(Machine) {}
  bool runOnFunction(Function &F) override {
    const TargetLowering *Lowering = Machine.getSubtargetImpl(F)->getTargetLowering();
    Setters::makeLegal(const_cast<TargetLowering &>(*Lowering));
    return false;
  }
};

char Legalize::ID;

// NOLINTBEGIN(bugprone-throwing-static-initialization): this is how a plugin registers.
const RegisterTargetPassConfigCallback
    Callback([](TargetMachine &Machine, legacy::PassManagerBase &Passes, TargetPassConfig *) {
      Passes.add(new Legalize(Machine));
    });
// NOLINTEND(bugprone-throwing-static-initialization)

} // namespace
