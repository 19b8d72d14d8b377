// The reader remembers what a large expression resolved to for the same inputs. These defs repeat
// their inputs often enough for that, with other layouts and other anonymous defs in between.
// RUN: %same %s | FileCheck %s

class Box<int n> { int Value = n; }
class Padding { int First = 0; }

class Inst<int unit, int size> {
  int Unit = unit;
  bits<3> Size = size;
  bits<2> Operand;
  int FromArguments = !add(!mul(unit, unit), !sub(size, unit), !if(unit, Box<size>.Value, size));
  int FromFields = !add(!mul(Unit, Unit), !sub(Size, Unit), !if(Unit, Box<!add(Unit, 9)>.Value, Size));
  bits<10> Flags = {Size{0}, Operand{1}, Size{2}, Operand{0}, Size{1}, Size{1}, Size{0}, Size{0},
                    Operand{0}, Size{2}};
  // This one depends on more than its inputs.
  int Late = !add(!mul(Unit, Unit), !sub(Size, Unit), !mul(Size, 2), !exists<Box>("box" # Unit));
}

foreach i = 0...59 in {
  def plain#i : Inst<!and(i, 3), !and(!srl(i, 1), 7)>;
  def padded#i : Padding, Inst<!and(i, 1), 5> { let Operand = !and(i, 3); }
  if !eq(i, 40) then def box1 : Box<1>;
}
foreach i = 0...39 in
  def same#i : Inst<2, 2>;

// CHECK-LABEL: def padded39 {
// CHECK:         int FromFields = 15;
// CHECK:         int Late = 15;
// CHECK-LABEL: def padded41 {
// CHECK:         int FromFields = 15;
// CHECK:         int Late = 16;
