// Aliases that llvm-tblgen accepts but prints wrongly get the same tables, and a warning.
// RUN: %same -gen-asm-writer %s 2> %t | FileCheck %s
// RUN: FileCheck --check-prefix=WARNING %s < %t
include "Assembly.td"

// CHECK: K_OrFeature, T::Fast}
// CHECK-NEXT: K_OrFeature, T::Wide}
// WARNING: :[[@LINE+1]]:{{.*}} warning: the alias printer reads the inner 'not' in 'Odd' as 'any_of' [-Wmisprinted-alias]
def Odd : Predicate<"odd()">, AssemblerPredicate<(any_of Fast, (not Wide))>;
def : InstAlias<"odd", (ADD R1, R1, R1)>, Requires<[Odd]>;

// CHECK: "clear $\xFF\x01\x01\0"
// WARNING: :[[@LINE+1]]:{{.*}} warning: the alias "clear $0" has $0, which is not in its result
def : InstAlias<"clear $0", (ADD R0, R0, R0)>;

def Writer : AsmWriter { let PassSubtarget = 1; }
def T : AsmTarget { let AssemblyWriters = [Writer]; }
