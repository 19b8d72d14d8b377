// RUN: %same -gen-register-info %s > /dev/null
// RUN: %ctblgen -gen-register-info %s 2>&1 > /dev/null | FileCheck %s
include "Registers.inc"

def lo : Index<32>;
def pair : Index<64>;
def both : ComposedSubRegIndex<pair, lo>;
def GPR : Class<32, AllR>;

def D0 : Reg<[R0], [lo]>;
// CHECK: :[[@LINE+2]]:{{.*}} warning: in register 'Q0', 'pair' followed by 'lo' is 'lo',
// CHECK-SAME: but elsewhere it is 'both'
def Q0 : Reg<[D0], [pair]>;
