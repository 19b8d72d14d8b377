// RUN: %same-both -gen-x86-mnemonic-tables %s | FileCheck %s --check-prefixes=CHECK,ATT
// RUN: %same -gen-x86-mnemonic-tables -asmwriternum=1 %s | FileCheck %s --check-prefixes=CHECK,INTEL
// RUN: not %ctblgen -gen-x86-mnemonic-tables -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG
include "X86Tables.inc"

// ATT-DAG:   return Opcode == ADD16;
// INTEL-DAG: case ADD16:
def ADD16 : X86Inst<0, 1, "add{w}\t{$a, $b|$b, $a}">;
def ADD32 : X86Inst<0, 1, "add{l}\t{$a, $b|$b, $a}">;
// CHECK-DAG: bool isCMOVCC{{L?}}(unsigned Opcode) {
def CMOV : X86Inst<0, 1, "cmov${cond}{l}\t$a">;
// CHECK-DAG: return Opcode == Forced;
let isCodeGenOnly = 1, ForceDisassemble = 1 in
def Forced : X86Inst<0, 1, "forced">;

// Enough mnemonics, of every length, that their order shows each growth of LLVM's hash table.
foreach n = 1...150 in
  def I#n : X86Inst<0, 1, !interleave(!listsplat("x", n), "")>;

// RUN: %ctblgen -gen-x86-mnemonic-tables %s | not grep Hidden
def HiddenPseudo : X86Inst<0, 0, "a">;
def HiddenPrefix : X86Inst<0, 10, "a">;
def HiddenAlias : X86Inst<0, 1, "a"> { let isAsmParserOnly = 1; }
def HiddenCopy : X86Inst<0, 1, "a"> { let isCodeGenOnly = 1; }
def HiddenText : X86Inst<0, 1, "a"> { let AsmVariantName = "NonParsable"; }

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: 'Open' needs a field 'Opcode' that is a constant byte
def Open : X86Inst<?, 1, "a">;
#endif
