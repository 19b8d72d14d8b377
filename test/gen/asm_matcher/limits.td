// What llvm-tblgen would loop on, or silently cut to fit its table, is an error.
// RUN: not %ctblgen -gen-asm-matcher -DCYCLE %s 2>&1 | FileCheck %s --check-prefix=CYCLE
// RUN: not %ctblgen -gen-asm-matcher -DMASK %s 2>&1 | FileCheck %s --check-prefix=MASK
// RUN: not %ctblgen -gen-asm-matcher -DFULL -DOVER %s 2>&1 | FileCheck %s --check-prefix=OVER
// RUN: %same -gen-asm-matcher -DFULL %s | FileCheck %s --check-prefix=FULL
include "Assembly.td"

#ifdef CYCLE
// CYCLE: :[[@LINE+1]]:{{.*}} error: 'a' is its own alias, through other token aliases
def : TokenAlias<"a", "b">;
def : TokenAlias<"b", "a">;
#endif

#ifdef MASK
def Parsed : Kind<"Parsed"> { let ParserMethod = "parse"; }
// MASK: :[[@LINE+1]]:{{.*}} error: 'LATE' needs a custom parser for operand 33, past the limit of 32
def LATE : Inst<!interleave(!listsplat("x", 33), " ") # " $n", (ins Imm<Parsed>:$n)>;
#endif

#ifdef FULL
// Three fixed converters and three for the instructions leave room for 250 constants.
foreach i = 1...250 in
  def : InstAlias<"set" # i # " $r", (ADDI GPR:$r, GPR:$r, i)>;
// FULL: { CVT_95_Reg, 1, CVT_95_Reg, 1, CVT_imm_95_99, 0, CVT_Done },
#endif

#ifdef OVER
// OVER: :[[@LINE+1]]:{{.*}} error: {{.*}} the assembler needs more than 256 distinct render methods
def ZERO : Inst<"zero", (ins i32imm:$n)>;
#endif

def T : AsmTarget;
