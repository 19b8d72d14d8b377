// A `let` that takes a bit from an opcode.
// RUN: %ctblgen -lint -Wnarrowed-field %s 2>&1 | FileCheck %s --implicit-check-not=warning:
include "MachineCode.inc"

def LI : Op<1, "li $k", (ins i32imm:$k)> {
  bits<9> k;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this reaches into bit 8 of Inst, {{.*}} so 'LI' loses a part of its opcode{{.*}} [-Woverwritten-field]
  let Inst{8-0} = k;
}

class Function<bits<4> function> : Plain<2, "f"> {
  let Inst{3-0} = function;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this overwrites bit 3 of 'function'
  let Inst{7-3} = 0;
}
def F : Function<9>;

// Operands are laid over a whole word on purpose.
class Word<bits<16> word> : Op<0, "w $a", (ins GPR:$a)> {
  bits<2> a;
  let Inst = word;
  let Inst{1-0} = a;
}
def W : Word<0x400>;
