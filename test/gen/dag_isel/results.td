// How results are built: constants, registers, defaults, transforms, chains and glue.
// RUN: %same-both -gen-dag-isel %s | FileCheck %s

include "PatternBase.inc"

def HI20 : SDNodeXForm<imm, [{ return high(N); }]>;
def LO12 : SDNodeXForm<imm, [{ return low(N); }]>;
def always : OperandWithDefaultOps<i32, (ops (i32 -200), (i32 zero_reg))>;
def LUI : Unary<GPR, i32imm>;
def ORI : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def MOV : Op<(outs GPR:$d), (ins GPR:$a, always:$p)>;

// CHECK-DAG: OPC_EmitNodeXForm, 0, 1, // HI20
// CHECK-DAG: OPC_EmitNode1None, TARGET_VAL(Small::LUI)
// CHECK-DAG: OPC_EmitNodeXForm, 1, 4, // LO12
def : Pat<(i32 imm:$i), (ORI (LUI (HI20 imm:$i)), (LO12 imm:$i))>;

// CHECK-DAG: OPC_EmitRegisterI32, 0 /*zero_reg*/,
// CHECK-DAG: OPC_EmitRegisterI32, Small::R3,
def : Pat<(i32 undef), (MOV R3)>;

// CHECK-DAG: Integer{{I?}}32, Small::GPRRegClassID,
def : Pat<(i32 (bitconvert f32:$a)), (COPY_TO_REGCLASS $a, GPR)>;

// CHECK-DAG: OPC_CompleteMatch, 1, 0,
def : Pat<(v4i32 (bitconvert v8i16:$a)), (v4i32 VEC:$a)>;

// CHECK-DAG: // #1 = physreg input R0
// CHECK-DAG: OPC_EmitCopyToReg1, Small::R0,
// CHECK-DAG: OPC_MorphNodeTo1GlueInput, TARGET_VAL(Small::SHL0)
def SHL0 : Op<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (shl GPR:$a, R0))]>;

// CHECK-DAG: OPC_CheckFoldableChainNode,
// CHECK-DAG: OPC_EmitMergeInputChains, 2, 0, 1,
// CHECK-DAG: OPC_MorphNodeTo0, TARGET_VAL(Small::COPYM), 0|OPFL_Chain|OPFL_MemRefs,
def COPYM : Op<(outs), (ins GPR:$p, GPR:$q), [(store (i32 (load GPR:$p)), GPR:$q)]>;

// CHECK-DAG: TARGET_VAL(Small::CALL), 0|OPFL_Chain|OPFL_GlueInput|OPFL_GlueOutput|OPFL_Variadic1,
def call : SDNode<"SmallISD::CALL", SDTypeProfile<0, 1, []>,
                  [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def CALL : Op<(outs), (ins GPR:$to), [(call GPR:$to)]>;

// CHECK-DAG: OPC_MorphNodeTo, TARGET_VAL(Small::THREE), 0,
// CHECK-DAG: 3/*#VTs*/,{{( [^,]*MVT::i32[^,]*,){3} }}1/*#Ops*/, 0,
def three : SDNode<"SmallISD::THREE", SDTypeProfile<3, 1, []>>;
def THREE : Op<(outs GPR:$x, GPR:$y, GPR:$z), (ins GPR:$a),
               [(set GPR:$x, GPR:$y, GPR:$z, (three GPR:$a))]>;

// CHECK:      RunSDNodeXForm
// CHECK:      case 0: { // HI20
// CHECK-NEXT:   ConstantSDNode *N = cast<ConstantSDNode>(V.getNode());
// CHECK-NEXT:   return high(N);
