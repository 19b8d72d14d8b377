// RUN: %ctblgen --llvm-version=24 %s -explain-record=X.items | FileCheck %s
class Listed<int first> { list<int> items = [0]; let items = [first]; }
let prepend items = [3] in
def X : Listed<1> { let append items = [2]; }
// CHECK:      X.items = [3, 1, 2]
// CHECK:      set by `let append items = [2]` in def X
// CHECK-NEXT: adds to `let prepend items = [3]` around def X
// CHECK-NEXT: adds to `let items = [first]` in class Listed
// CHECK-NEXT:   first = 1, given as `1` in def X
// CHECK-NEXT: overrides `list<int> items = [0]` in class Listed
