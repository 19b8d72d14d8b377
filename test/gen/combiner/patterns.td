// RUN: %same-both -gen-global-isel-combiner -combiners=C %s | FileCheck %s
// RUN: %same -gen-global-isel-combiner -combiners=C -gicombiner-stop-after-parse %s \
// RUN:   | FileCheck %s --check-prefix=READ
// RUN: %ctblgen -gen-global-isel-combiner -combiners=C -gicombiner-debug-typeinfer %s 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=INFERRED
include "Instructions.inc"
include "llvm/Target/GlobalISel/Combine.td"

// CHECK-DAG: GIM_RecordInsnIgnoreCopies, /*DefineMI*/1, /*MI*/0, /*OpIdx*/1,
// CHECK-DAG: GIR_ReplaceReg, /*OldInsnID*/0, /*OldOpIdx*/0, /*NewInsnId*/1, /*NewOpIdx*/1,
// READ:      (CombineRule name:nested id:0 root:d
// READ:      t -> __nested_match_0
// READ-NEXT: x -> <live-in>
def nested : GICombineRule<(defs root:$d),
  (match (G_FNEG $t, $x), (G_FNEG $d, $t)), (apply (GIReplaceReg $d, $x))>;

// CHECK-DAG: GIM_RecordRegType, /*MI*/0, /*Op*/0,
// CHECK-DAG: GIR_BuildConstant, /*TempRegID*/1, /*Val*/GIMT_Encode8(0),
// CHECK-DAG: GIR_ReplaceRegWithTempReg, /*OldInsnID*/0, /*OldOpIdx*/0, /*TempRegID*/0,
// READ: G_SUB operands:[<def>GITypeOf<$d>:$t, (GITypeOf<$d> 0), $x]
// INFERRED: operand 0 of 'G_SUB' in 'inferred' is given the type GITypeOf<$d>
// INFERRED: operand 1 of 'G_SUB' in 'inferred' is given the type GITypeOf<$d>
def inferred : GICombineRule<(defs root:$d),
  (match (G_MUL $d, $x, -1)), (apply (G_SUB $t, 0, $x), (GIReplaceReg $d, $t))>;

// CHECK-DAG: GIM_CheckLiteralInt, /*MI*/1, /*Op*/1, GIMT_Encode8(1000),
// CHECK-DAG: GIM_CheckConstantInt, /*MI*/0, /*Op*/2, GIMT_Encode8(300),
// CHECK-DAG: GIR_AddCImm, /*InsnID*/0, /*Type*/GILLT_s64, /*Imm*/GIMT_Encode8(1300),
def constants : GICombineRule<(defs root:$d),
  (match (G_CONSTANT $c, 1000), (G_ADD i64:$d, $c, (i64 300):$named)),
  (apply (G_CONSTANT $d, (i64 1300)))>;

// CHECK-DAG: GIM_CheckIsSameOperandIgnoreCopies, /*MI*/0, /*OpIdx*/2, /*OtherMI*/0, /*OtherOpIdx*/1,
// CHECK-DAG: GIR_MakeTempReg, /*TempRegID*/0, /*TypeID*/GILLT_v4s32,
// CHECK-DAG: GIR_AddImm8, /*InsnID*/1, /*Imm*/8,
def same : GICombineRule<(defs root:$d),
  (match (G_AND $d, v4i32:$x, $x)), (apply (G_SEXT_INREG $d, $t, 8), (G_FREEZE v4i32:$t, $x))>;

// CHECK-DAG: GIM_MIFlags, /*MI*/0, GIMT_Encode4(MachineInstr::FmArcp | MachineInstr::FmNsz),
// CHECK-DAG: GIR_SetMIFlags, /*InsnID*/0, GIMT_Encode4(MachineInstr::FmReassoc | MachineInstr::FmAfn),
// CHECK-DAG: GIR_CopyMIFlags, /*InsnID*/0, /*OldInsnID*/0,
def flags : GICombineRule<(defs root:$d),
  (match (G_FADD $d, $x, $y, (MIFlags FmNsz, FmArcp, FmNsz, (not FmNoNans))):$add),
  (apply (G_FADD $d, $y, $x, (MIFlags FmReassoc, $add, FmAfn, (not FmNsz))))>;

// A root without results is replaced by its namesake, or just erased.
// CHECK-DAG: GIR_MergeMemOperands, /*InsnID*/0, /*NumInsns*/2, /*MergeInsnID's*/0, 1,
def forward : GICombineRule<(defs root:$mi),
  (match (G_FREEZE $v, $x), (G_STORE $v, $p):$mi), (apply (G_STORE $x, $p):$mi)>;
def erase : GICombineRule<(defs root:$mi),
  (match (G_IMPLICIT_DEF $v), (G_STORE $v, $p):$mi), (apply (GIEraseRoot))>;

// The outputs of G_UNMERGE_VALUES and the inputs of G_BUILD_VECTOR are variadic.
// CHECK-DAG: GIM_CheckNumOperands, /*MI*/0, /*Expected*/4,
def pieces : GICombineRule<(defs root:$a),
  (match (G_UNMERGE_VALUES $a, $b, $c, $v)),
  (apply (G_BUILD_VECTOR v3i32:$t, $v, $v, 0), (G_UNMERGE_VALUES $a, $b, $c, $t))>;

// CHECK-DAG: GIM_CheckFeatures, GIMT_Encode2(GIFBS_Fast_Small),
def Fast : Predicate<"Subtarget->isFast()">;
def Small : Predicate<"isSmall(MF)"> { let RecomputePerFunction = 1; }
def Always : Predicate<"">;
def NEG : Inst<(outs GPR:$d), (ins GPR:$s)>;
let Predicates = [Fast, Always, Small] in
def own : GICombineRule<(defs root:$d), (match (NEG $d, $x)), (apply (NEG $d, $x))>;

def C : GICombiner<"CImpl", [nested, inferred, constants, same, flags, forward, erase, pieces, own]>;
