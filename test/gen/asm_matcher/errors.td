// Independent mistakes are all reported in one run.
// RUN: not %ctblgen -gen-asm-matcher --error-limit=0 %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
include "Assembly.td"

// CHECK: :[[@LINE+1]]:{{.*}} error: the assembly string "" of 'B01' is blank; set isCodeGenOnly
def B01 : Inst<"">;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} goes on to a second line
def B02 : Inst<"one\ntwo">;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} has ';', which starts a comment
def B03 : Inst<"op ; why">;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} starts with an operand
def B04 : Inst<"$a = 0", (ins GPR:$a)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the assembler cannot match the modifier in "${a:hi}"
def B05 : Inst<"op ${a:hi}", (ins GPR:$a)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} has a '${' that is never closed
def B08 : Inst<"op ${a", (ins GPR:$a)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} ends with a backslash
def B09 : Inst<"op \\">;
// CHECK: :[[@LINE+1]]:{{.*}} error: the mnemonic of 'B13' is longer than 255 characters
def B13 : Inst<!interleave(!listsplat("x", 256), "")>;

// Mistakes in operands come after those of syntax, though these are read before B08.
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'$sorce'; did you mean '{{\$?}}source'?
def B06 : Inst<"op $sorce", (ins GPR:$source)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the assembler cannot parse the operand 'unknown' of 'B07'
def B07 : Inst<"op $a", (ins unknown:$a)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: '$b' in the TwoOperandAliasConstraint of 'B10' is not
def B10 : Inst<"op $a", (ins GPR:$a)> { let TwoOperandAliasConstraint = "$a = $b"; }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} must have the form "$dropped = $kept"
def B11 : Inst<"op $a", (ins GPR:$a)> { let TwoOperandAliasConstraint = "$a"; }
// CHECK: :[[@LINE+1]]:{{.*}} error: 'B12' has more than the 254 tokens
def B12 : Inst<!interleave(!listsplat("x", 256), " ")>;

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} uses $dst, which is not in its result; did you mean 'dest'?
def : InstAlias<"clear $dst", (ADD GPR:$dest, R0, R0)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the alias "clear" does not mention $r, which gives $d of 'ADD'
def : InstAlias<"clear", (ADD GPR:$r, R0, R0)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} can never match: it repeats $r
def : InstAlias<"twice $r, $r", (ADD GPR:$r, GPR:$r, R0)>;

// CHECK: :[[@LINE+1]]:{{.*}} error: the token "a" is an alias of itself
def : TokenAlias<"a", "a">;

// CHECK: :[[@LINE+1]]:{{.*}} error: 'Twin' has the name "r0", which 'R0' has too
def Twin : Reg<"r0">;
// CHECK: note: set AllowDuplicateRegisterNames

def Plain : Predicate<"plain()">;
// CHECK: :[[@LINE+1]]:{{.*}} error: the alias of "p" requires 'Plain', which is not an Assembler
def : MnemonicAlias<"p", "add">, Requires<[Plain]>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the mnemonic "q" is an alias of itself
def : MnemonicAlias<"q", "q">, Requires<[IsFast]>;
// CHECK: :[[@LINE+3]]:{{.*}} error: "r" is an alias of both "add" and "load"
// CHECK: :[[@LINE+1]]:{{.*}} note: the other alias is here
def : MnemonicAlias<"r", "add">;
def : MnemonicAlias<"R", "load">;

// CHECK: :[[@LINE+1]]:{{.*}} error: 'IsFast' in the AssemblerCondDag of 'P1' is not a SubtargetFeature
def P1 : Predicate<"p()">, AssemblerPredicate<(all_of IsFast)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'any_of' has no arguments
def P2 : Predicate<"p()">, AssemblerPredicate<(any_of)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the AssemblerCondDag of 'P3' has the operator 'and'
def P3 : Predicate<"p()">, AssemblerPredicate<(and Fast, Wide)>;

def Variant : AsmParserVariant { let CommentDelimiter = ";"; }
def T : AsmTarget { let AssemblyParserVariants = [Variant]; }
