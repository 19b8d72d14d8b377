// What a pattern's source is checked with.
// RUN: %same-both -gen-global-isel %s > /dev/null
// RUN: %same -gen-global-isel -optimize-match-table=false %s > %t
// RUN: FileCheck %s < %t
// RUN: %if since-19 %{ FileCheck --check-prefix=FROM19 %s < %t %}
// RUN: %if since-20 %{ FileCheck --check-prefix=FROM20 %s < %t %}
// RUN: %if since-21 %{ FileCheck --check-prefix=FROM21 %s < %t %}

include "PatternBase.inc"

def NONE : Op<(outs GPR:$d), (ins)>;
def ONE : Unary<GPR, GPR>;
def TWO : Binary;
def VECTOR : Unary<VEC, VEC>;
def WITH : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def FLOAT : Op<(outs FPR:$d), (ins f32imm:$k)>;
def COMPARE : Op<(outs GPR:$d), (ins FPR:$a, FPR:$b)>;
let mayLoad = 1 in def LOAD : Unary<GPR, GPR>;
let mayStore = 1 in def STORE : Op<(outs), (ins GPR:$a, GPR:$p)>;
let mayLoad = 1, mayStore = 1 in {
  def SWAP : Binary;
  def BUMP : Op<(outs), (ins GPR:$p, GPR:$a)>;
}
def JUMP : Op<(outs), (ins Operand<OtherVT>:$to), [(br bb:$to)]>;
// CHECK-DAG: GIM_CheckIsMBB, /*MI*/0, /*Op*/0,

// CHECK-DAG: GIM_CheckLiteralInt, /*MI*/0, /*Op*/1, GIMT_Encode8(42),
def : Pat<(i32 42), (NONE)>;
// CHECK-DAG: GIM_CheckConstantInt8, /*MI*/0, /*Op*/2, {{128|uint8_t\(-128\)}},
def : Pat<(shl GPR:$a, (i32 -128)), (ONE GPR:$a)>;
// CHECK-DAG: GIM_CheckConstantInt, /*MI*/0, /*Op*/2, GIMT_Encode8({{18446744073709551487u|-129}}),
def : Pat<(shl GPR:$a, (i32 -129)), (ONE GPR:$a)>;
// CHECK-DAG: GIM_CheckIsSameOperand, /*MI*/0, /*OpIdx*/2, /*OtherMI*/0, /*OtherOpIdx*/1,
def : Pat<(sub GPR:$a, GPR:$a), (ONE GPR:$a)>;
// CHECK-DAG: GIM_CheckIsBuildVectorAllOnes, /*MI*/1,
def : Pat<(sub (v4i32 VEC:$a), immAllOnesV), (VECTOR VEC:$a)>;
// CHECK-DAG: /*Predicate*/GIMT_Encode2(CmpInst::FCMP_OLT),
def : Pat<(i32 (setcc (f32 FPR:$a), FPR:$b, SETOLT)), (COMPARE FPR:$a, FPR:$b)>;

// CHECK-DAG: GIM_CheckAPFloatImmPredicate, /*MI*/0, /*Predicate*/GIMT_Encode2(GICXXPred_APFloat_Predicate_zero),
def zero : FPImmLeaf<f32, [{ return Imm.isZero(); }]>;
def : Pat<(f32 zero:$k), (FLOAT fpimm:$k)>;

// CHECK-DAG: GIM_CheckIntrinsicID, /*MI*/0, /*Op*/1, GIMT_Encode2(Intrinsic::peek),
// CHECK-DAG: GIM_CheckImmOperandPredicate, /*MI*/0, /*MO*/3, /*Predicate*/GIMT_Encode2(GICXXPred_I64_Predicate_lane),
// CHECK-DAG: GIMT_Encode2(TargetOpcode::G_INTRINSIC_CONVERGENT),
def lane : TImmLeaf<i32, [{ return Imm < 4; }]>;
def int_peek : Intrinsic<[llvm_i32_ty], [llvm_ptr_ty, llvm_i32_ty],
                         [IntrNoMem, IntrConvergent, ImmArg<ArgIndex<1>>]>;
def : Pat<(int_peek GPR:$p, lane:$k), (WITH GPR:$p, timm:$k)>;

// A class whose type is a pointer gives that to the result too.
// CHECK-DAG: LLT::pointer(7, 32),
// CHECK-DAG: /*Op*/0, /*Type*/GILLT_p7s32,
def far : PtrValueType<i32, 7>;
def FAR : RegisterClass<"Small", [far], 32, (add R3)>;
def : Pat<(udiv FAR:$a, 3), (ONE FAR:$a)>;

