// REQUIRES: since-19
// RUN: %same-both -gen-arm-target-def %s | FileCheck %s
// RUN: not %ctblgen -gen-arm-target-def -DALIAS %s 2>&1 | FileCheck %s --check-prefix=ALIAS
// RUN: not %ctblgen -gen-arm-target-def -DBARE %s 2>&1 | FileCheck %s --check-prefix=BARE
// RUN: not %ctblgen -gen-arm-target-def -DDEFAULTS %s 2>&1 | FileCheck %s --check-prefix=DEFAULTS
// RUN: not %ctblgen -gen-arm-target-def -DTWICE %s 2>&1 | FileCheck %s --check-prefix=TWICE
class SubtargetFeature<string name, list<SubtargetFeature> implied = [], string target = ""> {
  string Name = name;
  string FieldName = target;
  string Value = name;
  string Desc = "Has " # name;
  list<SubtargetFeature> Implies = implied;
}
class Extension<string name, list<SubtargetFeature> implied = []> : SubtargetFeature<name, implied> {
  string ArchExtKindSpelling = "AEK_" # name;
  string ArchFeatureName = "FEAT_" # name;
  string UserVisibleName = "";
  string UserVisibleAlias = "";
}
class ExtensionWithMArch<string name> : Extension<name> { let UserVisibleName = name; }
class Architecture64<int minor, list<Extension> implied, list<Extension> defaults>
    : SubtargetFeature<"v8." # minor, implied> {
  int Major = 8;
  int Minor = minor;
  string Profile = "a";
  list<Extension> DefaultExts = defaults;
}
class FMVExtension<string name> {
  string Name = name;
  string BackendFeature = name;
  string BackendFeatures = "+" # name;
  string FeatureBit = "FEAT";
  string Bit = "FEAT";
  string PriorityBit = "PRIOR";
  int Priority = 10;
}
class ProcessorModel<string name, list<SubtargetFeature> features> {
  string Name = name;
  list<SubtargetFeature> Features = features;
}
class ProcessorAlias<string name, string alias> {
  string Name = name;
  string Alias = alias;
}

// Enough families for the hash table that orders them to grow.
// CHECK-COUNT-30: ARM_PROCESSOR_FAMILY(Core{{[0-9]+}})
foreach i = 0...29 in def : SubtargetFeature<"Core" # i, [], "ARMProcFamily">;

// CHECK: {"fp", "float", AArch64::AEK_FP, "FEAT_fp", "Has fp", "+fp", "-fp"},
def FP : ExtensionWithMArch<"fp"> { let UserVisibleAlias = "float"; }
// CHECK: {AEK_FP, AEK_SIMD},
def SIMD : Extension<"simd", [FP]>;
def : FMVExtension<"simd">;
def : FMVExtension<"other">;
def HasV8_0aOps : Architecture64<0, [SIMD], [FP]>;
// CHECK: "armv8.2-a",
def V82 : Architecture64<2, [], []>;
def : ProcessorModel<"generic", []>;
def : ProcessorModel<"big", [V82, SIMD]>;
// CHECK: { "large", "big" },
def : ProcessorAlias<"large", "big">;

#ifdef ALIAS
// ALIAS: :[[@LINE+1]]:{{.*}} error: the alias 'huge' stands for 'large', which is not a ProcessorModel
def : ProcessorAlias<"huge", "large">;
#endif
#ifdef BARE
// BARE: :[[@LINE+1]]:{{.*}} error: the Features of a processor must have an Architecture64
def : ProcessorModel<"bare", [FP]>;
#endif
#ifdef DEFAULTS
// DEFAULTS: :[[@LINE+1]]:{{.*}} error: 'V83' implies 'FP', which must therefore be in its DefaultExts
def V83 : Architecture64<3, [SIMD], []>;
def : ProcessorModel<"new", [V83]>;
#endif
#ifdef TWICE
// TWICE: :[[@LINE+1]]:{{.*}} error: the processor 'twice' lists the extension 'FP' twice
def : ProcessorModel<"twice", [V82, FP, FP]>;
#endif
