// A subregister past bit 65535 is an error. If that is allowed it keeps the low bits of its offset,
// as with llvm-tblgen.
// RUN: %same -gen-register-info %s | FileCheck %s
// RUN: not %ctblgen -gen-register-info %s 2>&1 | FileCheck %s --check-prefix=ERROR
include "Registers.inc"

// CHECK: { 32, 32 }, // far
// ERROR: :[[@LINE+1]]:{{.*}} error: the Offset of 'far' is 65568, which LLVM's 16 bits make 32
def far : Index<32, 65568>;
def Tile : Reg<[R0], [far]>;
def GPR : Class<32, AllR>;
