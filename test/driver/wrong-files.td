// A warning that means "this file is wrong" is an error, until an option names it.
// RUN: rm -f %t && not %ctblgen -gen-register-info %s -o %t 2>&1 | FileCheck %s && test ! -e %t
// RUN: not %ctblgen -gen-register-info %s -Wno-error -Wno-everything 2>&1 | FileCheck %s
// RUN: %llvm-tblgen -gen-register-info %s > %t
// RUN: %ctblgen -gen-register-info %s -Wno-error=truncated-range 2> %t.log | cmp - %t
// RUN: FileCheck %s --check-prefix=ALLOWED < %t.log
// RUN: %ctblgen -gen-register-info %s -Wno-truncated-range 2>&1 | cmp - %t
include "Speck.td"

// CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}} [-Wno-error=truncated-range allows it]
// ALLOWED: :[[@LINE+1]]:{{.*}} warning: {{.*}} [-Wtruncated-range]
def huge : SubRegIndex<65540>;
