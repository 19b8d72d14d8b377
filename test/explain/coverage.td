// DEFINE: %{ask} = %ctblgen -I %S/Inputs %s -explain-coverage
// RUN: %{ask} | FileCheck %s
// RUN: %{ask} --frontend=json --llvm-tblgen=%bare-llvm-tblgen | FileCheck %s
// RUN: %{ask} --cpu=big --type=i32 | FileCheck %s --check-prefix=BIG
// RUN: %{ask} --cpu=small | FileCheck %s --check-prefix=SMALL
// RUN: %{ask} --format=json | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON
// RUN: not %{ask} --type=i64 2>&1 | FileCheck %s --check-prefix=ILLEGAL
// RUN: not %{ask} --type=i332 2>&1 | FileCheck %s --check-prefix=TYPE
// ILLEGAL: error: i64 is not a legal type here: no register class holds it
// TYPE: error: there is no value type named 'i332'; did you mean 'i32'?
include "Toy.td"

def FPR : RegisterClass<"Toy", [f32, f64], 64, (add R6, R7)>;
class Selects<dag outs, dag ins, dag pattern> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outs;
  let InOperandList = ins;
  let Pattern = [pattern];
}

// CHECK:      operation   i32  f32  f64  any
// CHECK-NEXT: add         always{{$}}
// CHECK-NEXT: br          always
def BR : Selects<(outs), (ins i32imm:$to), (br bb:$to)> { let InOperandList = (ins unknown:$to); }
// From f32, but not from f64.
// CHECK-NEXT: fp_to_sint  operands
def FTOI : Selects<(outs GPR:$d), (ins FPR:$a), (set GPR:$d, (fp_to_sint (f32 FPR:$a)))>;
// CHECK-NEXT: load        c++  never  never
// CHECK-NEXT: zextloadi8  always{{$}}
def LDB : Selects<(outs GPR:$d), (ins GPR:$a), (set GPR:$d, (zextloadi8 GPR:$a))>;
// CHECK-NEXT: mul         features
// CHECK-NEXT: setlt       always  never  never
def : Pat<(i32 (setlt GPR:$a, GPR:$b)), (SUB $a, $b)>;
// CHECK-NEXT: sext_inreg i8  always
def : Pat<(sext_inreg GPR:$a, i8), (SHLI $a, 24)>;
// CHECK-NEXT: shl         operands
// CHECK-NEXT: sint_to_fp  always  never
def ITOF : Selects<(outs FPR:$d), (ins GPR:$a), (set (f32 FPR:$d), (sint_to_fp GPR:$a))>;
// CHECK-NEXT: sub         always
// Both operands must be one value, and `or` is not at the root.
// CHECK-NEXT: xor         operands
def : Pat<(xor GPR:$a, GPR:$a), (SUB $a, $a)>;
def : Pat<(sub (or GPR:$a, GPR:$b), GPR:$b), (SUB $a, $b)>;
// CHECK: Never selected at these types:
// CHECK: {{ or,}}
// CHECK: Instructions that no pattern emits: RAND{{$}}

// BIG: operation i32{{$}}
// BIG: mul always
// SMALL-NOT: {{^  mul  }}
// SMALL: {{ mul,}}
// SMALL: Instructions that no pattern emits: RAND{{$}}

// JSON: {"name":"mul","opcode":"ISD::MUL","types":{"i32":{"selected":"features","pattern":"(mul GPR:$a, GPR:$b) -> (MUL GPR:$a, GPR:$b)","predicates":["HasMul"],
// JSON-SAME: "unused_instructions":["RAND"]
