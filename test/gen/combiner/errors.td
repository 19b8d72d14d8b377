// Every rule is checked, and each mistake is reported on a line where llvm-tblgen reports one.
// RUN: not %ctblgen -gen-global-isel-combiner -combiners=C --error-limit=0 %s 2>%t.ours
// RUN: FileCheck %s < %t.ours --check-prefixes=CHECK%if since-19 %{,SINCE19%}%if since-20 %{,SINCE20%}%if since-21 %{,SINCE21%}
// RUN: not %llvm-tblgen -gen-global-isel-combiner -combiners=C %s 2>%t.theirs
// RUN: for line in $(sed -nE 's/.*errors.td:([0-9]+):.* error: .*/\1/p' %t.ours); do \
// RUN:   grep -q "errors.td:$line:.* error: " %t.theirs || { echo "line $line"; exit 1; }; done
include "Instructions.inc"
include "llvm/Target/GlobalISel/Combine.td"

class Rule<dag matched, dag applied = (apply "f();"), dag declared = (defs root:$d)>
    : GICombineRule<declared, matched, applied>;
class Rewrite<dag applied> : Rule<(match (G_FNEG $t, $x), (G_FNEG $d, $t):$neg), applied>;
class Frag<dag outputs, dag inputs, dag only> : GICombinePatFrag<outputs, inputs, [only]>;
def data : GIDefMatchData<"int">;
def neg : Frag<(outs root:$d), (ins $x), (pattern (G_FNEG $d, $x))>;
def test : Frag<(outs), (ins $x, gi_imm:$n), (pattern "return ${n};")>;
def either : GICombinePatFrag<(outs), (ins), [(pattern "return a;"), (pattern "return b;")]>;

