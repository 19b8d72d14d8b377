// REQUIRES: llvm-22
// RUN: rm -rf %t && mkdir -p %t && cd %t
// RUN: %same -gen-register-info %s > all

// Each side file is compared by itself.
// RUN: %ctblgen -gen-register-info %s -o X.Regs.inc
// RUN: touch -d @1000 X.* && echo stale > X.RegsMCDesc.inc
// RUN: %ctblgen -gen-register-info %s -o X.Regs.inc --write-if-changed
// RUN: find . -name 'X*' -newermt @1000 | FileCheck %s --implicit-check-not=inc
// CHECK: X.RegsMCDesc.inc

// Nothing is made beside a device.
// RUN: ln -s /dev/null sink && %ctblgen -gen-register-info %s -o sink
// RUN: test ! -e sinkEnums.inc

include "Speck.td"
