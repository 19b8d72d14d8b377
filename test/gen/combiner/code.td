// RUN: %same-both -gen-global-isel-combiner -combiners=First %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARN < %t
// RUN: %same -gen-global-isel-combiner -combiners=First -gicombiner-debug-cxxpreds %s \
// RUN:   | FileCheck %s --check-prefix=DEBUG
// RUN: %same -gen-global-isel-combiner -combiners=First -gicombiner-stop-after-parse %s \
// RUN:   | FileCheck %s --check-prefix=READ
// RUN: %same -gen-global-isel-combiner -combiners=First,Empty -combiners=Second %s \
// RUN:   | FileCheck %s --check-prefix=SEVERAL
// RUN: %ctblgen -gen-global-isel-combiner -combiners=Second --stable %s | FileCheck %s --check-prefix=STABLE
// RUN: not %ctblgen -gen-global-isel-combiner %s 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not %ctblgen -gen-global-isel-combiner -combiners=Third %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// NONE: error: -gen-global-isel-combiner needs -combiners=NAME; the description has Empty, First, Second
// UNKNOWN: error: there is no combiner named 'Third'
include "Instructions.inc"
include "llvm/Target/GlobalISel/Combine.td"

// CHECK-DAG: "first-disable-rule",
// CHECK-DAG: bool FirstImpl::tryEverything(MachineInstr &I) const {

// CHECK-DAG: return find(*State.MIs[0], {{GIMatchData_a, GIMatchData_b|MatchInfos.MDInfo0, MatchInfos.MDInfo1}});
// CHECK-DAG: Combiner Rule #0: any; wip_match_opcode 'G_SEXT'
// READ: (AnyOpcodePattern [G_ZEXT, G_SEXT])
def number : GIDefMatchData<" int ">;
def reg : GIDefMatchData<"Register">;
def any : GICombineRule<(defs root:$mi, number:$a, number:$b, reg:$c),
  (match (wip_match_opcode G_ZEXT, G_SEXT):$mi, [{ return find(*${mi}, ${a}, ${b}); }]),
  (apply [{ first(${c});
            second("\$\\", '\n'); }], "third();")>;

// CHECK-DAG: return State.MIs[1]->getOperand(1) == 4;
// CHECK-DAG: return State.MIs[2]->getOperand(1) == 8;
// CHECK-DAG: Combiner Rule #1: both @ [left[1], right[0]]
// DEBUG:     // Pattern Alternatives: [left[1], right[0]]
// READ:      (ins [x:machine_operand, bits:imm])
// READ:      (PermutationsToEmit
// READ-NEXT:   [left[0], right[0]],
// READ-NEXT:   [left[1], right[0]],
def extended : GICombinePatFrag<(outs root:$d), (ins $x, gi_imm:$bits), [
  (pattern (G_ZEXT $d, $x), "return ${x} == ${bits};"),
  (pattern (G_SEXT $d, $t), (G_SHL $t, i8:$x, $bits))]>;
def both : GICombineRule<(defs root:$d),
  (match (extended $b, $y, 8):$right, (extended $a, $x, 4):$left, (G_OR $d, $a, $b)),
  (apply (G_OR $d, $x, $y))>;

// A fragment can be the root, have further outputs, or be only C++.
def twice : GICombinePatFrag<(outs $inner, root:$d), (ins),
  !foreach(op, [G_FABS, G_FREEZE], (pattern (op $d, $inner), (op $inner, $x)))>;
def cheap : GICombinePatFrag<(outs), (ins gi_mo:$x), [(pattern "return a(${x});"),
                                                     (pattern "return b(${x});")]>;
def once : GICombineRule<(defs root:$d), (match (twice $in, $d), (cheap $in)), (apply (COPY $d, $in))>;

// WARN: :[[@LINE+2]]:{{.*}} warning: the C++ that 'sloppy' matches has no return statement
// WARN: :[[@LINE+1]]:{{.*}} warning: C++ in 'sloppy' has a '$' without braces
def sloppy : GICombineRule<(defs root:$d), (match (COPY $d, $x), "f($x);"), (apply (COPY $d, $x))>;
// WARN: :[[@LINE+1]]:{{.*}} warning: 'clash' passes an operand of type i16 to 'extended', whose '$x' has the type i8
def clash : GICombineRule<(defs root:$d), (match (extended $d, i16:$x, 1)), (apply "f(${x});")>;

// WARN: warning: 'again' lists 'any', which its combiner already has
def again : GICombineGroup<[any, once]>;
def First : GICombiner<"FirstImpl", [any, both, sloppy, clash, again]> {
  let CombineAllMethodName = "tryEverything";
}

// The IDs of rules and the pieces of C++ carry on from one combiner to the next.
// SEVERAL:     EmptyImpl Combiner Match Table
// SEVERAL:     SecondImpl Combiner Match Table
// SEVERAL:     third();
// SEVERAL-NOT: Rule ID 0 //
// STABLE:      Feature_anonymous_0Bit
// STABLE:      Combiner Rule #0: anonymous_{{[01]$}}
def Empty : GICombiner<"EmptyImpl", []>;
class Guarded : GICombineRule<(defs root:$d, reg:$r), (match (COPY $d, $x)), (apply "f(${r});")> {
  let Predicates = [Predicate<"isReady()">];
}
def Second : GICombiner<"SecondImpl", [Guarded<>]>;
