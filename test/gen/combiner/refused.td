// Mistakes on which llvm-tblgen crashes, hangs or runs out of memory.
// RUN: not %ctblgen -gen-global-isel-combiner -combiners=C %s 2>&1 | FileCheck %s
// RUN: not %ctblgen -lint %s 2>&1 | FileCheck %s
include "Instructions.inc"
include "llvm/Target/GlobalISel/Combine.td"

class Rule<dag matched, dag applied = (apply "f();")> : GICombineRule<(defs root:$d), matched, applied>;

// CHECK: :[[@LINE+1]]:{{.*}} error: 'untyped_operand' uses the type untyped where a low-level type
def untyped_operand : Rule<(match (COPY $d, untyped:$x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: '?' in 'COPY' is not an operand
def nameless : Rule<(match (COPY $d, ?))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'both_results' reaches its 'G_UADDO' a second time, through '$b'
def both_results : Rule<(match (G_UADDO $a, $b, $x, $y), (G_ADD $d, $a, $b))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'circle' applies '$a', but no instruction is matched or built
def circle : Rule<(match (COPY $d, $x)), (apply (COPY $d, $a), (COPY i8:$a, $b), (COPY i8:$b, $a))>;

// CHECK: :[[@LINE+1]]:{{.*}} error: 'nothing' has no alternatives
def nothing : GICombinePatFrag<(outs root:$d), (ins), []>;
def uses_nothing : Rule<(match (nothing $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the GICombinePatFrag 'endless' uses itself
def endless : GICombinePatFrag<(outs root:$d), (ins), []> { let Alternatives = [(pattern (endless $d))]; }
def uses_endless : Rule<(match (endless $d))>;

def many : GICombinePatFrag<(outs), (ins), !listsplat((pattern "return 1;"), 100)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the fragments of 'too_many' combine in more than 65536 ways
def too_many : Rule<(match (COPY $d, $x), (many), (many), (many), (many), (many), (many))> {
  let MaxPermutations = -1;
}

// CHECK: :[[@LINE+1]]:{{.*}} error: the group 'loop' contains itself
def loop : GICombineGroup<[]> { let Rules = [loop]; }

def C : GICombiner<"CImpl", [untyped_operand, nameless, both_results, circle, uses_nothing,
                             uses_endless, too_many, loop]>;
