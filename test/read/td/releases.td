// What LLVM 19 to 22 each added to the language. The releases before refuse it.
// RUN: %same %s > %t
// RUN: FileCheck %s < %t
// RUN: %if since-20 %{ FileCheck %s --check-prefix=S20 < %t %}
// RUN: %if since-21 %{ FileCheck %s --check-prefix=S21 < %t %}
// RUN: %if since-22 %{ FileCheck %s --check-prefix=S22 < %t %}
// DEFINE: %{word} =
// DEFINE: %{refused} = not %llvm-tblgen %s -D%{word} && not %ctblgen %s -D%{word}
// REDEFINE: %{word} = SINCE_19
// RUN: %if until-18 %{ %{refused} %}
// REDEFINE: %{word} = SINCE_20
// RUN: %if until-19 %{ %{refused} %}
// REDEFINE: %{word} = SINCE_21
// RUN: %if until-20 %{ %{refused} %}
// REDEFINE: %{word} = SINCE_22
// RUN: %if until-21 %{ %{refused} %}

class Unit;
def alu10 : Unit;
def alu9 : Unit;
def load : Unit;
class Left : Unit;
class Right : Unit;
def right : Right;
class Box<int n> { int value = n; }

// These are read by every release, and come out differently.
// CHECK-LABEL: def in18 {
// CHECK-NEXT: dag joined = (load{{.*}} 1, 2);
class In18<int n, Unit unit> {
  dag joined = !con((load:$top 1), (load n));
  dag mapped = !foreach(x, (load:$top alu9), !subst(alu9, unit, x));
  int isLeft = !isa<Left>(!cast<Right>("right"));
  int guarded = !and(!sub(n, 2), Box<n>.value);
}
def in18 : In18<2, alu10>;

#ifdef SINCE_19
deftype Byte = bits<8>;
def in19 { Byte byte = 3; }
#else
def deftype;
#endif

#ifdef SINCE_20
// S20-LABEL: def in20 {
// S20-NEXT: list<int> flat = [1, 2, 3];
// S20-NEXT: list<int> set = [0, 1];
// S20-NEXT: dag typed = ([alu9, load] 1);
class In20<int missing, int zero> {
  list<int> flat = !listflatten([[1], [2, 3]]);
  list<int> set = [!initialized(missing), !initialized(zero)];
  dag typed = ([alu9, load] 1);
}
def in20 : In20<?, 0>;
#endif

#ifdef SINCE_21
// S21-LABEL: def in21 { // In21 Unit Left Unit Right
// S21-NEXT: list<Unit> alus = [alu9, alu10];
// S21-NEXT: bit matches = 1;
// S21-NEXT: int guarded = 0;
class In21<int zero> {
  list<Unit> alus = !instances<Unit>("^alu");
  bit matches = !match(NAME, "^i.*1$");
  int guarded = !and(zero, !div(1, zero));
}
def in21 : In21<0>, Left, Right;
#endif

#ifdef SINCE_22
// S22-LABEL: def in22 {
// S22-NEXT: dag named = (load:$top 1, 2);
// S22-NEXT: string top = "top";
def in22 {
  dag named = !con(!setdagopname((load 1), "top"), (load 2));
  string top = !getdagopname(named);
}
#else
def oldSpellings { dag changed = !setop((load 1), !getop((alu9))); }
#endif
