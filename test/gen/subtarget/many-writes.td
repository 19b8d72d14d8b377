// A row of the latency table names every write that shares it, but leaves out a name that is part
// of its text already. That holds for names of any length, in rows long enough to be indexed.
// RUN: %same-both -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

def Model : OpenModel;
def : ProcessorModel<"toy", Model, []>;

class Write<int latency> : SchedWriteRes<[]> {
  let SchedModel = Model;
  let Latency = latency;
}

// Classes are costed in the order of their instructions' names.
multiclass Row<int latency> {
  foreach n = 1000...2199 in {
    def NAME#"FillsTheRowWithALongName"#n : Write<latency>;
    def NAME#A#n : Costed<[!cast<SchedWrite>(NAME#"FillsTheRowWithALongName"#n)]>;
  }
}
defm X : Row<2>;
defm Y : Row<3>;

def Name2100 : Write<2>;          // Part of a name in its row.
def WithALongName2101 : Write<2>; // Likewise, and long.
def Name99 : Write<2>;            // In no row.
def XFills : Write<3>;            // In the other row only.
def Z0 : Costed<[Name2100]>;
def Z1 : Costed<[WithALongName2101]>;
def Z2 : Costed<[Name99]>;
def Z3 : Costed<[XFills]>;

// CHECK: { 2, 0}, // #1 XFillsTheRowWithALongName1000_
// CHECK-SAME: _XFillsTheRowWithALongName2199_Name99{{$}}
// CHECK: { 3, 0} // #2 YFillsTheRowWithALongName1000_
// CHECK-SAME: _YFillsTheRowWithALongName2199_XFills{{$}}
