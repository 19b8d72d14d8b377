// With --stable, unrelated anonymous records change nothing.
// RUN: %ctblgen -gen-subtarget -o %t.1 -gen-dfa-packetizer -o %t.dfa.1 --stable %s
// RUN: %ctblgen -gen-subtarget -o %t.2 -gen-dfa-packetizer -o %t.dfa.2 --stable %s -DMORE
// RUN: diff %t.1 %t.2 && diff %t.dfa.1 %t.dfa.2
// RUN: FileCheck %s < %t.1
// RUN: %ctblgen -gen-subtarget %s > %t.1 && %ctblgen -gen-subtarget %s -DMORE | not cmp -s - %t.1

include "Schedule.inc"

#ifdef MORE
foreach i = 1...1000 in def : FuncUnit;
#endif

def Unit : FuncUnit;
def Arith : InstrItinClass;
def ADD : Timed<Arith>;
def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;
def : Processor<"old", ProcessorItineraries<[Unit], [],
                                            [InstrItinData<Arith, [InstrStage<1, [Unit]>]>]>, []>;

class Takes<int cycles> : SchedWriteRes<[]> {
  let Latency = cycles;
  let SchedModel = Core;
}
def SUB : Costed<[Takes<2>, Takes<3>]>;

// CHECK: namespace anonymous_0FU {
// CHECK: { 2,  0}, // #1 anonymous_1
// CHECK: {{["*]}}anonymous_1_anonymous_2{{["*]}}
// CHECK: { "old", {{.*}} &anonymous_0Model },