// CHECK-DAG: GIMT_Encode2(TargetOpcode::G_SEXTLOAD),
// CHECK-DAG: GIM_CheckMemorySizeEqualTo, /*MI*/0, /*MMO*/0, /*Size*/GIMT_Encode4(2),
def : Pat<(i32 (sextloadi16 GPR:$p)), (LOAD GPR:$p)>;
// CHECK-DAG: GIM_CheckMemorySizeEqualTo, /*MI*/0, /*MMO*/0, /*Size*/GIMT_Encode4(1),
def : Pat<(truncstorei8 GPR:$a, GPR:$p), (STORE GPR:$a, GPR:$p)>;
// CHECK-DAG: /*NumAddrSpace*/2, /*AddrSpace*/1, /*AddrSpace*//* 200(*/0xC8, 0x01/*)*/,
def near_load : PatFrag<(ops node:$p), (load $p)> { let IsLoad = 1; let AddressSpaces = [1, 200]; }
def : Pat<(i32 (near_load GPR:$p)), (LOAD GPR:$p)>;

class Swap : PatFrag<(ops node:$p, node:$a), (atomic_swap $p, $a)> { let IsAtomic = 1; }
// CHECK-DAG: GIM_CheckAtomicOrdering, /*MI*/0, /*Order*/(uint8_t)AtomicOrdering::Monotonic,
def relaxed_swap : Swap { let IsAtomicOrderingMonotonic = 1; }
// CHECK-DAG: GIM_CheckAtomicOrderingWeakerThan, /*MI*/0, /*Order*/(uint8_t)AtomicOrdering::Release,
def weak_swap : Swap { let IsAtomicOrderingReleaseOrStronger = 0; }
foreach swap = [relaxed_swap, weak_swap] in
  def : Pat<(i32 (swap GPR:$p, GPR:$a)), (SWAP GPR:$p, GPR:$a)>;
// CHECK-DAG: GIM_CheckHasNoUse, /*MI*/0,
def unused_add : PatFrag<(ops node:$p, node:$a), (atomic_load_add $p, $a)> { let HasNoUse = 1; }
def : Pat<(unused_add GPR:$p, GPR:$a), (BUMP GPR:$p, GPR:$a)>;

// CHECK-DAG: GIM_RecordNamedOperand, /*MI*/0, /*Op*/2, /*StoreIdx*/0, // Name : pred:{{[0-9]+}}:x
// CHECK-DAG: GIM_CheckCxxInsnPredicate, /*MI*/0, /*FnId*/GIMT_Encode2(GICXXPred_MI_Predicate_flipped),
// CHECK-DAG: llvm_unreachable("flipped should have returned");
def flipped : PatFrag<(ops node:$x, node:$y), (srl $y, $x), [{ return test(Operands); }]> {
  let PredicateCodeUsesOperands = 1;
  let GISelPredicateCode = [{ auto Shift = Operands[0];
    return test(Shift); }];
}
def : Pat<(flipped GPR:$a, GPR:$b), (TWO GPR:$a, GPR:$b)>;
def : Pat<(flipped (i32 7), GPR:$b), (ONE GPR:$b)>;

// CHECK-DAG: GIM_RecordInsnIgnoreCopies, /*DefineMI*/1, /*MI*/0, /*OpIdx*/1,
def : Pat<(i32 (ctpop (i32 (ctlz GPR:$a)))), (ONE GPR:$a)>, GISelFlags { let GIIgnoreCopies = 1; }

#ifdef SINCE_19
// FROM19: GIM_CheckHasOneUse, /*MI*/1,
def lone : PatFrag<(ops node:$a), (cttz $a)> { let HasOneUse = 1; }
def : Pat<(i32 (ctpop (i32 (lone GPR:$a)))), (ONE GPR:$a)>;
#endif
#ifdef SINCE_20
// FROM20: GIM_CheckLiteralInt, /*MI*/0, /*Op*/2, GIMT_Encode8(16),
def : Pat<(sext_inreg GPR:$a, i16), (ONE GPR:$a)>;
#endif
#ifdef SINCE_21
// FROM21: GIM_CheckLeafOperandPredicate, /*MI*/0, /*MO*/1, /*Predicate*/GIMT_Encode2(GICXXPred_MO_Predicate_positive),
def positive : PatLeaf<(i32 GPR:$a), [{ return isPositive(Op); }]> {
  let GISelLeafPredicateCode = [{ return isPositive(Reg); }];
}
def : Pat<(abs positive:$a), (ONE GPR:$a)>;
#endif
