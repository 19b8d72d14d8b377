// Assembly strings: escapes, modifiers, print methods and variants, for each of two writers.
// RUN: %same-both -gen-asm-writer %s | FileCheck %s --check-prefixes=CHECK,FIRST
// RUN: %same -gen-asm-writer -asmwriternum=1 %s | FileCheck %s --check-prefixes=CHECK,SECOND
// RUN: %same -gen-asm-writer --long-string-literals=0 %s | FileCheck %s --check-prefix=CHARS
// RUN: not %ctblgen -gen-asm-writer -asmwriternum=2 %s 2>&1 | FileCheck %s --check-prefix=THIRD
include "Assembly.td"

def label : Imm<ImmAsmOperand, "printLabel"> { let OperandType = "OPERAND_PCREL"; }

def MOVE : Inst<"mov{l|}\t{$s, $d|$d, $s}", (ins GPR:$s), (outs GPR:$d)>;
def JUMP : Inst<"jump $to${:comment}", (ins label:$to)>;
def ODD : Inst<"${a:high}$$\\{\"x\"\\}\\|\n", (ins GPR:$a)>;
def SILENT : Inst<"">;

def Second : AsmWriter {
  let AsmWriterClassName = "OtherPrinter";
  let Variant = 1;
  let PassSubtarget = 1;
}
def T : AsmTarget { let AssemblyWriters = [DefaultAsmWriter, Second]; }

// FIRST: TInstPrinter::getMnemonic(
// FIRST: "movl\t\{{0+}}"
// SECOND: TOtherPrinter::getMnemonic(
// SECOND: "mov\t\{{0+}}"
// CHECK: 0U, // SILENT
// FIRST: // JUMP
// FIRST-NEXT: printLabel(MI, Address, 0, O);
// FIRST-NEXT: PrintSpecial(MI, O, "comment");
// FIRST: // MOVE
// FIRST-NEXT: printOperand(MI, 1, O);
// SECOND: // ADD, ADDI, LOAD, MOVE
// SECOND-NEXT: printOperand(MI, 0, STI, O);
// CHECK: // ODD
// CHECK-NEXT: printOperand(MI, 0, {{(STI, )?}}O, "high");
// CHECK-NEXT: O << "${\"x\"}|\n";
// CHECK: ::printAliasInstr(
// CHECK-NEXT: return false;

// CHARS: 'j', 'u', 'm', 'p', {{.*}}0,
// THIRD: strings.td:{{.*}} error: {{.*}}AssemblyWriters
