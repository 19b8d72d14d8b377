// Without itineraries there is no automaton, and with no stages that fit it has one state.
// RUN: %same-both -gen-dfa-packetizer %s | FileCheck --check-prefix=NONE %s
// RUN: %same-both -gen-dfa-packetizer -DSTUCK %s | FileCheck --check-prefix=STUCK %s

include "Schedule.inc"

// NONE:      namespace llvm {
// NONE-NEXT: } // end namespace llvm

#ifdef STUCK
def Divider : FuncUnit;
def Divide : InstrItinClass;
def DIV : Timed<Divide>;
def Pipes : ProcessorItineraries<[Divider], [], [
  InstrItinData<Divide, [InstrStage<1, [Divider]>, InstrStage<1, [Divider]>]>]>;
def : Processor<"core", Pipes, []>;
#endif

// STUCK:      // Input NFA has 0 states with 0 transitions.
// STUCK-NEXT: // Generated DFA has 1 states with 0 transitions.
