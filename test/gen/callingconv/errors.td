// RUN: not %ctblgen -gen-callingconv %s 2>&1 | FileCheck %s
include "Registers.inc"

// CHECK: :[[@LINE+2]]:{{.*}} error: there are 2 registers but 1 shadow registers
// CHECK: note: in the calling convention 'CC'
def Shadows : CCAssignToRegWithShadow<[R0, R1], [R2]>;
// CHECK: :[[@LINE+1]]:{{.*}} error: there are 1 registers but 0 shadow registers
def NoShadow : CCAssignToRegWithShadow<[R0], []>;
// CHECK: :[[@LINE+1]]:{{.*}} error: CCPromoteToUpperBitsInType cannot promote to a floating-point
def Upper : CCPromoteToUpperBitsInType<f64>;
// CHECK: :[[@LINE+1]]:{{.*}} error: this action is of none of the classes
def Unknown : CCAction;
// CHECK: :[[@LINE+1]]:{{.*}} error: a CCPredicateAction must be a CCIf or a CCIfType
def Bare : CCPredicateAction<Unknown>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the conditions nest too deeply
def Loop : CCIf<"x", ?> { let SubAction = Loop; }

def CC : CallingConv<[Shadows, NoShadow, Upper, Unknown, Bare, Loop]>;

def GPR : Class<32, AllR>;
