// A class that states no size takes that of its first type.
// RUN: %if until-21 %{ %same -gen-register-info -DBY_MODE %s | FileCheck %s --check-prefix=FIRST %}
// RUN: %if since-22 %{ not %ctblgen -gen-register-info -DBY_MODE %s 2>&1 | FileCheck %s --check-prefix=MODE %}
// RUN: %if llvm-20 || since-22 %{ %same -gen-register-info %s | FileCheck %s --check-prefix=ZERO %} \
// RUN: %else %{ not %ctblgen -gen-register-info %s 2>&1 | FileCheck %s --check-prefix=POINTER %}

#define WITH_MODE
include "Registers.inc"

#ifdef BY_MODE
def Native : ValueTypeByHwMode<[Wide, DefaultMode], [i64, i16]>;
// FIRST-COUNT-2: { 16, 16, 32, {{.*}} // GPR
// MODE: :[[@LINE+1]]:{{.*}} error: the size of 'GPR' is unknown, since its first type depends on
def GPR : RegisterClass<"T", [Native], 32, AllR>;
#else
// ZERO: { 0, 0, 32, {{.*}} // GPR
// POINTER: :[[@LINE+1]]:{{.*}} error: the size of 'GPR' is unknown, since its first type is iPTR
def GPR : RegisterClass<"T", [iPTR], 32, AllR>;
#endif
