// What only some releases have.
// RUN: %same-both -gen-global-isel-combiner -combiners=C %s > %t
// RUN: %same -gen-global-isel-combiner -combiners=C -gicombiner-stop-after-parse %s > /dev/null
// RUN: FileCheck %s < %t --check-prefixes=CHECK%if llvm-18 %{,MIXED%}%if since-19 %{,INTRINSIC%}%if since-20 %{,VARIADIC%}%if since-21 %{,COMBINE%}
include "Instructions.inc"
include "llvm/Target/GlobalISel/Combine.td"

// CHECK-DAG: Combiner Rule #0:
#ifndef SINCE_19
// MIXED-DAG: after(OutMIs[1], State.TempRegisters[0]);
def mixed : GICombineRule<(defs root:$d), (match (G_FNEG $d, $x)),
  (apply "after(${new}, ${t});", (G_FABS $t, $x), (COPY $d, $t):$new)>;
defvar of_18 = [mixed];
#else
def int_pure : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
def int_loud : Intrinsic<[llvm_i32_ty], [], [IntrHasSideEffects, IntrConvergent]>;
// INTRINSIC-DAG: GIM_CheckIntrinsicID, /*MI*/0, /*Op*/1, GIMT_Encode2(Intrinsic::pure),
// INTRINSIC-DAG: TargetOpcode::G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS
// INTRINSIC-DAG: GIR_AddIntrinsicID, /*MI*/0, GIMT_Encode2(Intrinsic::loud),
def calls : GICombineRule<(defs root:$d), (match (int_pure $d, 0)),
  (apply (int_loud i32:$t), (int_pure $d, $t))>;
defvar of_18 = [calls];
#endif

#ifdef SINCE_20
// VARIADIC-DAG: GIM_CheckNumOperandsLE, /*MI*/0, /*Expected*/6,
// VARIADIC-DAG: GIR_CopyRemaining, /*NewInsnID*/0, /*OldInsnID*/0, /*OpIdx*/2, // rest
// VARIADIC-DAG: return f(getRemainingOperands(*State.MIs[0], 2));
def bounded : GICombineRule<(defs root:$d),
  (match (G_BUILD_VECTOR $d, $x, GIVariadic<2, 4>:$rest), "return f(${rest});"),
  (apply (G_MERGE_VALUES $d, $rest, $x))>;
def open : GICombineRule<(defs root:$d),
  (match (G_BUILD_VECTOR $v, GIVariadic<>:$all), (G_BITCAST $d, $v)),
  (apply (G_MERGE_VALUES $d, $all))>;
defvar of_20 = [bounded, open];
#else
defvar of_20 = []<GICombine>;
#endif

#ifdef SINCE_21
// COMBINE-DAG: return tryIt(*State.MIs[0]);
def at_once : GICombineRule<(defs root:$mi), (combine "return tryIt(*${mi});", (G_ZEXT $d, $x):$mi)>;
defvar of_21 = [at_once];
#else
defvar of_21 = []<GICombine>;
#endif

def C : GICombiner<"CImpl", [GICombineGroup<of_18>, GICombineGroup<of_20>, GICombineGroup<of_21>]>;
