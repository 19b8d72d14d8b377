// Descriptions that are odd, but that llvm-tblgen accepts.
// RUN: %same-both -gen-subtarget %s 2> %t | FileCheck %s
// RUN: FileCheck --check-prefix=WARNING %s < %t
// RUN: not %ctblgen -gen-subtarget -DUNIT %s 2>&1 | FileCheck --check-prefix=UNIT %s
// RUN: not %ctblgen -gen-subtarget -DBYPASS %s 2>&1 | FileCheck --check-prefix=BYPASS %s

include "Schedule.inc"

// Units and bypasses past the width of a mask are harmless until they are used.
foreach i = 0...64 in def U#i : FuncUnit;
foreach i = 0...32 in def B#i : Bypass;
def Alu : InstrItinClass;
def ADD : Timed<Alu>;
// CHECK: U64 = 1ULL << 64;
// CHECK: B32 = 1 << 32;
// UNIT: :[[#@LINE+2]]:{{.*}} error: 'Pipes' has 65 functional units and uses 'U64', which is past the limit of 64
// BYPASS: :[[#@LINE+1]]:{{.*}} error: 'Pipes' has 33 bypasses and uses 'B32', which is past the limit of 32
def Pipes : ProcessorItineraries<!foreach(i, !range(65), !cast<FuncUnit>("U"#i)),
                                 !foreach(i, !range(33), !cast<Bypass>("B"#i)), [
#ifdef UNIT
  InstrItinData<Alu, [InstrStage<1, [U64]>]>
#else
#ifdef BYPASS
  InstrItinData<Alu, [InstrStage<1, [U63]>], [1], [B32]>
#else
  InstrItinData<Alu, [InstrStage<1, [U63]>], [1], [B31]>
#endif
#endif
]>;
def : Processor<"wide", Pipes, []>;

def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;
def Nowhere : ProcResource<1>;
let SchedModel = Core in {
  def Ports : ProcResource<100000>;
  def Divider : ProcResource<1> { let Super = Ports; }
  def Slow : SchedWriteRes<[Divider]>;
  // WARNING: :[[#@LINE+1]]:{{.*}} warning: 'Nowhere' is not a resource of 'Core'{{.*}} [-Wstray-queue]
  def : LoadQueue<Nowhere>;
}
def DIV : Costed<[Slow]>;
// CHECK: 3, // Resource Descriptor for the Load Queue
// CHECK: {"Divider", 1, 2, -1, nullptr}, // #1, Super=Ports
// CHECK: {"Ports", 100000, 0, -1, nullptr}, // #2
