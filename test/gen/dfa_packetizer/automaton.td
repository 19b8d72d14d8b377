// The states of an automaton, and the tables that say which units a packet uses.
// RUN: %same-both -gen-dfa-packetizer %s | FileCheck %s

include "Schedule.inc"

def S0 : FuncUnit;
def S1 : FuncUnit;
def Anywhere : InstrItinClass;
def First : InstrItinClass;
def ADD : Timed<Anywhere>;
def LD : Timed<First>;

def Slots : ProcessorItineraries<[S0, S1], [], [
  InstrItinData<Anywhere, [InstrStage<1, [S0, S1]>]>,
  InstrItinData<First, [InstrStage<1, [S0]>]>]>;
def : Processor<"dual", Slots, []>;

// CHECK:      ToyResourceIndices[] = {
// CHECK-NEXT:   0, 1, 2,
// CHECK:      // Input NFA has 4 states with 6 transitions.
// CHECK-NEXT: // Generated DFA has 4 states with 5 transitions.

// A sequence that is the tail of another takes no room.
// CHECK:      /* 0 */ {0, 1}, {0{{(ULL)?}}, 0{{(ULL)?}}},
// CHECK-NEXT: /* 2 */ {0, 1}, {0, 2}, {0
// CHECK-NEXT: /* 5 */ {1, 3}, {0
// CHECK-NEXT: /* 7 */ {1, 3}, {2, 3}, {0

// After ADD a LD still fits, since ADD can move to S1; after LD another does not.
// CHECK:      {1, 1, 2, 2},
// CHECK-NEXT: {1, 2, 3, 0},
// CHECK-NEXT: {2, 1, 4, 7},
// CHECK-NEXT: {2, 2, 4, 8},
// CHECK-NEXT: {3, 1, 4, 5},
// CHECK:      DFAPacketizer *ToyGenSubtargetInfo::createDFAPacketizer(
