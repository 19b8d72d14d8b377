// Classes, multiclasses, lets, loops and late binding.
// RUN: %same -DWIDE %s | FileCheck %s
// RUN: %same -dump-json %s > %t.json
// RUN: %if since-19 %{ FileCheck --check-prefix=JSON %s < %t.json %}

#ifdef WIDE
defvar width = 16;
#else
defvar width = 8;
#endif

// CHECK: class Inst<bits<4> Inst:op = { ?, ?, ?, ? }, int Inst:size = 16, string Inst:text = "nop"> {
class Inst<bits<4> op, int size = width, string text = "nop"> {
  field bits<8> Encoding;
  bits<4> rd;
  int Size = size;
  int Doubled = !mul(Size, 2);
  string Text = text;
  let Encoding{7-4} = op;
  let Encoding{0-3} = rd;
}
class Flag { bit IsMarked = true; }

multiclass Sizes<bits<4> op> {
  foreach size = [1, 2] in
    if !eq(size, 1) then
      def _b : Inst<op, size>;
    else
      def W#NAME : Inst<op, text = NAME>;
}
multiclass Family<bits<4> op> : Sizes<op> {
  let rd = 0b0011 in defm _fixed : Sizes<op>;
}

// A field that another depends on may be set afterwards, and unset bits stay references.
// CHECK-LABEL: def ADD_b { // Inst Flag
// CHECK-NEXT: field bits<8> Encoding = { 0, 1, 0, 1, rd{0}, rd{1}, rd{2}, rd{3} };
// CHECK: int Doubled = 6;
// CHECK-LABEL: def ADD_fixed_b {
// CHECK-NEXT: Encoding = { 0, 1, 0, 1, 1, 1, 0, 0 };
// CHECK-LABEL: def WADD {
// CHECK: string Text = "ADD";
// JSON: "ADD_b":{"!anonymous":false,"!fields":["Encoding"],"!locs":["records.td:27","records.td:[[@LINE+3]]"]
// JSON-SAME: {"index":3,"kind":"varbit","printable":"rd{3}","var":"rd"}
defset list<Inst> family = {
  let Size = 3 in defm ADD : Family<5>, Flag;
}

// CHECK-LABEL: def all {
// CHECK-NEXT: list<Inst> Members = [ADD_b, WADD, ADD_fixed_b, WADD_fixed];
def all { list<Inst> Members = family; }

// Equal uses of a class are one def, and a def repeated by a loop is numbered when it is made.
// CHECK-LABEL: def anonymous_0 { // Square
// CHECK-NEXT: int Value = 9;
// CHECK-LABEL: def anonymous_1 {
// CHECK-NEXT: int Value = 9;
// CHECK-LABEL: def anonymous_2 { // Square
// CHECK-NEXT: int Value = 16;
// CHECK-LABEL: def anonymous_3 {
// CHECK-NEXT: int Value = 16;
class Square<int n> { int Value = !mul(n, n); }
defvar nine = Square<3>.Value;
foreach n = 3...4 in def { int Value = Square<n>.Value; }

// CHECK-LABEL: def factorial {
// CHECK-NEXT: int Value = 120;
// CHECK-NEXT: Flag Self = factorial;
class Factorial<int n> { int Value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.Value)); }
class Fields { int Value = Factorial<5>.Value; Flag Self; }
def factorial : Fields, Flag { let Self = factorial; }
