// Operand values with which an instruction is decoded as an unrelated one.
// RUN: %ctblgen -lint -Wencoding-overlap %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %ctblgen -lint %s 2>&1 | count 0
include "MachineCode.inc"

// CHECK: :[[@LINE+1]]:{{.*}} warning: 'LD' with $k = 5 is the word 0x0114, which is decoded as 'NEG'
def LD : Op<1, "ld $p, $k", (ins GPR:$p, i32imm:$k)> { bits<2> p; bits<6> k; let Inst{7-0} = {k, p}; }
def NEG : Op<1, "neg $p", (ins GPR:$p)> { bits<2> p; let Inst{7-0} = {0b000101, p}; }

// A special case with zeros is meant.
def ADD : Binary<2, "add $d, $a, $b">;
def MOVE : Op<2, "move $d, $a", (ins GPR:$a), (outs GPR:$d)> { bits<2> d; bits<2> a; let Inst{7-0} = {0b00, d, a, 0b00}; }

// No register of the class has the number 1, and no subtarget has both of the last two.
def INC : Op<3, "inc $a", (ins Upper:$a)> { bits<2> a; let Inst{7-0} = {0b000000, a}; }
def FILL : Op<3, "fill"> { let Inst{7-0} = 1; }
def OLD : Op<4, "old $k", (ins i32imm:$k)>, Requires<[NoA]> { bits<8> k; let Inst{7-0} = k; }
def NEW : Op<4, "new $k", (ins i32imm:$k)>, Requires<[HasA]> { bits<4> k; let Inst{7-0} = {0b0001, k}; }

// Mnemonics that only start alike are unrelated, and the type says that it takes the value.
def simm6 : Operand<i32>, ImmLeaf<i32, [{ return isInt<6>(Imm); }]> { let DecoderMethod = "decode"; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: 'ORI' with $k = 9 {{.*}} decoded as 'OR'
def ORI : Op<5, "ori $p, $k", (ins GPR:$p, simm6:$k)> { bits<2> p; bits<6> k; let Inst{7-0} = {k, p}; }
def OR : Op<5, "or $p", (ins GPR:$p)> { bits<2> p; let Inst{7-0} = {0b001001, p}; }

// Zeros do not make a special case of an instruction that computes something else.
// CHECK: :[[@LINE+1]]:{{.*}} warning: 'SUB' with $b = R0 {{.*}} decoded as 'CLZ'
def SUB : Binary<6, "sub $d, $a, $b"> { let Pattern = [(set GPR:$d, (sub GPR:$a, GPR:$b))]; }
def CLZ : Op<6, "clz $d, $a", (ins GPR:$a), (outs GPR:$d)> {
  bits<2> d; bits<2> a;
  let Inst{7-0} = {0b00, d, a, 0b00};
  let Pattern = [(set GPR:$d, (ctlz GPR:$a))];
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: 'XOR' with $d = R1, $a = R0, $b = R0 {{.*}} decoded as 'HALT'
def XOR : Binary<7, "xor $d, $a, $b">;
def HALT : Op<7, "halt"> { let Inst{7-0} = 0b00010000; }
