// Features, processors, and the function that applies features.
// RUN: %same-both -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

def Mul : Flag<"mul">;
def Div : Flag<"div", [Mul]>;
def Quiet : SubtargetFeature<"quiet", "Talks", "false", "Say nothing">;
def Rev2 : SubtargetFeature<"rev2", "Revision", "2", "Second revision">;
def Hidden : SubtargetFeature<"", "Flags[1]", "true", "">;
// With these there are more features than one word has bits.
foreach i = 1...70 in def X#i : Flag<"x"#i>;

def : ProcessorModel<"small", NoSchedModel, []>;
def : ProcessorModel<"big", NoSchedModel, [Div, X70], [Quiet]>;

// Digits in names are compared as numbers.
// CHECK:      Div = 0,
// CHECK-NEXT: Hidden = 1,
// CHECK-NEXT: Mul = 2,
// CHECK:      X9 = 13,
// CHECK-NEXT: X10 = 14,
// CHECK:      NumSubtargetFeatures = 75

// Only plain booleans get a macro call.
// CHECK-NOT:  Flags[1]
// CHECK:      GET_SUBTARGETINFO_MACRO(HasDiv, false, hasDiv)
// CHECK-NOT:  Revision
// CHECK:      GET_SUBTARGETINFO_MACRO(Talks, true, talks)

// CHECK:      ToyFeatureKV[] = {
// CHECK-NEXT: { "div", "Has div", Toy::Div, { { { 0x4ULL, 0x0ULL,

// CHECK:      ToySubTypeKV[] = {
// CHECK-NEXT: { "big", { { { 0x1ULL, 0x400ULL, {{.*}} } } }, { { { 0x8ULL, {{.*}} &NoSchedModel },
// CHECK-NEXT: { "small",

// CHECK:      if (Bits[Toy::Quiet]) Talks = false;
// CHECK-NEXT: if (Bits[Toy::Rev2] && Revision < 2) Revision = 2;
