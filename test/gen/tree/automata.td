// RUN: %same -gen-automata %s | FileCheck %s
// RUN: not %ctblgen -gen-automata -DEMPTY %s 2>&1 | FileCheck %s --check-prefix=EMPTY
// RUN: not %ctblgen -gen-automata -DFIELD %s 2>&1 | FileCheck %s --check-prefix=FIELD
// RUN: not %ctblgen -gen-automata -DLARGE %s 2>&1 | FileCheck %s --check-prefix=LARGE
include "llvm/TableGen/Automaton.td"

class Cargo;
def Crate : Cargo;
def Barrel : Cargo;

class Load<int bays, Cargo cargo, int weight = 0> : Transition {
  let NewState{31-0} = bays;
  Cargo What = cargo;
  int Weight = weight;
  string Label = "fragile";
}
def : Load<0b001, Crate>;
def : Load<0b010, Crate>;
def : Load<0b011, Barrel, 7>;
def : Load<0b100, Crate, 7>;

class Loader<list<string> symbols> : GenericAutomaton {
  let TransitionClass = "Load";
  let SymbolFields = symbols;
}
// CHECK: using PlainAction = Cargo;
// CHECK: Input NFA has 8 states with 14 transitions.
def Plain : Loader<["What"]>;
// CHECK: using TupleAction = std::tuple<Kind, unsigned, std::string>;
// CHECK: Barrel, 7, "fragile"
def Tuple : Loader<["What", "Weight", "Label"]> { string TypeOf_What = "Kind"; }

#ifdef EMPTY
// EMPTY: :[[@LINE+1]]:{{.*}} error: the automaton 'Idle' has no transitions
def Idle : Loader<["What"]> { let TransitionClass = "Unload"; }
#endif
#ifdef FIELD
// FIELD: error: {{.*}} has no field 'Colour', which is among the SymbolFields of 'Painted'
def Painted : Loader<["Colour"]>;
#endif
#ifdef LARGE
// LARGE: error: the automaton 'Plain' has more than 200000 states
foreach bay = 3...30 in def : Load<!shl(1, bay), Crate>;
#endif
