// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

include "PatternBase.inc"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
def FeatureDiv : SubtargetFeature<"div", "HasDiv", "true", "", [FeatureMul]>;
def FeatureDsp : SubtargetFeature<"dsp", "HasDsp", "true", "", [FeatureDiv]>;
def FeatureBase : SubtargetFeature<"base", "HasBase", "true", "">;
def FeatureV2 : SubtargetFeature<"v2", "Level", "V2", "", [FeatureMul]>;
def : Processor<"plain", NoItineraries, [FeatureBase]>;

def HasMul : Predicate<"Subtarget->hasMul()">;
def HasDiv : Predicate<"Subtarget->canDivide()">, AssemblerPredicate<(all_of FeatureDiv)>;
def HasDsp : Predicate<"Subtarget->hasDsp()">;
def HasBase : Predicate<"Subtarget->hasBase()">;
def HasV2 : Predicate<"Subtarget->hasV2()">;
def MulOrBase : Predicate<"Subtarget->hasMul() || Subtarget->hasBase()">;
def MulOnly : Predicate<"Subtarget->hasMul() && !Subtarget->hasDsp()">;
def Mystery : Predicate<"Subtarget->generation() > 3">;

def NEG : Unary<GPR, GPR> { let Predicates = [HasBase]; }
def MUL : Binary { let Predicates = [HasMul]; }
def DIV : Binary { let Predicates = [HasDiv]; }
def OLDMUL : Binary { let Predicates = [MulOnly]; }

class Use<SDNode node, Instruction op, list<Predicate> given>
    : Pat<(node GPR:$a, GPR:$b), (NEG (op $a, $b))>, Requires<given>;

// CHECK: missing-predicate.td:[[#@LINE+2]]:{{.*}} warning: this pattern emits MUL, which requires HasMul, but the pattern has no predicates [-Wmissing-predicate]
// CHECK: note: MUL is defined here
def : Use<mul, MUL, []>;
// CHECK: missing-predicate.td:[[#@LINE+1]]:{{.*}} warning: this pattern emits DIV, which requires HasDiv, which does not follow from the pattern's HasMul
def : Use<sdiv, DIV, [HasMul]>;
// CHECK: missing-predicate.td:[[#@LINE+1]]:{{.*}} warning: this pattern emits MUL
def : Use<mulhs, MUL, [MulOrBase]>;

// Implied through a chain of features, through an assembler predicate, and through a level.
def : Use<mulhu, MUL, [HasDsp]>;
def : Use<udiv, MUL, [HasDiv]>;
def : Use<srem, DIV, [HasDsp]>;
def : Use<urem, MUL, [HasV2]>;
// Not having a feature is a preference, and unknown C++ may imply anything.
def : Use<smin, OLDMUL, [HasMul]>;
def : Use<smax, MUL, [Mystery]>;
