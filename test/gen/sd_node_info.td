// REQUIRES: since-20
// RUN: %same-both -gen-sd-node-info %s 2> %t.log \
// RUN:   | FileCheck --check-prefixes=CHECK,%if since-22 %{MODES%} %else %{PLAIN%} %s
// RUN: FileCheck --check-prefix=WARN %s < %t.log
// RUN: %same -gen-sd-node-info -sdnode-namespace=Other %s | FileCheck --check-prefix=OTHER %s
// RUN: %same -gen-sd-node-info -sdnode-namespace=None -warn-on-skipped-nodes=false %s 2>&1 \
// RUN:   | FileCheck --check-prefix=NONE --implicit-check-not=warning %s

include "PatternBase.inc"

#ifdef SINCE_22
def Large : HwMode<[]>;
#else
def Large : HwMode<"+large", []>;
#endif
def Word : ValueTypeByHwMode<[DefaultMode, Large], [i32, i64]>;
def Same : SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisSameAs<0, 1>]>;

def wrap : SDNode<"SmallISD::WRAP", Same, [SDNPCommutative]>;
def wrap_again : SDNode<"SmallISD::WRAP", Same>;
def call : SDNode<"SmallISD::CALL", SDTypeProfile<0, -1, [SDTCisVT<0, Word>]>,
                  [SDNPVariadic, SDNPHasChain, SDNPOptInGlue]>;
let IsStrictFP = 1, TSFlags = 5 in
def strict : SDNode<"SmallISD::STRICT", SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>>;
// These agree on all but their constraints, so the opcode gets none.
def loose_int : SDNode<"SmallISD::LOOSE", SDTIntUnaryOp>;
def loose_float : SDNode<"SmallISD::LOOSE", SDTFPUnaryOp>;
def foreign : SDNode<"Other::FOREIGN", SDTypeProfile<0, 0, []>>;

// WARN: sd_node_info.td:[[#@LINE+1]]:{{.*}} warning: 'bare' gets no description, because its opcode is not of the form
def bare : SDNode<"BARE", Same>;
// WARN: sd_node_info.td:[[#@LINE+1]]:{{.*}} warning: 'clash1' gets no description, because another SDNode
def clash1 : SDNode<"SmallISD::CLASH", Same>;
def clash2 : SDNode<"SmallISD::CLASH", Same, [SDNPHasChain]>;

// CHECK:      enum GenNodeType : unsigned {
// CHECK-NEXT:   CALL = ISD::BUILTIN_OP_END,
// CHECK-NEXT:   LOOSE,
// CHECK-NEXT:   STRICT,
// CHECK-NEXT:   WRAP,
// CHECK-NEXT: };
// MODES:      SmallVTByHwModeTable[] = {
// MODES-NEXT:   /* 0 */ {0, MVT::i32}, {1, MVT::i64},
// CHECK:      SmallSDTypeConstraints[] = {
// MODES-NEXT:   /* 0 */ {SDTCisSameAs, 0, 1, 0, MVT::INVALID_SIMPLE_VALUE_TYPE}, {SDTCisVT, 0, 0, 0, MVT::i32},
// MODES-NEXT:   /* 2 */ {SDTCisVT, 0, 0, 2, 0},
// PLAIN-NEXT:   /* 0 */ {SDTCisSameAs, 0, 1, MVT::INVALID_SIMPLE_VALUE_TYPE}, {SDTCisVT, 0, 0, MVT::i32},
// PLAIN-NEXT:   /* 2 */ {SDTCisVT, 0, 0, MVT::INVALID_SIMPLE_VALUE_TYPE},
// CHECK:      {0, -1, 0|1<<SDNPHasChain|1<<SDNPOptInGlue|1<<SDNPVariadic, 0, 0, 1, 2, 1}, // CALL
// CHECK-NEXT: {1, 1, 0, 0, 0, 16, 0, 0}, // LOOSE
// CHECK-NEXT: {1, 0, 0, 0|1<<SDNFIsStrictFP, 5, 32, 1, 1}, // STRICT
// CHECK-NEXT: {1, 1, 0, 0, 0, 49, 0, 2}, // WRAP

// OTHER: namespace llvm::Other {
// OTHER: GENERATED_OPCODE_END = FOREIGN + 1;

// NONE: GENERATED_OPCODE_END = ISD::BUILTIN_OP_END;
// NONE: /* dummy */ {SDTCisVT, 0, 0, {{(0, )?}}MVT::INVALID_SIMPLE_VALUE_TYPE}
