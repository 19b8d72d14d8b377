// From LLVM IR to a selection DAG that the patterns can cover: which operations the machine lacks,
// and how arguments and results are passed.
#include "MiniRV.h"
#include "llvm/CodeGen/CallingConvLower.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;
using namespace llvm::MiniRV;

#include "MiniRVGenCallingConv.inc"
#define GET_SDNODE_DESC
#include "MiniRVGenSDNodeInfo.inc"

MiniRVNodeInfo::MiniRVNodeInfo() : SelectionDAGGenTargetInfo(MiniRVGenSDNodeInfo) {}

// An architecture that LLVM does not know has no run-time library, not even memcpy. Take RISC-V's.
void MiniRVSubtarget::initLibcallLoweringInfo(LibcallLoweringInfo &Info) const {
  RTLIB::RuntimeLibcallsInfo Library{Triple("riscv32")};
  for (RTLIB::LibcallImpl Impl : RTLIB::libcall_impls())
    if (Library.isAvailable(Impl))
      Info.setLibcallImpl(RTLIB::RuntimeLibcallsInfo::getLibcallFromImpl(Impl), Impl);
}

MiniRVLowering::MiniRVLowering(const TargetMachine &TM, const MiniRVSubtarget &STI)
    : TargetLowering(TM, STI) {
  addRegisterClass(MVT::i32, &GPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());
  setBooleanContents(ZeroOrOneBooleanContent);
  setMinFunctionAlignment(Align(InstructionSize));

  // LLVM expects a pattern for every operation that is not listed here. It rewrites one that is to
  // be expanded with other operations, or else calls the run-time library.
  setOperationAction({ISD::BR_CC, ISD::SELECT_CC, ISD::ROTL, ISD::ROTR, ISD::BSWAP, ISD::CTLZ,
                      ISD::CTTZ, ISD::CTPOP, ISD::SDIVREM, ISD::UDIVREM, ISD::SMUL_LOHI,
                      ISD::UMUL_LOHI, ISD::SHL_PARTS, ISD::SRL_PARTS, ISD::SRA_PARTS},
                     MVT::i32, Expand);
  setOperationAction({ISD::STACKSAVE, ISD::STACKRESTORE}, MVT::Other, Expand);
  setOperationAction(ISD::SIGN_EXTEND_INREG, {MVT::i1, MVT::i8, MVT::i16}, Expand);
  setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, MVT::i32, MVT::i1, Promote);
  if (!STI.hasZmmul())
    setOperationAction({ISD::MUL, ISD::MULHS, ISD::MULHU}, MVT::i32, Expand);
  if (!STI.hasM())
    setOperationAction({ISD::SDIV, ISD::UDIV, ISD::SREM, ISD::UREM}, MVT::i32, Expand);

  setMinimumJumpTableEntries(UINT_MAX);
  setOperationAction({ISD::DYNAMIC_STACKALLOC, ISD::GlobalTLSAddress, ISD::BlockAddress}, MVT::i32,
                     Custom);
  setOperationAction({ISD::BRIND, ISD::ATOMIC_FENCE}, MVT::Other, Custom);
}

// Operations that are marked Custom come here, and this is the place to implement them. For now
// each is reported, and replaced with something that lets LLVM go on to the next function.
SDValue MiniRVLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  refuse(DAG.getMachineFunction(), "the operation " + Op->getOperationName());
  SmallVector<SDValue> Results;
  for (EVT Type : Op->values())
    Results.push_back(Type == MVT::Other ? Op.getOperand(0) : DAG.getPOISON(Type));
  return DAG.getMergeValues(Results, SDLoc(Op));
}

template <typename Arguments>
static void checkSignature(const MachineFunction &MF, bool IsVarArg, const Arguments &All) {
  if (IsVarArg)
    refuse(MF, "variadic functions");
  if (any_of(All, [](const auto &Argument) { return Argument.Flags.isByVal(); }))
    refuse(MF, "byval arguments");
}

// Makes a call or a return, given its chain and first operands. Glue keeps the copies of the
// values that go in registers right before it, and naming those registers keeps the copies alive.
static SDValue transfer(SelectionDAG &DAG, const SDLoc &DL, unsigned Opcode, SDVTList Types,
                        SmallVector<SDValue> Operands, ArrayRef<CCValAssign> Places,
                        ArrayRef<SDValue> Values) {
  SDValue Glue;
  for (auto [Place, Value] : zip_equal(Places, Values)) {
    if (!Place.isRegLoc())
      continue;
    Operands[0] = DAG.getCopyToReg(Operands[0], DL, Place.getLocReg(), Value, Glue);
    Glue = Operands[0].getValue(1);
    Operands.push_back(DAG.getRegister(Place.getLocReg(), MVT::i32));
  }
  if (Glue)
    Operands.push_back(Glue);
  return DAG.getNode(Opcode, DL, Types, Operands);
}

