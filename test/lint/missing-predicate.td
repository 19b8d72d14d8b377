// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

include "PatternBase.inc"
include "GPRPointers.td"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "">;
def FeatureDiv : SubtargetFeature<"div", "HasDiv", "true", "", [FeatureMul]>;
def FeatureDsp : SubtargetFeature<"dsp", "HasDsp", "true", "", [FeatureDiv]>;
def FeatureBase : SubtargetFeature<"base", "HasBase", "true", "">;
def FeatureV2 : SubtargetFeature<"v2", "Level", "V2", "", [FeatureMul]>;
// What all of several processors have is taken for granted.
foreach name = ["one", "two", "three"] in
  def : Processor<name, NoItineraries, [FeatureBase]>;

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

// The back end creates its own nodes, and makes types legal, only where it can select them.
def own : SDNode<"SmallISD::MUL", SDTIntBinOp>;
def : Use<own, MUL, []>;
def VOP : Binary<VEC> { let Predicates = [HasDsp]; }
class Vector<SDNode node> : Pat<(node v4i32:$a, v4i32:$b), (VOP $a, $b)>;
let Predicates = [HasDsp] in {
  def : Vector<add>;
  def : Vector<sub>;
  def : Vector<mul>;
  def : Vector<and>;
  def : Vector<or>;
  def : Vector<xor>;
  def : Vector<shl>;
  def : Vector<sra>;
  def : Vector<srl>;
}
def : Vector<smin>;
