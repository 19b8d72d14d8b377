// The data of a model that no processor uses changes nothing, but for the classes that its InstRWs
// split off. llvm-tblgen reads past the end of a table here, so it is not compared.
// RUN: %ctblgen -gen-subtarget %s > %t.without
// RUN: %ctblgen -gen-subtarget -DDATA %s 2>&1 > %t.with | FileCheck %s
// RUN: diff %t.without %t.with

include "Schedule.inc"

def WriteAlu : SchedWrite;
def ADD : Costed<[WriteAlu]>;
def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;
let SchedModel = Core in def CoreAlu : WriteRes<WriteAlu, []>;

// CHECK: :[[#@LINE+1]]:{{.*}} warning: no processor uses the scheduling model 'Spare'{{.*}} [-Wunused-model]
def Spare : OpenModel;
let SchedModel = Spare in {
  def Split : InstRW<[WriteAlu], (instrs ADD)>;
#ifdef DATA
  def Port : ProcResource<1>;
  def SpareAlu : WriteRes<WriteAlu, [Port]>;
  def Quick : SchedWriteRes<[Port]>;
  def Either : SchedWriteVariant<[SchedVar<NoSchedPred, [Quick]>]>;
  def Swap : SchedAlias<WriteAlu, Either>;
  def Retire : RetireControlUnit<8, 2>;
#endif
}
