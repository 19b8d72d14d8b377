// What LLVM 22 has beyond 19.
// REQUIRES: llvm-22
// RUN: %same %s | FileCheck %s

class Unit;
def alu10 : Unit;
def alu9 : Unit;
def load : Unit;
class Left : Unit;
class Right : Unit;

// CHECK: def both { // Unit Left Unit Right
def both : Left, Right;

// CHECK-LABEL: def later {
// CHECK-NEXT: list<Unit> alus = [alu9, alu10];
// CHECK-NEXT: list<int> flat = [1, 2, 3];
// CHECK-NEXT: list<int> set = [0, 1];
// CHECK-NEXT: bit matches = 1;
// CHECK-NEXT: dag named = (load:$top 1, 2);
// CHECK-NEXT: string top = "top";
// CHECK-NEXT: int guarded = 0;
class Later<int missing, int zero> {
  list<Unit> alus = !instances<Unit>("^alu");
  list<int> flat = !listflatten([[1], [2, 3]]);
  list<int> set = [!initialized(missing), !initialized(zero)];
  bit matches = !match(NAME, "^l.*r$");
  dag named = !con(!setdagopname((load 1), "top"), (load 2));
  string top = !getdagopname(named);
  int guarded = !and(zero, !div(1, zero));
}
def later : Later<?, 0>;
