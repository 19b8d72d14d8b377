// A combo unit takes all its parts, and a namespace names the tables.
// RUN: %same-both -gen-dfa-packetizer %s | FileCheck %s

include "Schedule.inc"

def Low : FuncUnit;
def High : FuncUnit;
def Both : FuncUnit;
def : ComboFuncUnits<[ComboFuncData<Both, [Low, High]>]>;
def Half : InstrItinClass;
def Whole : InstrItinClass;
def Free : InstrItinClass;
def ADD : Timed<Half>;
def MUL : Timed<Whole>;
def NOP : Timed<Free>;

let PacketizerNamespace = "Vector" in {
  def Narrow : ProcessorItineraries<[Low, High], [], [InstrItinData<Half, [InstrStage<1, [Low]>]>]>;
  def Wide : ProcessorItineraries<[Low, High, Both], [], [
    InstrItinData<Half, [InstrStage<1, [Low]>]>,
    InstrItinData<Whole, [InstrStage<1, [Both]>]>,
    InstrItinData<Free, []>]>;
}
def : Processor<"narrow", Narrow, []>;
def : Processor<"wide", Wide, []>;

// CHECK:      ToyVectorResourceIndices[] = {
// CHECK-NEXT:   0, 1, 0, 0, 0, 1, 2, 3,
// CHECK:      0, // NarrowModel
// CHECK-NEXT: 4, // WideModel
// CHECK:      {0, 7},
// CHECK:      {1, 1, 2,
// CHECK-NEXT: {1, 2, 3,
// CHECK-NEXT: {1, 3, 1,
// CHECK-NEXT: {2, 3, 2,
// CHECK-NEXT: {3, 3, 3,
// CHECK:      ToyGenSubtargetInfo::createVectorDFAPacketizer(