defset list<GICombine> all = {
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}must begin with (defs ...)
def r1 : Rule<(match (COPY $d, $x)), (apply "f();"), (ins root:$d)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'GPR' in the defs of 'r2' is neither root nor a GIDefMatchData
def r2 : Rule<(match (COPY $d, $x)), (apply "f();"), (defs root:$d, GPR:$r)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}needs exactly one root in its defs, but has 2
def r3 : Rule<(match (COPY $d, $x)), (apply "f();"), (defs root:$d, root:$x)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}has (apply ...) where (match ...) belongs
def r4 : Rule<(apply (COPY $d, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}the (match) of 'r5' has no patterns
def r5 : Rule<(match)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is not a pattern
def r6 : Rule<(match (add $d, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'GPR' in 'r7' is not an instruction
def r7 : Rule<(match (wip_match_opcode GPR):$d)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'COPY' takes 2 operands, but is given 1
def r8 : Rule<(match (COPY $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}takes at least 2 operands
def r9 : Rule<(match (G_BUILD_VECTOR $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'i32' in 'COPY' is not an operand
def r10 : Rule<(match (COPY $d, i32))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is not an operand
def r11 : Rule<(match (COPY $d, (i32 $x)))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'GPR' is not a type
def r12 : Rule<(match (COPY $d, GPR:$x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}an output of 'COPY' cannot be an immediate
def r13 : Rule<(match (COPY (i32 0), $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is not an MIFlagEnum
def r14 : Rule<(match (COPY $d, $x, (MIFlags GPR)))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}has MIFlags twice
def r15 : Rule<(match (COPY $d, $x, (MIFlags FmNsz), (MIFlags FmAfn)))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'neg' is not an instruction, so it has no MIFlags
def r16 : Rule<(match (neg $d, $x, (MIFlags FmNsz)))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}cannot take its MIFlags from '$x'
def r17 : Rule<(match (COPY $d, $x, (MIFlags $x)))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}matches two patterns named '$a'
def r18 : Rule<(match (COPY $d, $x):$a, (COPY $x, $y):$a)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'$d' is defined twice in 'r19': by 'COPY' and by 'G_FNEG'
def r19 : Rule<(match (COPY $d, $x), (G_FNEG $d, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}can only be applied
def r20 : Rule<(match (GIReplaceReg $d, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}no pattern or operand named like its root '$d'
def r21 : Rule<(match (COPY $dd, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is used, but no matched pattern defines it
def r22 : Rule<(match (COPY $x, $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is C++, but must be an instruction
def r23 : Rule<(match "return 1;":$d)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}no operand leads from the root of 'r24' to its 'COPY'
def r24 : Rule<(match (COPY $d, $x), (COPY $y, $z))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}more than one wip_match_opcode
def r25 : Rule<(match (wip_match_opcode COPY):$d, (wip_match_opcode COPY))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}so it can apply only C++
def r26 : Rule<(match (wip_match_opcode COPY):$d), (apply (COPY $a, $b))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}reaches its 'COPY' a second time, through '$x'
def r27 : Rule<(match (G_ADD $d, $x, $x), (COPY $x, $y))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is an immediate, so 'COPY' cannot define it
def r28 : Rule<(match (COPY $d, 0:$x), (COPY $x, $y))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}has two types, i32 and i64
def r29 : Rule<(match (G_ADD $d, i32:$x, i64:$x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}matches an operand of type GITypeOf<$d>
def r30 : Rule<(match (COPY $d, GITypeOf<"$d">:$x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}uses ${dst}, but nothing there has that name; did you mean 'dest'?
def r31 : Rule<(match (COPY $d, $dest), "return ${dst};"), (apply (COPY $d, $dest))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}operand 1 of 'neg' must be a name
def r32 : Rule<(match (neg $d, 1))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}operand 1 of 'test' must be a number
def r33 : Rule<(match (COPY $d, $x), (test $x, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}passes '$y' to 'test' before matching it
def r34 : Rule<(match (COPY $d, $x), (test $y, 1))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}to its 'neg'
def r35 : Rule<(match (COPY $d, $x), (neg $y, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'either' has no outputs, so it cannot be the root
def r36 : Rule<(match (either):$d)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}combine in 4 ways, but its MaxPermutations is 3
def r37 : Rule<(match (COPY $d, $x), (either), (either))> { let MaxPermutations = 3; }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}must be named '$d' too
def r38 : Rule<(match (G_STORE $x, $p):$d), (apply (G_STORE $p, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}can only be matched
def r39 : Rewrite<(apply (neg $d, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}must define '$d' again
def r40 : Rewrite<(apply (COPY $e, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}defines none of the root's results
def r41 : Rewrite<(apply (COPY $d, $u), (COPY $u, $x):$d)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}applies '$y', which it neither matches nor defines
def r42 : Rewrite<(apply (COPY $d, $y))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}defines '$t' again
def r43 : Rewrite<(apply (COPY $d, $t), (COPY $t, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}no operand leads from the root
def r44 : Rewrite<(apply (COPY $d, $x), (COPY i32:$u, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}the type of the new register '$u' in 'r45' cannot be inferred
def r45 : Rewrite<(apply (COPY $d, $u), (COPY $u, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}cannot be named '$zero'
def r46 : Rewrite<(apply (COPY $d, 0:$zero))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}needs a type, as in (i32 5)
def r47 : Rewrite<(apply (G_CONSTANT $d, 5))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}needs a dollar sign
def r48 : Rewrite<(apply (COPY $d, (GITypeOf<"x"> 0)))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}but matches no '$y'
def r49 : Rewrite<(apply (COPY $d, (GITypeOf<"$y"> 0)))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'$x', which is not a matched instruction
def r50 : Rewrite<(apply (COPY $d, $x, (MIFlags $x)))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}needs a root that is an instruction without results
def r51 : Rewrite<(apply (GIEraseRoot))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}so it can apply nothing else
def r52 : Rewrite<(apply (GIEraseRoot), (COPY $d, $x))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}which '$t' is not
def r53 : Rewrite<(apply (COPY $d, $x), (GIReplaceReg $t, $x))>;

#ifdef SINCE_19
// SINCE19: :[[@LINE+1]]:{{.*}} error: {{.*}}must apply either C++ or other patterns
def r68 : Rewrite<(apply (COPY $d, $x), "f();")>;
// SINCE19: :[[@LINE+1]]:{{.*}} error: {{.*}}has the match data '$n', so it must apply C++
def r69 : Rule<(match (COPY $d, $x)), (apply (COPY $d, $x)), (defs root:$d, data:$n)>;
#endif

#ifdef SINCE_20
// SINCE20: :[[@LINE+1]]:{{.*}} error: {{.*}}GIVariadic<3, 2> needs a minimum
def r70 : Rule<(match (G_BUILD_VECTOR $d, GIVariadic<3, 2>:$x))>;
// SINCE20: :[[@LINE+1]]:{{.*}} error: {{.*}}it is not the last
def r71 : Rule<(match (G_BUILD_VECTOR $d, GIVariadic<>:$x, $y))>;
// SINCE20: :[[@LINE+1]]:{{.*}} error: {{.*}}that is not variadic
def r72 : Rule<(match (COPY $d, GIVariadic<>:$x))>;
// SINCE20: :[[@LINE+1]]:{{.*}} error: {{.*}}matches the GIVariadic '$x' more than once
def r73 : Rule<(match (G_BUILD_VECTOR $d, $v, GIVariadic<>:$x), (G_BUILD_VECTOR $v, $x))>;
// SINCE20: :[[@LINE+1]]:{{.*}} error: {{.*}}because '$x' is a GIVariadic
def r74 : Rule<(match (G_BUILD_VECTOR $d, GIVariadic<>:$x)), (apply (COPY $d, (GITypeOf<"$x"> 0)))>;
#endif

#ifdef SINCE_21
// SINCE21: :[[@LINE+1]]:{{.*}} error: {{.*}}needs both a pattern and C++
def r75 : GICombineRule<(defs root:$d), (combine (COPY $d, $x))>;
// SINCE21: :[[@LINE+1]]:{{.*}} error: {{.*}}where (combine ...) belongs
def r76 : GICombineRule<(defs root:$d), (match (COPY $d, $x))>;
#endif
}

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}must be written (outs ...)
def frag54 : Frag<(ins root:$d), (ins), (pattern (COPY $d, $x))>;
def r54 : Rule<(match (frag54 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}where (pattern ...) belongs
def frag55 : Frag<(outs root:$d), (ins), (match (COPY $d, $x))>;
def r55 : Rule<(match (frag55 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}can hold only instructions and C++
def frag56 : Frag<(outs root:$d), (ins), (pattern (neg $d, $x))>;
def r56 : Rule<(match (frag56 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}can have only value types
def frag57 : Frag<(outs root:$d), (ins), (pattern (COPY $d, GITypeOf<"$d">:$x))>;
def r57 : Rule<(match (frag57 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}two parameters named '$x'
def frag58 : Frag<(outs root:$d), (ins $x, $x), (pattern (COPY $d, $x))>;
def r58 : Rule<(match (frag58 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is an input, so it cannot be a root
def frag59 : Frag<(outs root:$d), (ins root:$x), (pattern (COPY $d, $x))>;
def r59 : Rule<(match (frag59 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is an output, so it cannot be a gi_imm
def frag60 : Frag<(outs gi_imm:$d), (ins), (pattern (COPY $d, $x))>;
def r60 : Rule<(match (frag60 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}alternative 0 of 'frag61' does not define its output '$d'
def frag61 : Frag<(outs root:$d), (ins), (pattern (COPY $e, $x))>;
def r61 : Rule<(match (frag61 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}so 'COPY' cannot define it
def frag62 : Frag<(outs root:$d), (ins $x), (pattern (COPY $d, $x), (COPY $x, $y))>;
def r62 : Rule<(match (frag62 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}must have only one output
def frag63 : Frag<(outs root:$d), (ins), (pattern (G_UADDO $d, $c, $x, $y))>;
def r63 : Rule<(match (frag63 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}exactly one root among its outputs, but has 0
def frag64 : Frag<(outs $d), (ins), (pattern (COPY $d, $x))>;
def r64 : Rule<(match (frag64 $d))>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}no operand leads from the root of 'frag65'
def frag65 : Frag<(outs root:$d), (ins), (pattern (COPY $d, $x), (COPY $y, $z))>;
def r65 : Rule<(match (frag65 $d))>;

// Some releases report these at the rule, and others at the fragment.
def odd_parameter : Frag<(outs root:$d), (ins GPR:$x), (pattern (COPY $d, $x))>;
def odd_pattern : Frag<(outs root:$d), (ins), (pattern (COPY $d))>;
// CHECK: error: the parameter '$x' of 'odd_parameter' must be a root, a gi_mo or a gi_imm
def r66 : Rule<(match (odd_parameter $d, $x))>;
// CHECK: error: 'COPY' takes 2 operands
def r67 : Rule<(match (odd_pattern $d))>;

def C : GICombiner<"CImpl", !listconcat(all, [
  r54, r55, r56, r57, r58, r59, r60, r61, r62, r63, r64, r65, r66, r67])>;
