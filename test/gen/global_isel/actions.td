// How a pattern's result is built. The scores put the rules in the order of this file.
// RUN: %same-both -gen-global-isel -optimize-match-table=false %s > %t
// RUN: FileCheck %s < %t
// RUN: %if since-20 %{ FileCheck --check-prefix=FROM20 %s < %t %}

include "PatternBase.inc"

let Namespace = "Small" in {
  def lo : SubRegIndex<32>;
  def hi : SubRegIndex<32, 32>;
}
def Pairs : RegisterTuples<[lo, hi], [(add R0, R2), (add R1, R3)]>;
def PAIR : RegisterClass<"Small", [i64], 64, (add Pairs)>;
def ONE : Unary<GPR, GPR>;
def WITH : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;

// Operands that stay in their places only need another opcode.
// CHECK: GIR_MutateOpcode, /*InsnID*/0, /*RecycleInsnID*/0, /*Opcode*/GIMT_Encode2(Small::SUB),
// CHECK-NEXT: GIR_AddImplicitDef, /*InsnID*/0, GIMT_Encode2(Small::FLAGS), GIMT_Encode2(RegState::Dead),
// CHECK-NEXT: GIR_AddImplicitUse, /*InsnID*/0, GIMT_Encode2(Small::R3),
let Defs = [FLAGS], Uses = [R3] in def SUB : Binary;
let AddedComplexity = 900 in def : Pat<(sub GPR:$a, GPR:$b), (SUB GPR:$a, GPR:$b)>;

// CHECK: GIR_MakeTempReg, /*TempRegID*/0, /*TypeID*/GILLT_s32,
// CHECK-NEXT: GIR_BuildMI, /*InsnID*/1, /*Opcode*/GIMT_Encode2(Small::WITH),
// CHECK: GIR_CustomRenderer, /*InsnID*/1, /*OldInsnID*/1, /*Renderer*/GIMT_Encode2(GICR_renderNegated), // k
// CHECK: GIR_AddSimpleTempRegister, /*InsnID*/0, /*TempRegID*/0,
def negated : SDNodeXForm<imm, [{ return negate(N); }]>;
def : GICustomOperandRenderer<"renderNegated">, GISDNodeXFormEquiv<negated>;
let AddedComplexity = 800 in
def : Pat<(sub GPR:$a, imm:$k), (ONE (WITH GPR:$a, (negated imm:$k)))>;

// CHECK: GIM_CheckComplexPattern, /*MI*/0, /*Op*/1, /*Renderer*/GIMT_Encode2(0), GIMT_Encode2(GICP_gi_address),
// CHECK: GIR_ComplexSubOperandRenderer, /*InsnID*/0, /*RendererID*/GIMT_Encode2(0), /*SubOperand*/1, // k
// CHECK-NEXT: GIR_MergeMemOperands, /*InsnID*/0, /*NumInsns*/1, /*MergeInsnID's*/0,
def address : ComplexPattern<i32, 2, "selectAddress">;
def gi_address : GIComplexOperandMatcher<s32, "selectAddress">, GIComplexPatternEquiv<address>;
def LOAD : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)> { let mayLoad = 1; }
let AddedComplexity = 700 in
def : Pat<(i32 (load (address GPR:$a, i32imm:$k))), (LOAD GPR:$a, i32imm:$k)>;

// CHECK: GIR_AddRegister, /*InsnID*/1, GIMT_Encode2(Small::R2), /*AddRegisterRegFlags*/GIMT_Encode2(RegState::Define),
// CHECK-NEXT: GIR_Copy, /*NewInsnID*/1, /*OldInsnID*/0, /*OpIdx*/2, // R2
let AddedComplexity = 600 in def : Pat<(shl GPR:$a, R2), (ONE GPR:$a)>;

// CHECK: GIMT_Encode2(TargetOpcode::IMPLICIT_DEF),
// CHECK: GIR_CopyOrAddZeroReg, /*NewInsnID*/0, /*OldInsnID*/0, /*OpIdx*/1, GIMT_Encode2(Small::R0), // a
// CHECK-NEXT: GIR_AddImm, /*InsnID*/0, /*Imm*/GIMT_Encode8(1000),
// CHECK-NEXT: GIR_AddRegister, /*InsnID*/0, GIMT_Encode2(Small::NoRegister),
def OrZero : RegisterOperand<GPR> { let GIZeroRegister = R0; }
def always : OperandWithDefaultOps<i32, (ops (i32 1000), (i32 zero_reg))>;
def old : OperandWithDefaultOps<i32, (ops (i32 undef_tied_input))>;
def COUNT : Op<(outs GPR:$d), (ins old:$old, OrZero:$a, always:$when)>;
let AddedComplexity = 500 in def : Pat<(ctpop OrZero:$a), (COUNT OrZero:$a)>;

// CHECK: GIR_CopySubReg, /*NewInsnID*/0, /*OldInsnID*/0, /*OpIdx*/1, /*SubRegIdx*/GIMT_Encode2(2), // a
// CHECK-NEXT: GIR_ConstrainOperandRC, /*InsnID*/0, /*Op*/0, GIMT_Encode2(Small::GPRRegClassID),
// CHECK-NEXT: GIR_ConstrainOperandRC, /*InsnID*/0, /*Op*/1, GIMT_Encode2(Small::PAIRRegClassID),
let AddedComplexity = 400 in def : Pat<(i32 (trunc PAIR:$a)), (EXTRACT_SUBREG PAIR:$a, lo)>;

// CHECK: GIMT_Encode2(TargetOpcode::INSERT_SUBREG),
// CHECK: GIR_ConstrainOperandRC, /*InsnID*/0, /*Op*/1, GIMT_Encode2(Small::PAIRRegClassID),
// CHECK-NEXT: GIR_ConstrainOperandRC, /*InsnID*/0, /*Op*/2, GIMT_Encode2(Small::GPRRegClassID),
let AddedComplexity = 300 in
def : Pat<(i64 (anyext GPR:$a)), (INSERT_SUBREG (IMPLICIT_DEF), GPR:$a, lo)>;

// CHECK: GIR_AddImm8, /*InsnID*/0, /*SubRegIndex*/1,
let AddedComplexity = 200 in
def : Pat<(i64 (zext GPR:$a)), (REG_SEQUENCE PAIR, GPR:$a, lo, R0, hi)>;

// CHECK: GIMT_Encode2(TargetOpcode::COPY),
// CHECK: GIR_ConstrainOperandRC, /*InsnID*/0, /*Op*/0, GIMT_Encode2(Small::VECRegClassID),
let AddedComplexity = 100 in def : Pat<(v4i32 (bitconvert (v8i16 VEC:$a))), (v4i32 VEC:$a)>;

// CHECK: GIMT_Encode2(RegState::Define|RegState::Dead),
def DIVIDE : Op<(outs GPR:$d, GPR:$rest), (ins GPR:$a, GPR:$b)>;
let AddedComplexity = 50 in def : Pat<(sdiv GPR:$a, GPR:$b), (DIVIDE GPR:$a, GPR:$b)>;

// FROM20: GIMT_Encode2(Small::NoRegister), /*AddRegisterRegFlags*/GIMT_Encode2(RegState::Define | RegState::Dead),
def flags_out : OptionalDefOperand<i32, (ops CCR), (ops (i32 zero_reg))>;
def SHIFT : Op<(outs GPR:$d, flags_out:$s), (ins GPR:$a, GPR:$b), [(set GPR:$d, (sra GPR:$a, GPR:$b))]>;
