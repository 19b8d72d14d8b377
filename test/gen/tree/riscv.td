// RUN: %same-both -gen-riscv-target-def %s | FileCheck %s --check-prefixes=CHECK%if since-19 %{,RECORDS%} %else %{,BUILTIN%}
// RUN: %if llvm-18 %{ not %ctblgen -gen-riscv-target-def -DCLASH %s 2>&1 | FileCheck %s --check-prefix=CLASH %}
// RUN: %if llvm-18 %{ not %ctblgen -gen-riscv-target-def -DFORK %s 2>&1 | FileCheck %s --check-prefix=FORK %}
class Feature<string name, list<Feature> implied = []> {
  string Name = name;
  list<Feature> Implies = implied;
  bit Experimental = !ne(!find(name, "experimental-"), -1);
}
class RISCVExtension<string name, list<Feature> implied = []> : Feature<name, implied> {
  int MajorVersion = 2;
  int MinorVersion = 0;
}
class RISCVExtensionBitmask<int group, int position> {
  int GroupID = group;
  int BitPos = position;
}
class RISCVProfile<string name, list<Feature> implied> : Feature<name, implied>;
class RISCVProcessorModel<string name, list<Feature> features, string march = ""> {
  string Name = name;
  list<Feature> Features = features;
  string DefaultMarch = march;
  int MVendorID = 0x602;
  int MArchID = -1;
  int MImpID = 0;
}
class RISCVTuneProcessorModel<string name> { string Name = name; }

def Wide : Feature<"64bit">;
def Narrow : Feature<"32bit">;
def Unaligned : Feature<"unaligned-scalar-mem">;
def I : RISCVExtension<"i">, RISCVExtensionBitmask<0, 8>;
def F : RISCVExtension<"f", [Unaligned]>;
def D : RISCVExtension<"d", [F]>, RISCVExtensionBitmask<1, 3>;
def C : RISCVExtension<"c">;
def Zimop : RISCVExtension<"experimental-zimop">;
foreach name = ["svinval", "xtheadba", "zce", "zfinx", "zbkb", "zbkc", "zbkx", "zksed", "zksh"] in
  def name : RISCVExtension<name>;

// RECORDS: { {"d"}, "f"},
// RECORDS: SupportedExperimentalProfiles[] = {
// RECORDS-NEXT: {"next","rv64i2p0_zimop2p0"},
def Next : RISCVProfile<"experimental-next", [Wide, Zimop, I]>;

// RECORDS: PROC(Big, {"big"}, {"rv64i2p0_d2p0_c2p0_zimop2p0_svinval2p0_xtheadba2p0"}, 1, 0
// BUILTIN: PROC(Big, {"big"}, {"rv64i2p1_f2p2_d2p2_c2p0_zicsr2p0_zimop0p1_svinval1p0_xtheadba1p0"}, 0)
def Big : RISCVProcessorModel<"big", [xtheadba, svinval, Zimop, C, D, I, C, Wide, Unaligned]>;
// CHECK: PROC(Given, {"given"}, {"rv32e"}
def Given : RISCVProcessorModel<"given", [], "rv32e">;
// BUILTIN: PROC(Small, {{.*}}_zcf1p0_{{.*}}_zks1p0_
def Small : RISCVProcessorModel<"small", [Narrow, F, zce, zbkb, zbkc, zbkx, zksed, zksh]>;
// CHECK: TUNE_PROC(Tuned, "tuned")
def Tuned : RISCVTuneProcessorModel<"tuned">;

#ifdef CLASH
// CLASH: :[[@LINE+1]]:{{.*}} error: 'Both' cannot have both 'f' and 'zfinx'
def Both : RISCVProcessorModel<"both", [D, zfinx]>;
#endif
#ifdef FORK
def FeatureVendorXMine : Feature<"xmine">;
// FORK: :[[@LINE+1]]:{{.*}} error: 'Mine' has the extension 'xmine', whose version only
def Mine : RISCVProcessorModel<"mine", [FeatureVendorXMine]>;
#endif
