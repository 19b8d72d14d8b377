// One def may be both memory queues, and a resource implies each group that holds all of it.
// RUN: %same-both -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;
let SchedModel = Core in {
  foreach i = 0...4 in def P#i : ProcResource<1>;
#ifdef SINCE_21
  def Queue : LoadQueue<P1>, StoreQueue<P1>;
#else
  def Loads : LoadQueue<P1>;
  def Stores : StoreQueue<P1>;
#endif

  // G01 and G12 share a unit, and G012 holds both although it overlaps G23 itself.
  def G01 : ProcResGroup<[P0, P1]>;
  def G012 : ProcResGroup<[P2, P1, P0, P1]>;
  def G0123 : ProcResGroup<[P0, P1, P2, P3]>;
  def G12 : ProcResGroup<[P1, P2]>;
  def G23 : ProcResGroup<[P2, P3]>;
  def G4 : ProcResGroup<[P4]>;
  def W : SchedWriteRes<[G12]>;
}
def ADD : Costed<[W]>;

// CHECK:      WriteProcResTable[] = {
// CHECK-NEXT: Invalid
// CHECK-COUNT-3: { {{[0-9]}}, 1, 0}
// CHECK-NEXT: };
// CHECK:      8, // Resource Descriptor for the Load Queue
// CHECK-NEXT: 8, // Resource Descriptor for the Store Queue
