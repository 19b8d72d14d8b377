// Each RegAltNameIndex has a table of names, and may fall back on another.
// RUN: %same -gen-asm-writer %s | FileCheck %s
// RUN: not %ctblgen -gen-asm-writer -DMISSING %s 2>&1 | FileCheck %s --check-prefix=MISSING
include "Assembly.td"

def Abi : RegAltNameIndex { let FallbackRegAltNameIndex = NoRegAltName; }
def Debug : RegAltNameIndex;
def SP : Reg<"r4", ["stack", "sp"]> { let RegAltNameIndices = [Debug, Abi]; }
def Nameless : Reg<"">;

#ifdef MISSING
// MISSING: :[[@LINE+1]]:{{.*}} error: 'FP' has 'Abi' in RegAltNameIndices, but no name for it
def FP : Reg<"r5"> { let RegAltNameIndices = [Abi]; }
#endif

def T : AsmTarget;

// CHECK: getRegisterName(MCRegister Reg, unsigned AltIdx)
// CHECK: AsmStrsAbi[]
// CHECK-NEXT: "sp\{{0+}}"
// CHECK: AsmStrsDebug[]
// CHECK-NEXT: "stack\{{0+}}"
// CHECK: AsmStrsNoRegAltName[]
// CHECK: "Nameless\{{0+}}"
// CHECK: case T::Abi:
// CHECK: return getRegisterName(RegNo, T::NoRegAltName);
// CHECK: case T::Debug:
// CHECK-NEXT: assert(
