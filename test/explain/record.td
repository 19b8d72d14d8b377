// RUN: %ctblgen %s -explain-record=V_x2_hi | FileCheck %s --check-prefix=DEF
// RUN: %ctblgen %s -explain-record=V_x2_hi.size | FileCheck %s --check-prefix=SIZE
// RUN: %ctblgen %s -explain-record=V_x2_hi.tag | FileCheck %s --check-prefix=TAG
// RUN: %ctblgen %s -explain-record=V_x2_hi.title | FileCheck %s --check-prefix=TITLE
// RUN: %ctblgen %s -explain-record=Packed.word | FileCheck %s --check-prefix=WORD
// RUN: %ctblgen %s -explain-record=anonymous_0 | FileCheck %s --check-prefix=VALUE
// RUN: %ctblgen %s -explain-record=a.b.size | FileCheck %s --check-prefix=DOTS

// Asking leaves the other outputs of a run as they are.
// RUN: %ctblgen %s -explain-record=Packed.word -o %t.answer -print-records -o %t.records
// RUN: %ctblgen %s | diff - %t.records

// RUN: not %ctblgen %s -explain-record=Pakced 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: no def is named 'Pakced'; did you mean 'Packed'?
// RUN: not %ctblgen %s -explain-record=Packed.wrod 2>&1 | FileCheck %s --check-prefix=FIELD
// FIELD: error: 'Packed' has no field 'wrod'; did you mean 'word'?
// RUN: not %ctblgen %s -explain-record=Outer 2>&1 | FileCheck %s --check-prefix=TEMPLATE
// TEMPLATE: error: 'Outer' is a multiclass, not a def; did you mean 'V_x1_lo'?
// RUN: not %ctblgen %s -explain-record=Packed --format=xml 2>&1 | FileCheck %s --check-prefix=FORMAT
// FORMAT: error: --format takes text or json, not 'xml'
// RUN: not %ctblgen %s -explain-record=Packed --frontend=json 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP: error: -explain-record needs the statements that made each record, which a JSON dump leaves out

class Sized<int bytes, int scale = !mul(bytes, 2)> {
  int size = scale;
  string tag = "none";
  string title = "";
}
class Tagged<string text> { string tag = text; }

multiclass Halves<int n> {
  defvar doubled = !add(n, n);
  if !lt(n, 2) then
    def _lo : Sized<n>;
  else
    def _hi : Sized</*named*/ bytes = doubled> { let title = NAME; }
}
multiclass Wrapped<int m> : Halves<m>;
// The list of this loop is not known until the defm.
multiclass Outer<list<int> counts> {
  foreach n = counts in
    let tag = "outer let" in
      defm _x # n : Wrapped<n>, Tagged<"class of the defm">;
}
foreach v = ["V"] in
  defm v : Outer<[1, 2]>;

// DEF:      Made by:
// DEF-NEXT:   foreach v = "V" ({{.*}}record.td:45)
// DEF-NEXT:   defm v : Outer ({{.*}}record.td:46)
// DEF-NEXT:       counts = [1, 2]
// DEF-NEXT:   foreach n = 2 ({{.*}}record.td:41)
// DEF-NEXT:   defm _x # n : Wrapped ({{.*}}record.td:43)
// DEF-NEXT:       m = 2
// DEF-NEXT:   multiclass Wrapped : Halves ({{.*}}record.td:38)
// DEF-NEXT:       n = 2
// DEF-NEXT:   else of if !lt(n, 2) ({{.*}}record.td:33)
// DEF-NEXT:   def _hi ({{.*}}record.td:36)
// DEF:      Classes:
// DEF-NEXT:   Sized ({{.*}}record.td:24)
// DEF-NEXT:       bytes = 4
// DEF-NEXT:       scale = 8 (default)
// DEF-NEXT:   Tagged ({{.*}}record.td:29), added by the defm at {{.*}}record.td:43
// DEF-NEXT:       text = "class of the defm"
// DEF:      Fields:
// DEF-NEXT:   size = 8 ({{.*}}record.td:25)
// DEF-NEXT:   tag = "outer let" ({{.*}}record.td:42)

// SIZE:      V_x2_hi.size = 8
// SIZE-NEXT:   int, declared in class Sized
// SIZE-NEXT:   set by `int size = scale` in class Sized
// SIZE-NEXT:     scale = 8, by default `!mul(bytes, 2)` in class Sized
// SIZE-NEXT:       bytes = 4, given as `doubled` in def _hi of multiclass Halves
// SIZE-NEXT:         doubled = 4, defined as `!add(n, n)` ({{.*}}record.td:32)
// SIZE-NEXT:           n = 2, given as `m` in multiclass Wrapped
// SIZE-NEXT:             m = 2, given as `n` in defm _x # n of multiclass Outer
// SIZE-NEXT:               n = 2, an item of `counts` ({{.*}}record.td:41)
// SIZE-NEXT:                 counts = [1, 2], given as `[1, 2]` in defm v {{.*}}
// SIZE-NOT:  {{.}}

// TAG:      set by `let tag = "outer let"` around defm _x # n of multiclass Outer
// TAG-NEXT: overrides `string tag = text` in class Tagged ({{.*}}), which gave "class of the defm"
// TAG-NEXT: overrides `string tag = "none"` in class Sized ({{[^)]*}}){{$}}

// TITLE:      set by `let title = NAME` in def _hi
// TITLE-NEXT:   NAME = "V_x2", the name

class Box<int n> { bits<4> low = n; }
def Packed {
  bits<4> rd;
  bit flag = 1;
  bits<12> word;
  let word{9-0} = 0;
  let word{7-4} = Box<9>.low;
  let word{3, 1} = rd{1-0};
  let word{0} = flag;
}
// WORD:      Packed.word = { ??, 0b001001, rd{1}, 0b0, rd{0}, 0b1 }
// WORD:      word{11-10} = ?
// WORD-NEXT:   left unset by `bits<12> word` in def Packed
// WORD:      word{9-8} = 0b00
// WORD-NEXT:   set by `let word{9-0} = 0`
// WORD-EMPTY:
// WORD-NEXT: word{7-4} = 0b1001
// WORD-NEXT:   set by `let word{7-4} = Box<9>.low`
// WORD-NEXT:     anonymous_0.low = 0b1001
// WORD-NEXT:   overrides `let word{9-0} = 0`
// WORD:      word{3} = rd{1}
// WORD:      word{2} = 0b0
// WORD-NEXT:   set by `let word{9-0} = 0`
// WORD:      word{1} = rd{0}
// WORD:      word{0} = 0b1
// WORD-NEXT:   set by `let word{0} = flag`
// WORD-NEXT:     flag = 1, a field, set to `1` in def Packed

// VALUE:      value Box<...> ({{.*}}record.td:94)
// VALUE:      Box ({{.*}})
// VALUE-NEXT:     n = 9

def "a.b" : Sized<1>;
// DOTS: a.b.size = 2
