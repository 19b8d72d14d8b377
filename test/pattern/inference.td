// Each kind of constraint decides a type that the pattern does not spell out.
// RUN: %same-both -gen-dag-isel -DWIDE %s > %t
// RUN: FileCheck %s < %t
include "PatternBase.inc"

def VMOV : Unary<VEC, VEC>;
def LANE : Unary<FPR, VEC>;
def FMOV : Unary<FPR, FPR>;
def MOV : Unary<GPR, GPR>;
def NARROW : Unary<GPR, Wide>;

// Narrower than f64 leaves f32.
// CHECK-DAG: Src: (fpround:{ *:[f32] } FPR:{ *:[f64] }:$a)
def : Pat<(fpround FPR:$a), (FMOV $a)>;

// Only v4f32 has elements that FPR holds.
// CHECK-DAG: Src: (extractelt:{ *:[f32] } VEC:{ *:[v4f32] }:$a, 0:{ *:[iPTR] })
def : Pat<(extractelt VEC:$a, 0), (LANE $a)>;

// Only v2i32 is a part of another vector.
// CHECK-DAG: Src: (extract_subvector:{ *:[v2i32] } VEC:{ *:[v4i32] }:$a, 2:{ *:[i32] })
def : Pat<(extract_subvector VEC:$a, (i32 2)), (VMOV $a)>;

// A conversion keeps the number of elements.
// CHECK-DAG: Src: (sint_to_fp:{ *:[v4f32] } VEC:{ *:[v4i32] }:$a)
def : Pat<(sint_to_fp VEC:$a), (VMOV $a)>;

def SDTPun : SDTypeProfile<1, 1, [SDTCisSameSizeAs<0, 1>, SDTCVecEltisVT<1, i32>]>;
def pun : SDNode<"SmallISD::PUN", SDTPun>;
// CHECK-DAG: Src: (pun:{ *:[f64] } VEC:{ *:[v2i32] }:$a)
def : Pat<(pun VEC:$a), (LANE $a)>;

// Wider than the type that is spelt out leaves i64.
// CHECK-DAG: Src: (sext_inreg:{ *:[i64] } (undef:{ *:[i64] }), i32:{ *:[Other] })
def : Pat<(sext_inreg undef, i32), (IMPLICIT_DEF)>;

// A pointer takes the one type of its register, and stays iPTR where nothing says more.
// CHECK-DAG: Src: (ld:{ *:[i32] } GPR:{ *:[i32] }:$p)
def : Pat<(load GPR:$p), (MOV $p)>;

// A bitconvert between equal types goes away.
// CHECK-DAG: Src: (abs:{ *:[v4i32] } VEC:{ *:[v4i32] }:$a)
def : Pat<(v4i32 (abs (bitconvert (v4i32 VEC:$a)))), (VMOV $a)>;

// A register that is the whole result may change its type.
// CHECK-DAG: Dst: VEC:{ *:[v4f32] }:$a
def : Pat<(v4f32 (bitconvert (v8i16 VEC:$a))), (v4f32 VEC:$a)>;

// Any type will do between two instructions, and the lowest is taken.
// CHECK-DAG: Dst: (VMOV:{ *:[v4f32] } (VMOV:{ *:[v8i16] } ?:{ *:[v4f32] }:$a))
def : Pat<(fneg (v4f32 VEC:$a)), (VMOV (VMOV $a))>;

// The first of the Defs is a result, and default operands need no child.
def always : OperandWithDefaultOps<i32, (ops (i32 14))>;
def compare : SDNode<"SmallISD::CMP", SDTypeProfile<1, 2, [SDTCisSameAs<1, 2>]>>;
let Defs = [FLAGS] in
def CMP : Op<(outs), (ins GPR:$a, always:$when, GPR:$b)>;
// CHECK-DAG: Src: (compare:{ *:[i32] } GPR:{ *:[i32] }:$a, GPR:{ *:[i32] }:$b)
def : Pat<(compare GPR:$a, GPR:$b), (CMP $a, $b)>;

// The parts of an operand are given one by one.
def pair : Operand<iPTR> { let MIOperandInfo = (ops GPR, i64imm); }
def LOAD : Op<(outs Wide:$d), (ins pair:$at)>;
// CHECK-DAG: Dst: (LOAD:{ *:[i64] } ?:{ *:[i32] }:$p, 0:{ *:[i64] })
def : Pat<(load GPR:$p), (LOAD $p, 0)>;
