// -explain-cpu gives each feature its shortest chain, and describes the scheduling model.
// RUN: %ctblgen -I %S/Inputs %s -explain-cpu=big | FileCheck %s
// RUN: %ctblgen -I %S/Inputs %s -explain-cpu=large | FileCheck %s
// RUN: %ctblgen -I %S/Inputs %s -explain-cpu=wide | FileCheck --check-prefix=WIDE %s
// RUN: not %ctblgen -I %S/Inputs %s -explain-cpu=z80 2>&1 | FileCheck --check-prefix=UNKNOWN %s

include "Packets.td"

def Base : Flag<"base">;
def Mul : Flag<"mul", [Base]>;
def Div : Flag<"div", [Mul]>;
def Float : Flag<"float", [Div, Mul]>;
def Fast : Flag<"fast">;

def Big : OpenModel { let IssueWidth = 3; }
// CHECK: Processor big ({{.*}}cpu.td:[[#@LINE+1]])
def : ProcessorModel<"big", Big, [Float], [Fast]>;
class ProcessorAlias<string name, string alias> {
  string Name = name;
  string Alias = alias;
}
def : ProcessorAlias<"large", "big">;

let SchedModel = Big in {
  def P0 : ProcResource<2>;
  def P1 : ProcResource<1> { let Super = P0; }
  def P01 : ProcResGroup<[P0, P1]>;
  def W : SchedWriteRes<[P01]>;
  def : InstRW<[W], (instrs ADD)>;
}

// CHECK:      Features:
// CHECK-NEXT:   base   float -> mul -> base
// CHECK-NEXT:   div    float -> div
// CHECK-NEXT:   float  listed
// CHECK-NEXT:   mul    float -> mul
// CHECK:      Tune features:
// CHECK-NEXT:   fast  listed
// CHECK:      Scheduling model Big (
// CHECK-NEXT:   IssueWidth         3
// CHECK-NEXT:   MicroOpBufferSize  default
// CHECK:      Resources:
// CHECK-NEXT:   P0   2 units
// CHECK-NEXT:   P1   1 unit, part of P0
// CHECK-NEXT:   P01  3 units: P0, P1
// CHECK:      Instructions without scheduling data: 2 (LD, MUL)

// WIDE:      Features: none
// WIDE:      Scheduling model: none
// WIDE:      Itineraries Wide (
// WIDE-NEXT:   Units: Slot0, Slot1, Port, Pair
// WIDE-NEXT:   Arith  Slot0 or Slot1
// WIDE-NEXT:   Load   Slot0; Port for 2 cycles
// WIDE:      Instructions without scheduling data: 0

// UNKNOWN: error: Toy has no processor named 'z80'; it has big, narrow, plain, wide
