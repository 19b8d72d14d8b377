// An operand's number past 127 takes two bytes, which moves every later label.
// RUN: %same -gen-global-isel %s | FileCheck %s

include "PatternBase.inc"

defvar names = !foreach(i, !range(130), "v"#i);
defvar registers = !listsplat(GPR, 130);
def many : SDNode<"SmallISD::MANY", SDTypeProfile<0, -1, []>, [SDNPHasChain]>;
def G_MANY : GenericInstruction {
  let Namespace = "Small";
  let OutOperandList = (outs);
  let InOperandList = (ins variable_ops);
}
def : GINodeEquiv<G_MANY, many>;
def MANY : Op<(outs), !con((ins i32imm:$k), !dag(ins, registers, names))>;
def : Pat<!dag(many, registers, names), !con((MANY 1), !dag(MANY, registers, names))>;

// CHECK: GIM_CheckNumOperands, /*MI*/0, /*Expected*//* 130(*/0x82, 0x01/*)*/,
// CHECK: /*OpIdx*//* 129(*/0x81, 0x01/*)*/, // v129
