// llvm-tblgen takes every unit from position 32 on for the same combo unit. The bytes are the same,
// with a warning.
// RUN: %same-both -gen-dfa-packetizer %s 2> %t | FileCheck %s
// RUN: FileCheck --check-prefix=WARNING %s < %t

include "Schedule.inc"

foreach i = 0...32 in def U#i : FuncUnit;
// WARNING: :[[#@LINE+1]]:{{.*}} warning: the combo unit 'Pair' {{.*}} the unit at position 32 too{{.*}} [-Wwide-combo]
def Pair : FuncUnit;
def : ComboFuncUnits<[ComboFuncData<Pair, [U0, U1]>]>;
def Alu : InstrItinClass;
def ADD : Timed<Alu>;
def Pipes : ProcessorItineraries<!foreach(i, !range(33), !cast<FuncUnit>("U"#i)) # [Pair], [],
                                 [InstrItinData<Alu, [InstrStage<1, [U32]>]>]>;
def : Processor<"core", Pipes, []>;

// CHECK: {0, 12884901891},
