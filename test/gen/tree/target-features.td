// RUN: %if since-21 %{ %same-both -gen-target-features %s | FileCheck %s %}
// RUN: %if until-20 %{ not %ctblgen -gen-target-features %s %}
include "llvm/Target/Target.td"

def Info : InstrInfo;
def Toy : Target { let InstructionSet = Info; }

def Float : SubtargetFeature<"float", "HasFloat", "true", "">;
def Wide : SubtargetFeature<"double", "HasDouble", "true", "", [Float]>;
def Hidden : SubtargetFeature<"", "IsHidden", "true", "">;
def : ProcessorModel<"small", NoSchedModel, []>;
def : ProcessorModel<"big", NoSchedModel, [Wide, Hidden]>;

// CHECK: NumSubtargetFeatures = 3
// CHECK: { "double", Toy::Wide, { { { 0x1ULL,
// CHECK-NEXT: { "float",
// CHECK-NEXT: };
// CHECK: { "big", { { { 0x6ULL,
