// 64 units work. More units, or an automaton that explodes, are refused.
// RUN: %same-both -gen-dfa-packetizer %s | FileCheck %s
// RUN: not %ctblgen -gen-dfa-packetizer -DUNITS %s 2>&1 | FileCheck --check-prefix=UNITS %s
// RUN: not %ctblgen -gen-dfa-packetizer -DSTATES %s 2>&1 | FileCheck --check-prefix=STATES %s
// RUN: not %ctblgen -gen-dfa-packetizer -DSTAGES %s 2>&1 | FileCheck --check-prefix=STATES %s

include "Schedule.inc"

foreach i = 0...64 in def U#i : FuncUnit;
class Units<int count> {
  list<FuncUnit> all = !foreach(i, !range(count), !cast<FuncUnit>("U"#i));
}
def Fixed : InstrItinClass;
def Loose : InstrItinClass;
def ADD : Timed<Fixed>;
def MOV : Timed<Loose>;

#ifdef UNITS
defvar count = 65;
#else
defvar count = 64;
#endif

// CHECK: {0, 9223372036854775808},
// UNITS: limits.td:[[#@LINE+2]]:{{.*}} error: 'Pipes' has 65 functional units; the limit is 64
// STATES: limits.td:[[#@LINE+1]]:{{.*}} error: the packet automaton has more than 200000 states
def Pipes : ProcessorItineraries<Units<count>.all, [], [
  // STATES: note: class 'Loose' led to
  // STATES-NOT: 'Fixed'
#ifdef STATES
  InstrItinData<Loose, [InstrStage<1, Units<40>.all>]>,
#endif
#ifdef STAGES
  InstrItinData<Loose, !listsplat(InstrStage<1, Units<64>.all>, 32)>,
#endif
  InstrItinData<Fixed, [InstrStage<1, [U63]>]>]>;
def : Processor<"core", Pipes, []>;
