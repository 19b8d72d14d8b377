// A class that is refused for its name has no body, and its uses are passed over.
// REQUIRES: since-19
// RUN: not %ctblgen %s 2>&1 | FileCheck %s --implicit-check-not=error:
deftype A = int;
// CHECK: [[#@LINE+1]]:7: error: 'A' is already a type, from a deftype
class A;
def X : A;
