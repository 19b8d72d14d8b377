// Where llvm-tblgen goes by addresses and hashes, ctblgen goes by the order of definition: the last
// itineraries that list a unit give it its bit, and namespaces come in the order of their first.
// RUN: %ctblgen -gen-dfa-packetizer %s > %t
// RUN: %ctblgen -gen-dfa-packetizer --frontend=json %s | diff %t -
// RUN: FileCheck %s < %t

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
