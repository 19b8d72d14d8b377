// RUN: not %ctblgen -gen-register-info %s 2>&1 | FileCheck %s
include "Registers.inc"

def decimat;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'decimat' is not a set operator{{.*}}did you mean 'decimate'?
def A : Class<32, (decimat AllR, 2)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'sub' takes two or more sets
def B : Class<32, (sub R0)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'and' takes exactly two sets
def C : Class<32, (and R0, R1, R2)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the stride must be positive
def D : Class<32, (decimate AllR, 0)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: argument 2 must be an integer
def E : Class<32, (shl AllR, R0)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: there is no def 'R8'
def F : Class<32, (sequence "R%u", 0, 8)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the format must be a string with one number
def G : Class<32, (sequence "R%s%n", 0, 7)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the stride must not be zero
def H : Class<32, (sequence "R%u", 0, 7, 0)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: expected a format, two bounds and an optional stride
def I : Class<32, (sequence "R%u")>;
// CHECK: :[[@LINE+1]]:{{.*}} error: 4 cannot be part of a set
def J : Class<32, (add R0, 4)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'Set' is not a register
def K : Class<32, (add R0, Set)>;
