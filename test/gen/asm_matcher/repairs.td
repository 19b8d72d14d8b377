// Where llvm-tblgen 22 writes code that does not compile, or a byte of an address, the matcher is
// what the description means.
// RUN: %ctblgen -gen-asm-matcher %s | FileCheck %s
include "Assembly.td"

// The first of several variants has no name.
def Named : AsmParserVariant {
  let Name = "named";
  let Variant = 1;
}
def : MnemonicAlias<"ld", "load", "named">;
// CHECK: applyMnemonicAliases(
// CHECK-NEXT: switch (VariantID) {
// CHECK: case 1:
// CHECK: Mnemonic = "load";

// An alias fixes an output that is tied to an operand of another class, so no two words must agree.
def WIDEN : Inst<"widen $d, $old", (ins Low:$old), (outs GPR:$d)> { let Constraints = "$old = $d"; }
def : InstAlias<"zap now, $r", (WIDEN R0, Low:$r)>;
// CHECK: /* zap */, T::WIDEN, Convert__regR0__Tie255_2_2__Reg1_1,

def T : AsmTarget { let AssemblyParserVariants = [DefaultAsmParserVariant, Named]; }
