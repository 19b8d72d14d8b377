// A little of everything in the language, for the fuzzers to start from.
#define SEED
#ifdef SEED
deftype Names = list<string>;
#else
#endif
def ops;
class Base<int n = 3, Names names = ["a", "b\n"]> {
  field bits<8> Word;
  bits<4> Low;
  bit Flag;
  let Word{3-0} = Low;
  let Word{7...4} = {0b10, Flag, ?};
  field int Open = !add(Low, n);
  string Text = !interleave(!foreach(x, names, x # NAME), ",");
  code Code = [{ return 1; }];
  assert !ge(n, 0), "negative";
}
class Derived<int n> : Base<!shl(n, 1), names = ["c"]> {
  list<int> Items = !filter(i, !range(n), !ne(i, 1));
  int Sum = !foldl(-9223372036854775808, Items, sum, i, !xor(sum, i));
  dag Tree = !con((ops:$top 1:$a, $b, (ops "x", [1, 2])), !dag(ops, Items, ?));
  int Choice = !cond(!lt(n, 2): 1, true: !if(!empty(Items), 0, Items[0]));
}
multiclass Pair<int n> {
  defvar next = !add(n, 1);
  def _a : Derived<n>;
  if !eq(n, 2) then def : Derived<next> { Base Peer = !cast<Base>(NAME # "_a"); }
}
defset list<Base> All = {
  let Flag = 1 in foreach i = {1-2} in defm P#i : Pair<i>;
}
def Last { list<Base> Some = All[0...1]; Base Made = Derived<4>; string Of = !repr(Derived<1>.Tree); }
dump !substr("seed", 1);
