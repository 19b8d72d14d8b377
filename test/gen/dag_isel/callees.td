// Predicates and ComplexPatterns are numbered by how often they are used, and equal code is shared.
// RUN: %same-both -gen-dag-isel %s | FileCheck %s
// RUN: %same-both -gen-dag-isel -omit-comments %s | FileCheck --check-prefix=BARE %s
// RUN: %same-both -gen-dag-isel -instrument-coverage %s | FileCheck --check-prefix=COVER %s
// RUN: %if until-18 %{ %llvm-tblgen -dump-json %s -o %t.json && \
// RUN:   not %ctblgen -gen-dag-isel -instrument-coverage %t.json 2>&1 \
// RUN:   | grep 'lists the place of each pattern' %}

include "PatternBase.inc"

def ADD : Binary;
def ONE : Unary<GPR, GPR>;
def pair : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }
def LEA : Op<(outs GPR:$d), (ins pair:$p)>;

// More than 256 lists of predicates need the two-byte form.
// CHECK-DAG: OPC_CheckPatternPredicate0, // (level == 299)
// CHECK-DAG: OPC_CheckPatternPredicate, 8, // (level == 7)
// CHECK-DAG: OPC_CheckPatternPredicateTwoByte, TARGET_VAL(256), // (level == 255)
foreach i = 0...299 in {
  def Level#i : Predicate<"level == "#i>;
  let Predicates = [!cast<Predicate>("Level"#i)] in
  def : Pat<(shl GPR:$a, (i32 i)), (ONE $a)>;
}
// COVER: OPC_Coverage, {{TARGET_VAL|COVERAGE_IDX_VAL}}(0),
let Predicates = [Level299] in
def : Pat<(ctpop GPR:$a), (ONE $a)>;

def once : PatFrag<(ops node:$a), (ctlz node:$a), [{ return N->hasOneUse(); }]>;
def alone : PatFrag<(ops node:$a), (cttz node:$a), [{ return N->hasOneUse(); }]>;
let PredicateCodeUsesOperands = 1 in
def apart : PatFrag<(ops node:$x, node:$y), (sub node:$x, node:$y), [{ return far(Operands); }]>;
def : Pat<(once GPR:$a), (ONE $a)>;
def : Pat<(alone GPR:$a), (ONE $a)>;
// CHECK-DAG: OPC_CheckPredicateWithOperands, 2/*#Ops*/, 0, 1, 0, // Predicate_apart
def : Pat<(apart GPR:$a, GPR:$b), (ADD $a, $b)>;

// At the root it is tried under each of its opcodes.
// CHECK-DAG: TARGET_VAL(ISD::FrameIndex)
// CHECK-DAG: OPC_CheckComplexPat0, /*#*/0, // selectPair:$p #1 #2
def address : ComplexPattern<i32, 2, "selectPair", [add, frameindex]>;
def : Pat<(i32 address:$p), (LEA address:$p)>;

// CHECK:      case 0: return (level == 299);
// CHECK:      CheckNodePredicate(
// CHECK:      case 0: {
// CHECK-NEXT:   // Predicate_alone
// CHECK-NEXT:   // Predicate_once
// CHECK-NOT:  case 1
// CHECK:      CheckNodePredicateWithOperands(
// CHECK:      return selectPair(N, Result[NextRes+0].first, Result[NextRes+1].first);

// BARE:     MatcherTable[] = {
// BARE-NOT: {{Src:|Scope\*/|Histogram}}
// BARE:     SelectCodeCommon

// COVER: dbgs() << "\nCOMPLEX_PATTERN: selectPair\n" ;
// COVER: PATTERN_MATCH_TABLE[] = {
// COVER: "(ctpop:{ *:[i32] } GPR:{ *:[i32] }:$a) -> (ONE:{ *:[i32] } ?:{ *:[i32] }:$a)",
// COVER: INCLUDE_PATH_TABLE[] = {
// COVER: callees.td:42",
