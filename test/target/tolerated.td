// Doubtful descriptions that llvm-tblgen accepts give the same bytes, and a warning.
// DEFINE: %{same} = %same %s 2>%t
// RUN: %{same} -gen-emitter -DPARTS | FileCheck %s --check-prefix=PARTS
// RUN: FileCheck %s --check-prefix=PARTS-WARN < %t
// RUN: %{same} -gen-instr-info -DWORDS | FileCheck %s --check-prefix=WORDS
// RUN: FileCheck %s --check-prefix=WORDS-WARN < %t
// RUN: %{same} -gen-asm-writer -DBRACE | FileCheck %s --check-prefix=BRACE
// RUN: FileCheck %s --check-prefix=BRACE-WARN < %t
// RUN: %if until-21 %{ %{same} -gen-emitter -DMODES | FileCheck %s --check-prefix=MODES %}
// RUN: %if until-21 %{ FileCheck %s --check-prefix=MODES-WARN < %t %}
include "Instructions.inc"

#ifdef PARTS
// PARTS:      // op: offset
// PARTS-NEXT: MI.getOperand(3)
// PARTS-WARN: :[[@LINE+1]]:{{.*}} warning: '$offset' of 'A' follows variable_ops, and so stands for operand 3 instead of 1
def A : Inst<(outs variable_ops), (ins (mem $base, $offset):$first, mem:$second)> {
  bits<8> offset;
  bits<8> Inst = offset;
}
#endif

#ifdef WORDS
// WORDS: MCOI_TIED_TO(0){{.*}}MCOI::OPERAND_IMMEDIATE, 0
// WORDS-WARN: :[[@LINE+1]]:{{.*}} warning: '$other' in a constraint of 'A' is ignored
def A : Inst<(outs Low:$dst), (ins Low:$src, i32imm:$other)> {
  let Constraints = " $src $other =  $dst";
}
#endif

#ifdef BRACE
// BRACE: "open first\0
// BRACE-WARN: :[[@LINE+1]]:{{.*}} warning: a '{' in the assembly string of 'A' is never closed
def A : Inst { let AsmString = "open {first|second"; }
def B : Inst { let AsmString = "bundle {"; }
#endif

#ifdef MODES
def Wide : HwMode<"", []>;
def One : InstructionEncoding { bits<8> Inst = 1; }
def Two : InstructionEncoding { bits<8> Inst = 2; }
// MODES:      InstBits_Wide[]
// MODES:      UINT64_C(1), // A
// MODES-WARN: :[[@LINE+1]]:{{.*}} warning: 'Both' chooses both 'One' and 'Two' for hardware mode 'Wide'
def Both : EncodingByHwMode<[Wide, Wide], [One, Two]>;
def A : Inst { let EncodingInfos = Both; }
#endif
