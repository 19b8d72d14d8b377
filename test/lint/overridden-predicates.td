// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

include "PatternBase.inc"
include "GPRPointers.td"

def FeatureDsp : SubtargetFeature<"dsp", "HasDsp", "true", "">;
def FeatureDsp2 : SubtargetFeature<"dsp2", "HasDsp2", "true", "", [FeatureDsp]>;
def FeatureWide : SubtargetFeature<"wide", "IsWide", "true", "">;
def HasDsp : Predicate<"Subtarget->hasDsp()">;
def HasDsp2 : Predicate<"Subtarget->hasDsp2()">;
def IsWide : Predicate<"Subtarget->isWide()">;

def OP : Binary;
class DspPat<SDNode node> : Pat<(node GPR:$a, GPR:$b), (OP $a, $b)>, Requires<[HasDsp]>;
class DspOp : Binary, Requires<[HasDsp]>;
multiclass DspPats<SDNode node> {
  def : DspPat<node>;
}

// CHECK: overridden-predicates.td:[[#@LINE+3]]:{{.*}} warning: an outer 'let Predicates' discards HasDsp, {{.*}} [-Woverridden-predicates]
// CHECK: overridden-predicates.td:[[#@LINE+1]]:{{.*}} note: this replaces the list
let Predicates = [IsWide] in {
  def : DspPat<saddsat>;
  // CHECK: overridden-predicates.td:[[#@LINE+1]]:{{.*}} warning:
  def SAT : DspOp;
  // CHECK: overridden-predicates.td:17:{{.*}} warning:
  // CHECK: overridden-predicates.td:[[#@LINE+1]]:{{.*}} note:
  defm : DspPats<ssubsat>;
}

// Nothing is lost where the new list repeats the predicate or implies it.
let Predicates = [IsWide, HasDsp] in
def : DspPat<uaddsat>;
let Predicates = [HasDsp2] in
def : DspPat<usubsat>;

// A weaker predicate, or the opposite one, shows that the author meant it.
let Predicates = [HasDsp] in
def : Pat<(smin GPR:$a, GPR:$b), (OP $a, $b)>, Requires<[HasDsp2]>;
let Predicates = [Predicate<"!Subtarget->hasDsp()">] in
def : DspPat<smax>;
