// RUN: %if llvm-22 %{ not %ctblgen -gen-instr-info -DTWICE %s 2>&1 | FileCheck %s %}
// RUN: not %ctblgen -gen-instr-info -DMANY %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MANY
// RUN: not %ctblgen -gen-instr-info -DFOREIGN %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FOREIGN
include "Instructions.inc"

def NOP : Inst;

#ifndef SINCE_22
class Mode : HwMode<"", []>;
#else
class Mode : HwMode<[]>;
#endif

#ifdef TWICE
def Wide : Mode;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'Word' chooses both 'i32' and 'i64' for hardware mode 'Wide'
def Word : ValueTypeByHwMode<[Wide, Wide], [i32, i64]>;
#endif

#ifdef MANY
foreach i = 1...33 in
// MANY: :[[@LINE+1]]:{{.*}} error: 'M33' is one hardware mode too many: a target can have 32
def M#i : Mode;
#endif

#ifdef FOREIGN
// FOREIGN: error: 'i24' does not stand for one of the types in LLVM's ValueTypes.td
#ifndef SINCE_22
def i24 : ValueType<24, 247>;
#else
def i24 : ValueType<24>;
#endif
def Odd : RegisterClass<"T", [i24], 32, (add R0)>;
#endif
