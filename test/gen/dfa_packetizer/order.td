// Where llvm-tblgen goes by addresses and hashes, ctblgen goes by the order of definition: the last
// itineraries that list a unit give it its bit, and namespaces come in the order of their first.
// RUN: %ctblgen -gen-dfa-packetizer %s > %t
// RUN: %ctblgen -gen-dfa-packetizer --frontend=json %s | diff %t -
// RUN: FileCheck %s < %t
// RUN: %ctblgen -gen-dfa-packetizer -DLOOP %s > %t.loop
// RUN: %ctblgen -gen-dfa-packetizer -DLOOP --frontend=json %s | diff %t.loop -
// RUN: FileCheck --check-prefix=LOOP %s < %t.loop
// A saved dump does not prove that order.
// RUN: %llvm-tblgen -dump-json %s > %t.json
// RUN: not %ctblgen -gen-dfa-packetizer %t.json 2>&1 | FileCheck --check-prefix=SAVED %s

include "Schedule.inc"

def Alu : FuncUnit;
def Mem : FuncUnit;
def Load : InstrItinClass;
def LD : Timed<Load>;

class Loads<list<FuncUnit> units, string space>
    : ProcessorItineraries<units, [], [InstrItinData<Load, [InstrStage<1, [Mem]>]>]> {
  let PacketizerNamespace = space;
}
def Z : Loads<[Mem], "Late">;
def Y : Loads<[Alu, Mem], "Late">;
def X : Loads<[Mem], "Early">;
def : Processor<"a", X, []>;
def : Processor<"b", Y, []>;
def : Processor<"c", Z, []>;

// CHECK:      ToyLateTransitionInfo = {{[{]+}}
// CHECK-NEXT: {0, 2},
// CHECK:      ToyEarlyTransitionInfo = {{[{]+}}
// CHECK-NEXT: {0, 1},

#ifdef LOOP
defvar entries = [InstrItinData<Load, [InstrStage<1, [Mem]>]>];
foreach i = [2, 1] in {
  def Turn#i : ProcessorItineraries<!listconcat(!listsplat(Alu, i), [Mem]), [], entries>;
  def : Processor<"turn" # i, !cast<ProcessorItineraries>("Turn" # i), []>;
}
// LOOP:      ToyTransitionInfo = {{[{]+}}
// LOOP:      {0, 2},
// LOOP-NOT:  {0, 4},
// SAVED: error: the automaton depends on whether '{{[XYZ]}}' or '{{[XYZ]}}' was defined first
#endif
