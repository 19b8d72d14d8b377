// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -Wall %s 2>&1 | FileCheck --implicit-check-not=warning: --check-prefixes=CHECK,ALL %s

include "Schedule.inc"

def Mul : SubtargetFeature<"mul", "HasMul", "true", "">;
// CHECK: shared-feature-field.td:[[#@LINE+2]]:{{.*}} warning: 'Dsp' sets HasMul to true, as the unrelated 'Mul' does, {{.*}} [-Wshared-feature-field]
// CHECK: shared-feature-field.td:[[#@LINE-2]]:{{.*}} note: 'Mul' is defined here
def Dsp : SubtargetFeature<"dsp", "HasMul", "true", "">;

// A feature may repeat what it implies, undo another, or be another's second spelling.
def FastMul : SubtargetFeature<"fast-mul", "HasMul", "true", "", [Mul]>;
def NoMul : SubtargetFeature<"no-mul", "HasMul", "false", "">;
def Dump : SubtargetFeature<"Dump", "Dumps", "true", "">;
def DumpLower : SubtargetFeature<"dump", "Dumps", "true", "">;

def Hidden : SubtargetFeature<"", "IsHidden", "true", "">;
// CHECK: shared-feature-field.td:[[#@LINE+1]]:{{.*}} warning: 'Nameless' sets IsHidden to true,
def Nameless : SubtargetFeature<"", "IsHidden", "true", "">;

def V1 : SubtargetFeature<"v1", "Version", "V1", "">;
def V2 : SubtargetFeature<"v2", "Version", "V2", "">;
// ALL: shared-feature-field.td:[[#@LINE+1]]:{{.*}} warning: 'V3' sets Version to V2, as the unrelated 'V2' does, {{.*}} [-Wshared-feature-value]
def V3 : SubtargetFeature<"v3", "Version", "V2", "">;

// A field that many features share is a placeholder.
foreach i = 1...8 in
  def Chapter#i : SubtargetFeature<"chapter"#i, "Unused", "true", "">;
