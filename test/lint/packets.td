// unpacketizable and unit-clash.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -DOUT_OF_ORDER %s 2>&1 | count 0

include "Schedule.inc"
include "GPRPointers.td"

def A : FuncUnit;
def B : FuncUnit;
def Pair : FuncUnit;
def Mem : FuncUnit;
def : ComboFuncUnits<[ComboFuncData<Pair, [A, B]>]>;

foreach name = ["Fine", "Twice", "Thrice", "Mixed"] in {
  def name : InstrItinClass;
  def OP_#name : Timed<!cast<InstrItinClass>(name)>;
}
def Idle : InstrItinClass;
class Needs<InstrItinClass itinerary, list<list<FuncUnit>> stages>
    : InstrItinData<itinerary, !foreach(units, stages, InstrStage<1, units>)>;

def Big : ProcessorItineraries<[A, B, Pair, Mem], [], [
  // The first stage must leave A to the second.
  Needs<Fine, [[A, B], [A]]>,
  // No instruction has this class.
  Needs<Idle, [[A], [A]]>,
  // CHECK: packets.td:{{15:7|29:3}}: warning: 'Mixed' fits no packet of 'Big', {{.*}} make up Pair [-Wunpacketizable]
  // CHECK: note: 'OP_Mixed' has this itinerary
  Needs<Mixed, [[A, B], [Pair]]>,
  // CHECK: warning: 'Thrice' {{.*}}: 3 stages need one of the 2 units A, B [-Wunpacketizable]
  Needs<Thrice, [[A, B], [Mem], [B], [A]]>,
  // CHECK: warning: 'Twice' {{.*}}: 2 stages need the one unit A [-Wunpacketizable]
  Needs<Twice, [[A], [A]]>]>;
def : Processor<"big", Big, []>;

class Serial<list<FuncUnit> units> : ProcessorItineraries<
    units, [], !foreach(itinerary, [Fine, Twice, Thrice, Mixed], Needs<itinerary, [[A]]>)>;

// CHECK: packets.td:11:5: warning: unit 'Mem' has position 3 in 'Big' and position 2 in 'Small', {{.*}} uses 2 [-Wunit-clash]
def Small : Serial<[A, B, Mem]>;
def : Processor<"small", Small, []>;

// An automaton of its own may number the units as it likes.
def Apart : Serial<[B, A]> { let PacketizerNamespace = "Apart"; }
def : Processor<"apart", Apart, []>;

#ifdef OUT_OF_ORDER
def Deep : OpenModel { let MicroOpBufferSize = 64; }
def : ProcessorModel<"deep", Deep, []>;
#endif
