// Numbers that no longer fit the short opcodes: operands, registers, classes and types.
// RUN: %same-both -gen-dag-isel %s | FileCheck %s

include "PatternBase.inc"

let Namespace = "Small" in
foreach i = 0...299 in
  def X#i : Register<"x"#i>;
def XR : RegisterClass<"Small", [i32], 32, (sequence "X%u", 0, 299)>;
foreach i = 0...139 in
  def Only#i : RegisterClass<"Small", [i32], 32, (add !cast<Register>("X"#i))>;
def Z0 : Register<"z0">;
def ZR : RegisterClass<"Small", [nxv2f64], 128, (add Z0)> { let Size = 128; }

def ANY : Op<(outs GPR:$d), (ins variable_ops)>;
def ZNEG : Unary<ZR, ZR>;

// CHECK-DAG: OPC_MoveChild, 8,
// CHECK-DAG: OPC_EmitConvertToTarget, 9,
def ten : SDNode<"SmallISD::TEN", SDTypeProfile<1, 10, []>>;
def : Pat<(i32 (ten i32:$a, i32:$b, i32:$c, i32:$d, i32:$e, i32:$f, i32:$g, i32:$h, i32:$i,
                    (i32 imm:$k))),
          (ANY $a, $b, $c, $d, $e, $f, $g, $h, $i, imm:$k)>;

// CHECK-DAG: OPC_EmitRegister2, {{[^,]*MVT::i32[^,]*, ?}}TARGET_VAL(Small::X299),
// CHECK-DAG: OPC_EmitCopyToRegTwoByte, 0, TARGET_VAL(Small::X298),
def : Pat<(ctpop X298), (ANY X299)>;

// CHECK-DAG: OPC_EmitInteger{{I?}}32, {{[0-9]+}}|128,
foreach i = [0, 70, 99] in
  def : Pat<(shl GPR:$a, (i32 i)), (COPY_TO_REGCLASS $a, !cast<RegisterClass>("Only"#i))>;

// CHECK-DAG: OPC_CheckType, {{(/\*)?}}MVT::nxv2f64
def : Pat<(fneg nxv2f64:$a), (ZNEG $a)>;
