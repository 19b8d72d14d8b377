// What does not fit in an opcode's 64 bits is printed by a switch, whose cases are shared by
// instructions that differ in at most one step.
// RUN: %same -gen-asm-writer %s | FileCheck %s
include "Assembly.td"

// Sixteen ways to go on at each step, none of which settles the next, cost four bits a step.
defvar stems = !foreach(i, !range(256),
  "op " # !interleave(!foreach(step, !range(20),
    "${a:m" # !and(!add(i, !mul(step, !srl(i, 4))), 15) # "}"), ""));
foreach i = 0...255 in
  def FILL#i : Inst<stems[i], (ins GPR:$a)>;

def TAIL0 : Inst<stems[17] # ";$a.x", (ins GPR:$a)>;
def TAIL1 : Inst<stems[17] # ";$a.y", (ins GPR:$a)>;
def TAIL2 : Inst<stems[17] # ":$a.x", (ins GPR:$a)>;
def TAIL3 : Inst<stems[17] # ";$a.x", (ins GPR:$a)>;

def T : AsmTarget;

// CHECK: uint64_t Bits = 0;
// CHECK: Bits |= (uint64_t)OpInfo1
// CHECK: case T::TAIL0:
// CHECK-NEXT: case T::TAIL1:
// CHECK-NEXT: case T::TAIL3:
// CHECK: case T::TAIL0:
// CHECK-NEXT: case T::TAIL3:
// CHECK-NEXT: O << ".x";
// CHECK-NEXT: break;
// CHECK-NEXT: case T::TAIL1:
// CHECK-NEXT: O << ".y";
// CHECK: case T::TAIL2:
// CHECK-NOT: switch
// CHECK: O << ':';
