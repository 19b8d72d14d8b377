// DEFINE: %{case} =
// DEFINE: %{check} = not %ctblgen -gen-register-info -D%{case} %s 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{case}
include "Registers.inc"

def lo : Index<32>;
def hi : Index<32, 32>;
def GPR : Class<32, AllR>;

// REDEFINE: %{case} = SIZES
// RUN: %{check}
#ifdef SIZES
// SIZES: :[[@LINE+1]]:{{.*}} error: register 'A' has 2 SubRegs but 1 SubRegIndices
def A : Reg<[R0, R1], [lo]>;
// SIZES: :[[@LINE+1]]:{{.*}} error: register 'B' has 0 SubRegs but 1 SubRegIndices
def B : Reg<[], [lo]>;
#endif

// REDEFINE: %{case} = TWICE
// RUN: %{check}
#ifdef TWICE
// TWICE: :[[@LINE+1]]:{{.*}} error: register 'A' lists the subregister index 'lo' twice
def A : Reg<[R0, R1], [lo, lo]>;
#endif

// REDEFINE: %{case} = NAMES
// RUN: %{check}
#ifdef NAMES
// NAMES: :[[@LINE+1]]:{{.*}} error: register 'A' has 'R0' as both 'lo' and 'hi'
def A : Reg<[R0, R0], [lo, hi]>;
#endif

// REDEFINE: %{case} = CYCLE
// RUN: %{check}
#ifdef CYCLE
// CYCLE: :[[@LINE+1]]:{{.*}} error: register 'A' is a subregister of itself
def A : Reg<[], [lo]> { let SubRegs = [A]; }
#endif

// REDEFINE: %{case} = INDICES
// RUN: %{check}
#ifdef INDICES
// INDICES: :[[@LINE+1]]:{{.*}} error: the ComposedOf of 'a' must list exactly two indices
def a : Index<8> { let ComposedOf = [lo]; }
def b : ComposedSubRegIndex<lo, hi>;
// INDICES: :[[@LINE+1]]:{{.*}} error: 'c' and 'b' are both ComposedOf 'lo' and 'hi'
def c : ComposedSubRegIndex<lo, hi>;
// INDICES: :[[@LINE+1]]:{{.*}} error: the CoveringSubRegIndices of 'd' must list two or more
def d : Index<8> { let CoveringSubRegIndices = [lo]; }
#endif

// REDEFINE: %{case} = PART
// RUN: %{check}
#ifdef PART
// PART: :[[@LINE+1]]:{{.*}} error: subregister index 'a' is a part of itself
def a : Index<8> { let CoveringSubRegIndices = [lo, a]; }
#endif

// REDEFINE: %{case} = LANES
// RUN: %{check}
#ifdef LANES
// LANES: :[[@LINE+1]]:{{.*}} error: subregister index 'x62' needs a lane, but all 64 are taken
foreach i = 0...62 in def x#i : Index<1, i>;
#endif

// REDEFINE: %{case} = TUPLE
// RUN: %{check}
#ifdef TUPLE
def P : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
// TUPLE: :[[@LINE+1]]:{{.*}} error: the tuple 'R0_R1' is made twice
def Q : RegisterTuples<[lo, hi], [AllR, (shl AllR, 1)]>;
#endif

// REDEFINE: %{case} = ASM
// RUN: %{check}
#ifdef ASM
// ASM: :[[@LINE+1]]:{{.*}} error: RegAsmNames has 1 names for 7 tuples, so 'R1_R2' has none
def P : RegisterTuples<[lo, hi], [AllR, (shl AllR, 1)], ["p"]>;
#endif

// REDEFINE: %{case} = CLASSES
// RUN: %{check}
#ifdef CLASSES
// CLASSES: :[[@LINE+1]]:{{.*}} error: register class 'A' has no types
def A : RegisterClass<"T", [], 32, AllR>;
// CLASSES: :[[@LINE+1]]:{{.*}} error: 'R1' is in the AltOrders of 'B' but is not a member
def B : Class<32, (add R0)> { let AltOrders = [(add R1)]; }
// CLASSES: :[[@LINE+1]]:{{.*}} error: the AllocationPriority of 'C' is 32
def C : Class<32, AllR> { let AllocationPriority = 32; }
// CLASSES: :[[@LINE+1]]:{{.*}} error: the CopyCost of 'D' is 256
def D : Class<32, AllR> { let CopyCost = 256; }
#endif

// REDEFINE: %{case} = COST
// RUN: %{check}
#ifdef COST
// COST: :[[@LINE+1]]:{{.*}} error: register 'A' has a CostPerUse of 256
def A : Reg { let CostPerUse = [256]; }
#endif

// REDEFINE: %{case} = WEIGHT
// RUN: %{check}
#ifdef WEIGHT
// WEIGHT: error: register 'R{{.}}' cannot be given the weight of the others
def A : Reg<[R0, R1], [lo, hi]>;
def Mixed : Class<64, (add A, R0)>;
#endif

// REDEFINE: %{case} = UNITS
// RUN: %{check}
#ifdef UNITS
// UNITS: :[[@LINE+1]]:{{.*}} error: register 'X4088' starts at unit 4096
foreach i = 0...4088 in def X#i : Reg;
#endif

// REDEFINE: %{case} = UNCOVERED
// RUN: %{check}
#ifdef UNCOVERED
def d0 : Index<64>;
def d1 : Index<64, 64>;
def q : Index<128>;
def D0 : Reg<[R0, R1], [lo, hi]>;
def D1 : Reg<[R2, R3], [lo, hi]>;
def Middle : Reg<[R1, R2], [lo, hi]>;
def Q : Reg<[D0, D1], [d0, d1]>;
// UNCOVERED: :[[@LINE+1]]:{{.*}} error: register 'Y' contains 'Q', which contains 'Middle', but
def Y : Reg<[Q], [q]>;
#endif

// REDEFINE: %{case} = EXPLOSION
// RUN: %{check}
#ifdef EXPLOSION
foreach i = 0...29 in
  def X#i : Reg;
// EXPLOSION: :[[@LINE+2]]:{{.*}} error: {{.*}} there are more than 65535 register classes
foreach i = 0...29 in
  def AllBut#i : Class<32, (sub (sequence "X%u", 0, 29), !cast<Register>("X"#i))>;
#endif
