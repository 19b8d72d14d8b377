// DEFINE: %{ask} = %ctblgen -I %S/Inputs %s
// RUN: %{ask} -explain-instruction=MAC --cpu=big | FileCheck %s
// RUN: %{ask} -explain-instruction=MAC --cpu=big --all | FileCheck %s --check-prefix=ALL
// RUN: %{ask} -explain-instruction=MAC --cpu=small | FileCheck %s --check-prefix=SMALL
// RUN: %{ask} -explain-instruction=MAC --cpu=big --mattr=-mul | FileCheck %s --check-prefix=LACKS
// RUN: %{ask} -explain-instruction=LD --frontend=json --llvm-tblgen=%bare-llvm-tblgen | FileCheck %s --check-prefix=LOAD
// RUN: %{ask} -explain-instruction=LD | FileCheck %s --check-prefixes=LOAD,SOURCE
// RUN: %{ask} -explain-instruction=COPY | FileCheck %s --check-prefix=GENERIC
// RUN: %{ask} -explain-instruction=MAC --format=json | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON
// RUN: not %{ask} -explain-instruction=mac 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not %{ask} -explain-instruction=MAC --cpu=bog 2>&1 | FileCheck %s --check-prefix=CPU
// RUN: not %{ask} -explain-instruction=MAC --mattr=+mull 2>&1 | FileCheck %s --check-prefix=FEATURE
// NAME: error: there is no instruction named 'mac'; did you mean 'MAC'?
// CPU: error: Toy has no processor named 'bog'; did you mean 'big'?
// FEATURE: error: Toy has no feature named 'mull'; did you mean 'mul'?
include "Toy.td"

def IsSquare : MCSchedPredicate<CheckSameRegOperand<2, 3>>;
let SchedModel = Big in
def WriteMac : SchedWriteVariant<[SchedVar<IsSquare, [WriteAlu]>, SchedVar<NoSchedPred, [WriteMul]>]>;

multiclass Accumulating {
  def NAME : Op<4, (ins GPR:$c, GPR:$a, simm6:$k), "mac\t$d, {$a, $k|$k, $a}",
                (add GPR:$c, (mul GPR:$a, simm6:$k))> {
    bits<6> k;
    let Inst{5-0} = {k{1-0}, ?, k{5-3}};
    let Constraints = "$c = $d";
    let Uses = [R7];
  }
}
// CHECK:      Instruction MAC on 'big'
// CHECK-NEXT:   at {{.*}}instruction.td:[[@LINE-9]], from {{.*}}instruction.td:[[@LINE+2]]
let Predicates = [HasMul] in
defm MAC : Accumulating;
def : InstRW<[WriteMac], (instrs MAC)> { let SchedModel = Big; }
foreach i = 1...6 in
  def : Pat<(mul GPR:$a, (i32 i)), (MAC (RAND), GPR:$a, i)>;

// CHECK-NEXT:   written mac $d, $a, $k
// CHECK-NEXT:   needs HasMul: Subtarget->hasMul(){{$}}
// CHECK:        in   $c  GPR, tied to $d
// CHECK:        also reads R7
// CHECK:        | 0100 | d | a | k{1-0} | ? | k{5-3} |
// CHECK:      Scheduling in Big:
// CHECK:        overridden by the InstRW at {{.*}}instruction.td
// CHECK-NEXT:   the first of these that holds
// CHECK-NEXT:     IsSquare: latency 1, 1 micro-op, on Alu
// CHECK-NEXT:     NoSchedPred: latency 4, 1 micro-op, on Multiplier for 2 cycles
// CHECK:      Patterns:
// CHECK-COUNT-5: -> (MAC
// CHECK-NEXT:   and 2 more; --all shows them
// ALL-COUNT-7: -> (MAC
// ALL-NOT: more

// SMALL: needs HasMul: Subtarget->hasMul() (false here)
// SMALL: Scheduling in NoSchedModel:
// SMALL: no data
// SMALL-NOT: if HasMul
// LACKS: Instruction MAC on 'big' with -mul
// LACKS: (false here)

// LOAD: inferred: mayLoad
// SOURCE-SAME: , from the pattern at {{.*}}Toy.td:
// GENERIC: Encoding: none

// JSON: {"instruction":"MAC",
// JSON-SAME: {"direction":"in","name":"c","type":"GPR","parts":[],"tied_to":"d",
// JSON-SAME: {"high":2,"low":0,"field":"k","field_low":3}
// JSON-SAME: "variants":[{"predicates":["IsSquare"],"write_latencies":[1],"latency":1,
