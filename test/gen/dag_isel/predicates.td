// The C++ for the tests that a fragment's fields ask for, and for an operand that names a type.
// RUN: %same-both -gen-dag-isel %s | FileCheck --check-prefixes=CHECK,%if until-18 %{DEF%} %else %{TYPE%} %s
// RUN: %if since-21 %{ %same -gen-dag-isel -DPLAIN %s | grep NON_EXTLOAD %} \
// RUN: %else %{ not %ctblgen -gen-dag-isel -DPLAIN %s 2>&1 | grep 'IsNonExtLoad, which needs IsLoad$' %}

include "PatternBase.inc"

def LD : Unary<GPR, GPR> { let mayLoad = 1; let hasSideEffects = 1; }

// CHECK-DAG: if (AddrSpace != 1 && AddrSpace != 3)
// CHECK-DAG: getAlign() < Align(4))
// CHECK-DAG: getMemoryVT().getScalarType() != MVT::i32) return false;
def far : PatFrag<(ops node:$p), (unindexedload node:$p)> {
  let IsLoad = 1;
  let AddressSpaces = [1, 3];
  let MinAlignment = 4;
  let ScalarMemoryVT = i32;
}
def : Pat<(i32 (far GPR:$p)), (LD $p)>;

// CHECK-DAG: if (isAcquireOrStronger(cast<AtomicSDNode>(N)->getMergedOrdering())) return false;
def relaxed : PatFrag<(ops node:$p), (atomic_load node:$p)> {
  let IsAtomic = 1;
  let IsAtomicOrderingAcquireOrStronger = 0;
#ifdef PLAIN
  let IsNonExtLoad = 1;
#endif
}
def : Pat<(i32 (relaxed GPR:$p)), (LD $p)>;

// DEF-DAG:  OPC_CheckValueType, MVT::OtherVT,
// TYPE-DAG: OPC_CheckValueType, {{(/\*)?}}MVT::Other{{[,*]}}
def tagged : SDNode<"SmallISD::TAGGED", SDTypeProfile<1, 2, [SDTCisVT<0, i32>]>>;
def NOP : Unary<GPR, GPR>;
def : Pat<(tagged GPR:$a, OtherVT), (NOP $a)>;
