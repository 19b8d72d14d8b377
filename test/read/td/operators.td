// Each operator, folded both where it is read and once a class's arguments are known.
// RUN: %same %s | FileCheck %s
// RUN: %same -dump-json %s | grep -c '"!name":"numbers"'

class Base;
class Derived : Base;
def op : Base;
def other : Derived;

// CHECK-LABEL: def dags {
// CHECK-NEXT: dag joined = (op 1:$a, "b", ?:$c);
// CHECK-NEXT: dag built = (op 1:$x, 2);
// CHECK-NEXT: dag moved = (other 1:$a, "b");
// CHECK-NEXT: dag changed = (op 9:$a, "b":$z);
// CHECK-NEXT: dag mapped = (other other);
// CHECK-NEXT: int first = 1;
// CHECK-NEXT: int mistyped = ?;
// CHECK-NEXT: string name = "a";
// CHECK-NEXT: Base head = op;
class Dags<dag d> {
  dag joined = !con(d, (op $c));
  dag built = !dag(op, [1, 2], ["x", ?]);
  dag moved = !setdagop(d, other);
  dag changed = !setdagname(!setdagarg(d, "a", 9), 1, "z");
  dag mapped = !foreach(x, (op other), !subst(op, other, x));
  int first = !getdagarg<int>(d, "a");
  int mistyped = !getdagarg<int>(d, 1);
  string name = !getdagname(d, 0);
  Base head = !getdagop<Base>(d);
}
def dags : Dags<(op 1:$a, "b")>;

// CHECK-LABEL: def lists {
// CHECK-NEXT: list<int> joined = [3, 1, 2, 0, 0, 5];
// CHECK-NEXT: list<int> rest = [1, 2];
// CHECK-NEXT: list<int> slice = [2, 1, 3];
// CHECK-NEXT: list<int> ranges = [0, 1, 2, 9, 6];
// CHECK-NEXT: list<int> odd = [3, 1];
// CHECK-NEXT: list<string> named = ["r3", "r2"];
// CHECK-NEXT: int sum = 9;
class Lists<list<int> l> {
  list<int> joined = !listconcat(l, !listsplat(0, 2)) # [5];
  list<int> rest = !tail(l);
  list<int> slice = l[2...1, 0];
  list<int> ranges = !range(l) # !range(9, 3, -3);
  list<int> odd = !filter(x, l, !and(x, 1));
  list<string> named = !foreach(x, !listremove(l, [1]), "r" # x);
  int sum = !foldl(!head(l), l, total, x, !add(total, x));
}
def lists : Lists<[3, 1, 2]>;

// CHECK-LABEL: def numbers {
// CHECK-NEXT: list<int> sums = [-5, -10, -48, -4, 0, -2, -2];
// CHECK-NEXT: list<int> shifts = [-16, -4, 9223372036854775804, 2, 0];
// CHECK-NEXT: list<bit> order = [0, 1, 1, 1, 0, 0];
// CHECK-NEXT: string sign = "negative";
// CHECK-NEXT: bits<6> packed = { 1, 0, 0, 0, 1, 1 };
class Numbers<int n, bits<4> b = n> {
  list<int> sums = [!add(n, 1, 2), !sub(n, 2), !mul(n, 2, 3), !div(n, 2), !and(n, 7), !or(n, 6),
                    !xor(n, 6)];
  list<int> shifts = [!shl(n, 1), !sra(n, 1), !srl(n, 1), !logtwo(!sub(-1, n)), !not(n)];
  list<bit> order = [!eq(n, 0), !ne(n, 0), !lt(n, 0), !le(n, -8), !gt(n, 0), !ge(n, 0)];
  string sign = !cond(!eq(n, 0): "zero", !lt(n, 0): "negative", true: "positive");
  bits<6> packed = {b, 0b11};
}
def numbers : Numbers<-8>;

// CHECK-LABEL: def records {
// CHECK-NEXT: list<int> is = [1, 0];
// CHECK-NEXT: list<int> exist = [1, 0, 1];
// CHECK-NEXT: Base found = other;
// CHECK-NEXT: Base replaced = op;
class Records<Base r> {
  list<int> is = [!isa<Derived>(r), !isa<Derived>(op)];
  list<int> exist = [!exists<Base>("op"), !exists<Derived>("op"), !exists<Records>(NAME)];
  Base found = !cast<Base>("oth" # "er");
  Base replaced = !subst(other, op, r);
}
def records : Records<other>;

// CHECK-LABEL: def strings {
// CHECK-NEXT: list<string> parts = ["Ab-Ab!", "b", "AB", "ab", "xb", "1, 2", ""Ab""];
// CHECK-NEXT: list<int> sizes = [2, 0, 1, -1];
// CHECK-NEXT: code text = [{return Ab;}];
class Strings<string s> {
  list<string> parts = [!strconcat(s, "-", s) # "!", !substr(s, 1), !toupper(s), !tolower(s),
                        !subst("A", "x", s), !interleave([1, 2], ", "), !repr(s)];
  list<int> sizes = [!size(s), !empty(s), !find(s, "b"), !find(s, "A", 1)];
  string text = [{return }] # s # ";";
}
def strings : Strings<"Ab">;
