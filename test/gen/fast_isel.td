// FastISel gets the patterns of one operator whose operands pass straight to one instruction.
// RUN: %same-both -gen-fast-isel %s | FileCheck --implicit-check-not=SKIPPED %s
// RUN: %ctblgen -gen-fast-isel --stable %s | FileCheck --check-prefix=STABLE %s
// RUN: not %ctblgen -gen-fast-isel -DWRONG %s 2>&1 | FileCheck --check-prefix=WRONG %s

include "PatternBase.inc"

def HasFast : Predicate<"S->hasFast()">;
def simm8 : ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def low : SubRegIndex<32>;

// CHECK:  static bool Predicate_simm8(int64_t Imm) {
// STABLE: static bool Predicate_anonymous_0(int64_t Imm) {

// CHECK:      [[REG:Register|unsigned]] fastEmit_ISD_FP_TO_SINT_MVT_f32_r(MVT RetVT, [[REG]] Op0) {
// CHECK-NEXT:   if (RetVT.SimpleTy != MVT::i32)
def FTOI : Op<(outs GPR:$d), (ins FPR:$a), [(set GPR:$d, (fp_to_sint f32:$a))]>;

// CHECK:      [[REG]] fastEmit_ISD_SINT_TO_FP_MVT_i32_MVT_f32_r([[REG]] Op0) {
// CHECK:      switch (RetVT.SimpleTy) {
// CHECK-NEXT:   case MVT::f32: return fastEmit_ISD_SINT_TO_FP_MVT_i32_MVT_f32_r(Op0);
def ITOF : Unary<FPR, GPR>;
foreach type = [f32, f64] in
  def : Pat<(type (sint_to_fp GPR:$a)), (ITOF $a)>;

// CHECK: return fastEmitInst_extractsubreg(RetVT, Op0, low);
def narrow : SDNode<"SmallISD::NARROW", SDTypeProfile<1, 1, []>>;
def : Pat<(i32 (narrow GPR:$a)), (EXTRACT_SUBREG GPR:$a, low)>;

// CHECK:      [[REG]] fastEmit_ISD_ADD_MVT_i32_rr(
// CHECK:        if ((S->hasFast())) {
// CHECK-NEXT:     return fastEmitInst_rr(Small::FASTADD, &Small::GPRRegClass, Op0, Op1);
// CHECK-NEXT:   }
// CHECK-NEXT:   return fastEmitInst_rr(Small::ADD, &Small::GPRRegClass, Op0, Op1);
class Add : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def ADD : Add;
def FASTADD : Add { let Predicates = [HasFast]; }
def SKIPPED1 : Add { let FastISelShouldIgnore = 1; }

// CHECK:      TII.get(TargetOpcode::COPY), Small::R0).addReg(Op1);
// CHECK-NEXT: return fastEmitInst_r(Small::SHL0, &Small::GPRRegClass, Op0);
def SHL0 : Op<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (shl GPR:$a, R0))]>;

// Operands in another order, and two instructions, are beyond FastISel.
def SKIPPED2 : Binary;
def : Pat<(sub GPR:$a, GPR:$b), (SKIPPED2 $b, $a)>;
def : Pat<(xor GPR:$a, GPR:$b), (SKIPPED2 (SHL0 $a), $b)>;

// CHECK:      [[REG]] fastEmit_ri(MVT VT, MVT RetVT, unsigned Opcode, [[REG]] Op0, uint64_t imm1) override {
// CHECK-NEXT:   if (VT == MVT::i32 && Predicate_simm8(imm1))
// CHECK-NEXT:     if ([[REG]] Reg = fastEmit_ri_Predicate_simm8(VT, RetVT, Opcode, Op0, imm1))
class WithConstant<SDNode node, SDPatternOperator leaf>
    : Op<(outs GPR:$d), (ins GPR:$a, i32imm:$k), [(set GPR:$d, (node GPR:$a, leaf:$k))]>;
def ADDI : WithConstant<add, imm>;
def ORI : WithConstant<or, simm8>;
def XORI : WithConstant<xor, ImmLeaf<i32, [{ return Imm > 0; }]>>;

// CHECK: return fastEmitInst_f(Small::FLI, &Small::FPRRegClass, f0);
// CHECK: return fastEmitInst_i(Small::LI, &Small::GPRRegClass, imm0);
def FLI : Op<(outs FPR:$d), (ins f32imm:$k), [(set f32:$d, fpimm:$k)]>;
def LI : Op<(outs GPR:$d), (ins i32imm:$k), [(set GPR:$d, imm:$k)]>;

#ifdef WRONG
// WRONG: fast_isel.td:[[#@LINE+3]]:{{.*}} error: FastISel cannot choose this pattern for ISD::MUL on i32, since another has the same predicates
// WRONG: fast_isel.td:[[#@LINE+1]]:{{.*}} note: that pattern is here
def : Pat<(mul GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(mul GPR:$a, GPR:$b), (FASTADD $a, $b)>;
// WRONG: fast_isel.td:[[#@LINE+1]]:{{.*}} error: {{.*}} since another is tried first and has no predicates
def : Pat<(sdiv GPR:$a, GPR:$b), (FASTADD $a, $b)>, Requires<[HasFast]>;
def : Pat<(sdiv GPR:$a, GPR:$b), (ADD $a, $b)>;
#endif
