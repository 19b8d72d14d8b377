// A target named WebAssembly gets a table for each prefix byte.
// RUN: %same -gen-disassembler %s | FileCheck %s
// RUN: not %ctblgen -gen-disassembler %s -DWRONG 2>&1 | FileCheck %s --check-prefix=WRONG
include "llvm/Target/Target.td"

def Set : InstrInfo;
def WebAssembly : Target { let InstructionSet = Set; }

class Op<bits<32> pattern, string text, dag ins = (ins)> : Instruction {
  let Namespace = "WebAssembly";
  let OutOperandList = (outs);
  let InOperandList = ins;
  let AsmString = text;
  bits<32> Inst = pattern;
  bit StackBased = 1;
  bit IsCanonical = 0;
}

def A : Op<1, "longer">;
def B : Op<1, "short", (ins i32imm:$a, f32imm:$b)>;
def C : Op<2, "canonical"> { let IsCanonical = 1; }
def D : Op<2, "d">;
def E : Op<0xfc03, "prefixed", (ins f32imm:$a)>;
def NONE : Op<-1, "none">;

// CHECK:      InstructionTable0[] = {
// CHECK-NEXT: ET_Unused
// CHECK-NEXT: // 0x1: short
// CHECK-NEXT: ET_Instruction, 2, 0 },
// CHECK-NEXT: // 0x2: canonical
// CHECK:      ET_Prefix
// CHECK:      // 0x3: prefixed
// CHECK-NEXT: ET_Instruction, 1, 0 },
// CHECK:      { 252, InstructionTable252 },

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: the Inst of 'LONG' must be a constant of up to three bytes, or -1
def LONG : Op<0x1000000, "long">;
// WRONG: :[[@LINE+1]]:{{.*}} error: no instruction with the opcode of 'REGISTER' is StackBased
def REGISTER : Op<9, "register"> { let StackBased = 0; }
#endif
