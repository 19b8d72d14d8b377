// RUN: %same-both -gen-register-bank -DWITH_MODE %s \
// RUN:   | FileCheck %s %if since-20 %{ --check-prefixes=CHECK,LOOKUP %}
// RUN: %same -gen-register-bank -DWITH_MODE -DSHARED %s \
// RUN:   %if since-20 %{ | FileCheck %s --check-prefix=SHARED %}
// RUN: %ctblgen -gen-register-bank -DWITH_MODE -DSHARED %s 2>&1 > /dev/null \
// RUN:   | FileCheck %s --check-prefix=NAME
// RUN: not %ctblgen -gen-register-bank -DWITH_MODE -DEMPTY %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=EMPTY
include "Registers.inc"

def lo : Index<32>;
def hi : Index<32, 32>;
def Pairs : RegisterTuples<[lo, hi], [(decimate AllR, 2), (decimate (shl AllR, 1), 2)]>;
def F0 : Reg;

def GPR : Class<32, AllR>;
def Pair : Class<64, (add Pairs)>;
def FirstPair : Class<64, (trunc Pair, 1)>;
def FPR : Class<32, (add F0)> { let RegInfos = RegInfoByHwMode<[Wide], [RegInfo<80, 128, 32>]>; }

def Floats : RegisterBank<"floats", [FPR]>;
// A bank also covers subclasses, and the classes of subregisters.
def Ints : RegisterBank<"ints", [Pair]>;

// CHECK:      IntsCoverageData[] = {
// CHECK-NEXT: // 0-31
// CHECK-NEXT: T::PairRegClassID
// CHECK-NEXT: T::GPRRegClassID
// CHECK-NEXT: T::FirstPairRegClassID
// CHECK:      // Mode = 1 (Wide)
// CHECK-NEXT: 128,
// CHECK-NEXT: 64,
// LOOKUP-NOT: InvalidRegBankID
// LOOKUP:     (uint32_t(T::IntsID) << 0) | // GPRRegClassID

#ifdef SHARED
// NAME: :[[@LINE+2]]:{{.*}} warning: register bank "gpr" has the name of a register class
// SHARED: (uint32_t(InvalidRegBankID) << 0) | // GPRRegClassID
def Words : RegisterBank<"gpr", [GPR]>;
#endif

#ifdef EMPTY
// EMPTY: :[[@LINE+1]]:{{.*}} error: register bank 'None' lists no register class
def None : RegisterBank<"none", []>;
#endif