SDValue MiniRVLowering::LowerFormalArguments(SDValue Chain, CallingConv::ID CC, bool IsVarArg,
                                             const SmallVectorImpl<ISD::InputArg> &Ins,
                                             const SDLoc &DL, SelectionDAG &DAG,
                                             SmallVectorImpl<SDValue> &Values) const {
  MachineFunction &MF = DAG.getMachineFunction();
  checkSignature(MF, IsVarArg, Ins);
  SmallVector<CCValAssign> Places;
  CCState(CC, IsVarArg, MF, Places, *DAG.getContext()).AnalyzeFormalArguments(Ins, CC_MiniRV);
  for (const CCValAssign &Place : Places) {
    if (Place.isRegLoc()) {
      Register Copy = MF.addLiveIn(Place.getLocReg(), &GPRRegClass);
      Values.push_back(DAG.getCopyFromReg(Chain, DL, Copy, MVT::i32));
    } else {
      int Slot = MF.getFrameInfo().CreateFixedObject(4, Place.getLocMemOffset(), true);
      Values.push_back(DAG.getLoad(MVT::i32, DL, Chain, DAG.getFrameIndex(Slot, MVT::i32),
                                   MachinePointerInfo::getFixedStack(MF, Slot)));
    }
  }
  return Chain;
}

// A "target" node is an operand as it stands: the selector does not put it into a register.
static SDValue calleeOperand(SelectionDAG &DAG, SDValue Callee) {
  if (auto *Global = dyn_cast<GlobalAddressSDNode>(Callee))
    return DAG.getTargetGlobalAddress(Global->getGlobal(), SDLoc(Callee), MVT::i32,
                                      Global->getOffset());
  if (auto *External = dyn_cast<ExternalSymbolSDNode>(Callee))
    return DAG.getTargetExternalSymbol(External->getSymbol(), MVT::i32);
  return Callee;
}

SDValue MiniRVLowering::LowerCall(CallLoweringInfo &Call, SmallVectorImpl<SDValue> &Results) const {
  SelectionDAG &DAG = Call.DAG;
  MachineFunction &MF = DAG.getMachineFunction();
  const SDLoc &DL = Call.DL;
  checkSignature(MF, Call.IsVarArg, Call.Outs);
  if (Call.CB && Call.CB->isMustTailCall())
    refuse(MF, "musttail calls");
  Call.IsTailCall = false;

  SmallVector<CCValAssign> Places;
  CCState State(Call.CallConv, Call.IsVarArg, MF, Places, *DAG.getContext());
  State.AnalyzeCallOperands(Call.Outs, CC_MiniRV);
  SDValue Chain = DAG.getCALLSEQ_START(Call.Chain, State.getStackSize(), 0, DL);
  for (auto [Place, Value] : zip_equal(Places, Call.OutVals)) {
    if (!Place.isMemLoc())
      continue;
    int64_t Offset = Place.getLocMemOffset();
    SDValue Stack = DAG.getCopyFromReg(Chain, DL, StackPointer, MVT::i32);
    SDValue Address = DAG.getMemBasePlusOffset(Stack, TypeSize::getFixed(Offset), DL);
    Chain = DAG.getStore(Chain, DL, Value, Address, MachinePointerInfo::getStack(MF, Offset));
  }

  SDValue Preserved = DAG.getRegisterMask(
      MF.getSubtarget().getRegisterInfo()->getCallPreservedMask(MF, Call.CallConv));
  Chain = transfer(DAG, DL, MiniRVISD::CALL, DAG.getVTList(MVT::Other, MVT::Glue),
                   {Chain, calleeOperand(DAG, Call.Callee), Preserved}, Places, Call.OutVals);
  Chain = DAG.getCALLSEQ_END(Chain, State.getStackSize(), 0, Chain.getValue(1), DL);

  SmallVector<CCValAssign> ResultPlaces;
  CCState(Call.CallConv, Call.IsVarArg, MF, ResultPlaces, *DAG.getContext())
      .AnalyzeCallResult(Call.Ins, RetCC_MiniRV);
  SDValue Glue = Chain.getValue(1);
  for (const CCValAssign &Place : ResultPlaces) {
    Results.push_back(DAG.getCopyFromReg(Chain, DL, Place.getLocReg(), MVT::i32, Glue));
    Chain = Results.back().getValue(1);
    Glue = Results.back().getValue(2);
  }
  return Chain;
}

bool MiniRVLowering::CanLowerReturn(CallingConv::ID CC, MachineFunction &MF, bool IsVarArg,
                                    const SmallVectorImpl<ISD::OutputArg> &Outs,
                                    LLVMContext &Context, const Type *) const {
  SmallVector<CCValAssign> Places;
  return CCState(CC, IsVarArg, MF, Places, Context).CheckReturn(Outs, RetCC_MiniRV);
}

SDValue MiniRVLowering::LowerReturn(SDValue Chain, CallingConv::ID CC, bool IsVarArg,
                                    const SmallVectorImpl<ISD::OutputArg> &Outs,
                                    const SmallVectorImpl<SDValue> &Values, const SDLoc &DL,
                                    SelectionDAG &DAG) const {
  SmallVector<CCValAssign> Places;
  CCState(CC, IsVarArg, DAG.getMachineFunction(), Places, *DAG.getContext())
      .AnalyzeReturn(Outs, RetCC_MiniRV);
  return transfer(DAG, DL, MiniRVISD::RETURN, DAG.getVTList(MVT::Other), {Chain}, Places, Values);
}
