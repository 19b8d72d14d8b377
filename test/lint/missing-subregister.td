// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

include "PatternBase.inc"
include "GPRPointers.td"

let Namespace = "Small" in {
  def lo : SubRegIndex<32>;
  def hi : SubRegIndex<32, 32>;
  def byte : SubRegIndex<8>;
  def P0 : Register<"p0"> { let SubRegs = [R0, R1]; let SubRegIndices = [lo, hi]; }
}
def Pair : RegisterClass<"Small", [i64], 64, (add P0)>;
def NEG : Unary<GPR, GPR>;
def WIDEN : Unary<Pair, GPR>;

// CHECK: :[[#@LINE+2]]:{{.*}} warning: no register of Pair has the subregister byte, {{.*}} [-Wmissing-subregister]
// CHECK: note: Pair is defined here
def A : Pat<(i64 (zext GPR:$a)), (REG_SEQUENCE Pair, $a, byte, (NEG $a), hi)>;
// CHECK: :[[#@LINE+1]]:{{.*}} warning: REG_SEQUENCE fills lo twice
def B : Pat<(i64 (sext GPR:$a)), (REG_SEQUENCE Pair, $a, lo, (NEG $a), lo)>;
// CHECK: :[[#@LINE+1]]:{{.*}} warning: EXTRACT_SUBREG uses hi on a value of type i32
def C : Pat<(i32 (ctpop GPR:$a)), (EXTRACT_SUBREG (NEG $a), hi)>;
// CHECK: :[[#@LINE+1]]:{{.*}} warning: INSERT_SUBREG uses byte on a value of type i64
def D : Pat<(i64 (anyext GPR:$a)), (INSERT_SUBREG (IMPLICIT_DEF), $a, byte)>;

def E : Pat<(i32 (trunc Pair:$p)), (EXTRACT_SUBREG $p, lo)>;
def F : Pat<(bswap GPR:$a), (EXTRACT_SUBREG (WIDEN $a), hi)>;
def G : Pat<(i64 (zext (ctlz GPR:$a))), (REG_SEQUENCE Pair, $a, lo, (NEG $a), hi)>;
