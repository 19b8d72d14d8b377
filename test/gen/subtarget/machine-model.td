// The per-operand model: resources, costs, and each way of giving an instruction its writes.
// RUN: %same-both -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

def WriteAlu : SchedWrite;
def WriteMul : SchedWrite;
def WriteVec : SchedWrite;
def WriteTwice : WriteSequence<[WriteAlu], 2>;
def ReadAcc : SchedRead;
def Legacy : InstrItinClass;

def ADD : Costed<[WriteAlu]>;
def ADD2 : Costed<[WriteTwice]>;
def DIV : Costed<[WriteAlu]>;
def MAC : Costed<[WriteMul, ReadDefault, ReadAcc]>;
def OLD : Timed<Legacy>;
def VEC : Costed<[WriteVec]>;

def Core : OpenModel { let IssueWidth = 2; }
def : ProcessorModel<"core", Core, []>;

let SchedModel = Core in {
  def P0 : ProcResource<1>;
  def P1 : ProcResource<2>;
  def Both : ProcResGroup<[P0, P1]>;
  def Divider : ProcResource<1> { let Super = P1; let BufferSize = 0; }
  def Multiply : SchedWriteRes<[P0]> { let Latency = 3; }
  def Divide : SchedWriteRes<[Divider]> {
    let Latency = 20;
    let ReleaseAtCycles = [9];
    let AcquireAtCycles = [2];
    let SingleIssue = true;
  }
  def : WriteRes<WriteAlu, [Both]>;
  def : WriteRes<WriteVec, []> { let Unsupported = true; }
  def : SchedAlias<WriteMul, Multiply>;
  def : ReadAdvance<ReadAcc, 2, [Multiply]>;
  def : InstRW<[Divide], (instrs DIV)>;
  def : ItinRW<[Multiply], [Legacy]>;
  def Renamer : RegisterFile<32, [GPR], [2], [1]>;
  def : RetireControlUnit<64, 4>;
  def : LoadQueue<P1>;
}

// A unit brings its groups and its Super, and a sequence adds its cycles up.
// CHECK:      ToyWriteProcResTable[] = {
// CHECK-NEXT: Invalid
// CHECK-NEXT: { 1,  1,  0}, // #1
// CHECK-NEXT: { 1,  2,  0}, // #2
// CHECK-NEXT: { 1,  1,  0}, // #3
// CHECK-NEXT: { 3,  1,  0}, // #4
// CHECK-NEXT: { 2,  9,  2}, // #5
// CHECK-NEXT: { 4,  9,  2} // #6

// Only a write that a ReadAdvance names keeps its ID.
// CHECK:      { 1,  0}, // #1 WriteAlu
// CHECK-NEXT: { 2,  0}, // #2 WriteAlu
// CHECK-NEXT: { 3,  2}, // #3 Multiply
// CHECK-NEXT: {20,  0} // #4 Divide
// CHECK:      {1,  2,  2} // #1

// CHECK:      CoreSchedClasses[] = {
// CHECK:      WriteAlu{{.*}}) 1, false, false, false, 1, 1, 1, 1, 0, 0}
// CHECK-NEXT: WriteTwice{{.*}}) 2, false, false, false, 2, 1, 2, 1, 0, 0}
// CHECK-NEXT: WriteMul_ReadDefault_ReadAcc{{.*}}) 1, false, false, false, 3, 2, 3, 1, 1, 1}
// CHECK-NEXT: Legacy{{.*}}) 1, false, false, false, 3, 2, 3, 1, 0, 0}
// CHECK-NEXT: WriteVec{{.*}}) 8191,
// CHECK-NEXT: DIV{{.*}}) 1, true, true, false, 5, 2, 4, 1, 0, 0}

// CHECK:      { Toy::GPRRegClassID, 2, 1},
// CHECK:      { "Renamer", 32, 1, 0, 0, 0},
// CHECK:      64, // ReorderBufferSize
// CHECK:      4, // Resource Descriptor for the Load Queue
// CHECK:      3, 4, 4, // Both
// CHECK:      {"Both", 3, 0, -1, CoreProcResourceSubUnits + 1}, // #1
// CHECK-NEXT: {"Divider", 1, 4, 0, nullptr}, // #2, Super=P1
// CHECK:      2, // IssueWidth
