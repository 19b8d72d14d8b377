// The releases differ in the text that they allow around the names of a TwoOperandAliasConstraint.
// RUN: %same -gen-asm-matcher %if since-22 %{-DTRIMMED%} %else %{-DLOOSE%} %s 2> %t | FileCheck %s
// RUN: FileCheck --check-prefix=WARNING %s < %t
// RUN: not %ctblgen -gen-asm-matcher -DLOOSE -DTRIMMED %s 2>&1 | FileCheck --check-prefix=OTHER %s
include "Assembly.td"

class Short<string name, string constraint>
    : Inst<name # " $d, $a, $b", (ins GPR:$a, Low:$b), (outs GPR:$d)> {
  let TwoOperandAliasConstraint = constraint;
}

// CHECK: /* mul */, T::MUL{{.*}}, Convert__Reg1_0__Reg1_0__Reg1_1,
// OTHER: in the TwoOperandAliasConstraint of 'MUL{{1|2}}' is not the $name of an operand
#ifdef LOOSE
def MUL1 : Short<"mul", "drop $a only= keep $d">;
#endif
#ifdef TRIMMED
def MUL2 : Short<"mul", " $a  = $d ">;
#endif

// CHECK: /* sub */, T::SUB, Convert__Reg1_0__Reg1_1__Reg1_1,
// WARNING: :[[@LINE+1]]:{{.*}} warning: {{.*}} names one operand twice{{.*}} [-Wtwo-operand-alias]
def SUB : Short<"sub", "$a = $a">;

def T : AsmTarget;
