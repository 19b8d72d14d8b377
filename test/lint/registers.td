// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint --frontend=json %s 2>&1 | grep warning: | count 5

#define WITH_MODE
include "Registers.inc"

def GPR : RegisterClass<"T", [i32], 32, AllR>;

def lo : Index<32>;
def hi : Index<32, 32>;
def P0 : Reg<[R0, R1], [lo, hi]>;
def Pairs : Class<64, (add P0)>;

// A tuple with a gap borrows an index that is right for a wider register.
def third : Index<32, 64>;
def Triple : Reg<[R2, R3, R4], [lo, hi, third]>;
def Triples : Class<96, (add Triple)>;
def Spaced : Reg<[R5, R7], [lo, third]>;
def SpacedPairs : Class<64, (add Spaced)>;

// CHECK: registers.td:[[#@LINE+3]]:{{.*}} warning: 'swapped' reaches to bit 96 of 'Q0', which has only 64 bits in mode DefaultMode, {{.*}} [-Wsubregister-overrun]
// CHECK: note: 'Q0' is defined here
// CHECK: note: its widest class is 'Swapped'
def swapped : Index<64, 32>;
// CHECK: registers.td:[[#@LINE+1]]:{{.*}} warning: 'far' reaches to bit 96 of 'Q1', {{.*}} [-Wsubregister-overrun]
def far : Index<32, 64>;
foreach i = 0...5 in
  def S#i : Reg;
def Q0 : Reg<[S0, S1], [lo, swapped]>;
def Q1 : Reg<[S2, S3], [lo, far]>;
def Swapped : Class<64, (add Q0, Q1)>;

// CHECK: registers.td:[[#@LINE+1]]:{{.*}} warning: 'upper' reaches to bit 64 of 'M0', which has only 32 bits in mode Wide,
def upper : Index<32, 32>;
def M0 : Reg<[S4, S5], [lo, upper]>;
def Shrinking : Class<0, (add M0)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Wide], [RegInfo<64, 64, 64>, RegInfo<32, 32, 32>]>;
}

// Overlapping registers, aliases by name and registers without a number may share one.
def W0 : Reg, DwarfRegNum<[1, 1]>;
def W1 : Reg, DwarfRegNum<[1, 2]>;
def X0 : Reg<[W0, W1], [lo, hi]>, DwarfRegNum<[1, -1]>;
def Shadow : Reg, DwarfRegAlias<W0>;
def Unnumbered : Reg, DwarfRegNum<[-1, -1]>;

// CHECK: registers.td:[[#@LINE+3]]:{{.*}} warning: 'A1' has the DWARF number 4 of 'A0', which it does not overlap, {{.*}} [-Wdwarf-clash]
// CHECK: registers.td:[[#@LINE+1]]:{{.*}} note: 'A0' is defined here
def A0 : Reg, DwarfRegNum<[4, 4]>;
def A1 : Reg, DwarfRegNum<[4, 5]>;
// CHECK: registers.td:[[#@LINE+1]]:{{.*}} warning: 'A2' has the DWARF number 5 in flavour 1 of 'A1',
def A2 : Reg, DwarfRegNum<[6, 5]>;
