// With --stable, the numbers of anonymous records do not reach the matcher or the printer.
// RUN: %ctblgen -gen-asm-matcher --stable %s -o %t.matcher
// RUN: %ctblgen -gen-asm-matcher --stable -DMORE %s | cmp - %t.matcher
// RUN: %ctblgen -gen-asm-writer --stable %s -o %t.writer
// RUN: %ctblgen -gen-asm-writer --stable -DMORE %s | cmp - %t.writer
// RUN: cat %t.matcher %t.writer | FileCheck %s
// RUN: %same -gen-asm-matcher %s > %t.plain
// RUN: %same -gen-asm-matcher -DMORE %s | not cmp -s - %t.plain
include "Assembly.td"

#ifdef MORE
def : Pat<(i32 0), (ADD R0, R0, R0)>;
#endif

class Needs<SubtargetFeature feature> : Predicate<"has()">, AssemblerPredicate<(all_of feature)>;
def SET : Inst<"set $n", (ins Imm<Kind<"Byte">>:$n)>, Requires<[Needs<Wide>]>;
def : InstAlias<"put $n", (SET Imm<Kind<"Byte">>:$n)>;
def T : AsmTarget;

// CHECK: Feature_anonymous_bit3Bit = 3,
// CHECK: MCK_Byte, // user defined class 'anonymous_0'
// CHECK: AMFBS_anonymous_bit3, { MCK_Byte }
// CHECK: // (SET anonymous_0:$n) - 0
