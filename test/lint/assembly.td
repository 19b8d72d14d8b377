// Assembly strings that leave an operand out, or that another instruction has too.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %ctblgen -lint -Wall %s 2>&1 | FileCheck %s --check-prefix=ALL
include "MachineCode.inc"

def MAX : Binary<1, "max $d, $a, $b">;
// CHECK: :[[@LINE+1]]:{{.*}} warning: 'MAXU' is never assembled: its syntax also fits 'MAX'{{.*}} [-Wambiguous-syntax]
def MAXU : Binary<2, "max $d, $a, $b"> { let Predicates = []; }

// Features, or an alias with another mnemonic, make both reachable.
def MIN : Binary<3, "min $d, $a, $b"> { let Predicates = [HasA]; }
def MIN_OLD : Binary<4, "min $d, $a, $b">;
def OR : Binary<5, "or $d, $a, $b">;
def OR_LONG : Binary<6, "or $d, $a, $b">;
def : InstAlias<"or.l $d, $a, $b", (OR_LONG GPR:$d, GPR:$a, GPR:$b), 0>;

def PUSH4 : Op<7, "push $k", (ins i32imm:$k)> { bits<4> k; let Inst{7-0} = {0b0000, k}; }
// ALL: :[[@LINE+1]]:{{.*}} warning: 'PUSH8' is never assembled: its syntax also fits 'PUSH4'{{.*}} [-Wambiguous-form]
def PUSH8 : Op<8, "push $k", (ins i32imm:$k)> { bits<8> k; let Inst{7-0} = k; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: the assembly string of 'SUB' has '$a' twice and no '$b'{{.*}} [-Wmisprinted-operand]
def SUB : Binary<9, "sub $d, $a, $a">;
// CHECK: :[[@LINE+1]]:{{.*}} warning: '$b' of 'XOR' is encoded but is not in its assembly string{{.*}} [-Wunprinted-operand]
def XOR : Binary<10, "xor ${d}, $a, b">;
def ACC : Binary<11, "acc $d, $b"> { let Constraints = "$a = $d"; }
