// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -Wdoubtful-commutable %s 2>&1 | FileCheck --check-prefix=DOUBT %s

include "PatternBase.inc"
include "GPRPointers.td"

class Swaps<dag source> : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, source)]> {
  let isCommutable = 1;
}

// CHECK: warning: ANDN has isCommutable, {{.*}} [-Wnot-commutable]
def ANDN : Swaps<(and GPR:$a, (not GPR:$b))>;
// CHECK: warning: SLT has isCommutable
def SLT : Swaps<(setlt GPR:$a, GPR:$b)>;
// CHECK: :[[#@LINE+2]]:{{.*}} warning: SUB has isCommutable
// CHECK: note: it is selected for (sub GPR:$a, GPR:$b)
def SUB : Swaps<(sub GPR:$a, GPR:$b)>;

def NAND : Swaps<(not (and GPR:$a, GPR:$b))>;
def SEQ : Swaps<(seteq GPR:$a, GPR:$b)>;
def DIFF : Swaps<(abs (sub GPR:$a, GPR:$b))>;
def MIN : Swaps<(select (i32 (setlt GPR:$a, GPR:$b)), GPR:$a, GPR:$b)>;

// The back end's C++ may choose other inputs than the first two.
// DOUBT: warning: MAC has isCommutable, {{.*}} [-Wdoubtful-commutable]
let isCommutable = 1 in
def MAC : Op<(outs GPR:$d), (ins GPR:$s, GPR:$a, GPR:$b), [(set GPR:$d, (add GPR:$s, (mul GPR:$a, GPR:$b)))]>;

// A node of the target's own may commute without saying so.
// DOUBT: warning: MIX has isCommutable, {{.*}} [-Wdoubtful-commutable]
def mix : SDNode<"SmallISD::MIX", SDTIntBinOp>;
def MIX : Swaps<(mix GPR:$a, GPR:$b)>;

// One symmetric pattern shows that the instruction commutes.
def XOR : Swaps<(xor GPR:$a, GPR:$b)>;
def : Pat<(usubsat GPR:$a, GPR:$b), (XOR $a, $b)>;

// The back end turns this one into its reversed form.
class Reversible<bit original> {
  string Base = "shift";
  bit IsOriginal = original;
}
def getCommuted : InstrMapping {
  let FilterClass = "Reversible";
  let RowFields = ["Base"];
  let ColFields = ["IsOriginal"];
  let KeyCol = ["1"];
  let ValueCols = [["0"]];
}
def SHL : Swaps<(shl GPR:$a, GPR:$b)>, Reversible<1>;
def SHLREV : Binary, Reversible<0>;
