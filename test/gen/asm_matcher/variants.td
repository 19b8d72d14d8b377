// Variants split strings by their own characters, and choose their instructions and aliases.
// RUN: %same -gen-asm-matcher %s | FileCheck %s
// RUN: %same -gen-asm-matcher -asmparsernum=1 %s | FileCheck %s --check-prefix=ALGEBRAIC
include "Assembly.td"

def MOVE : Inst<"mov.w {%r3, $d|$d, R3}", (ins), (outs GPR:$d)>;
def PUSH : Inst<"push \\{${a}r1\\}+$4!", (ins GPR:$a)> { let AsmVariantName = "att"; }

def : TokenAlias<".word", ".w">;
def : MnemonicAlias<"Plus", "add">;
def : MnemonicAlias<"plus", "addf">, Requires<[IsFast, IsNarrow]>;
def : MnemonicAlias<"ld", "LOAD", "intel">;

def Att : AsmParserVariant {
  let Name = "att";
  let RegisterPrefix = "%";
}
def Intel : AsmParserVariant {
  let Name = "intel";
  let Variant = 1;
  let BreakCharacters = ".";
}
def Algebraic : AsmParser { let HasMnemonicFirst = 0; }
def T : AsmTarget {
  let AssemblyParsers = [DefaultAsmParser, Algebraic];
  let AssemblyParserVariants = [Att, Intel];
}

// CHECK: applyMnemonicAliases(
// CHECK: case 1:
// CHECK: Mnemonic = "load"; // "ld"
// CHECK: if (Features.test(Feature_IsFastBit) && Features.test(Feature_IsNarrowBit)) // "plus"
// CHECK-NEXT: Mnemonic = "addf";
// CHECK-NEXT: else
// CHECK-NEXT: Mnemonic = "add";
// CHECK: OptionalMatchClass = 1,
// CHECK-NEXT: MCK__DOT_word,
// CHECK: MatchTable0[] = {
// CHECK: /* mov.w */, T::MOVE, {{.*}} { MCK_R3, MCK_GPR }
// CHECK-NEXT: T::PUSH, {{.*}} { MCK__123_, MCK_GPR, MCK_r1, MCK__125_, MCK__43_, MCK__36_4, MCK__EXCLAIM_ }
// CHECK: MatchTable1[] = {
// CHECK: /* mov */, T::MOVE, {{.*}} { MCK__DOT_w, MCK_GPR, MCK_R3 }
// CHECK-NEXT: };

// ALGEBRAIC: T::ADD, Convert__Reg1_1__Reg1_2__Reg1_3, AMFBS_None, { MCK_add, MCK_GPR,
// ALGEBRAIC: unsigned SIndex = Mnemonic.empty() ? 0 : 1;
