// RUN: %same-both -gen-register-info -DWITH_MODE %s \
// RUN:   | FileCheck %s %if since-19 %{ --check-prefixes=CHECK,MODE %}
// RUN: %llvm-tblgen -gen-register-info -register-info-debug -DWITH_MODE %s > %t 2> %t.llvm
// RUN: %ctblgen -gen-register-info -register-info-debug -DWITH_MODE %s > %t 2> %t.ours
// RUN: diff %t.llvm %t.ours
// RUN: FileCheck %s --check-prefix=DUMP < %t.ours
include "Registers.inc"

def lo : Index<32>;
def hi : Index<32, 32> {
#ifdef SINCE_19
  let SubRegRanges = SubRegRangeByHwMode<[Wide], [SubRegRange<64, 64>]>;
#endif
}
def d0 : Index<64>;
def d1 : Index<64, 64>;
def third : ComposedSubRegIndex<d1, lo> { let Namespace = "T"; }

def Pairs : RegisterTuples<[lo, hi], [AllR, (shl AllR, 1)]>;
def Quads : RegisterTuples<[d0, d1], [(decimate Pairs, 4), (decimate (shl Pairs, 2), 4)]>;

def GPR : Class<32, AllR>;
def Pair : Class<64, (add Pairs)>;
def Quad : Class<128, (add Quads)>;
// Saving the parts saves the tuples that they cover.
def CSR : CalleeSavedRegs<(add R0, R1, R2)>;

// CHECK:      R0_R1 = 9,
// CHECK:      R4_R5_R6_R7 = 17,
// CHECK:      third,{{.*}}// 5
// CHECK-NEXT: d1_then_hi,{{.*}}// 6
// CHECK-NEXT: hi_third,{{.*}}// 7
// CHECK:      SubRegIdxRange
// CHECK:      { 96, 32 },{{.*}}// d1_then_hi
// CHECK-NEXT: { 32, 64 },{{.*}}// hi_third
// MODE:       { 128, 64 },{{.*}}// d1_then_hi
// CHECK:      LaneBitmask(0x000000000000000C), // d1
// CHECK:      // Quad:hi_third -> Pair
// CHECK:      CSR_RegMask[] = { 0x0000060e, };

// DUMP:      Register R0_R1_R2_R3:
// DUMP:      SubReg third = R2
// DUMP-NEXT: SubReg d1_then_hi = R3
// DUMP-NEXT: SubReg hi_third = R1_R2
