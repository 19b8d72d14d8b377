// RUN: %same -gen-searchable-tables %s | FileCheck %s --check-prefixes=CHECK%if since-19 %{,DENSE%}
include "Instructions.inc"
include "llvm/TableGen/SearchableTable.td"

def ADD : Inst;
def AND : Inst;
def ZAP : Inst { let isPseudo = 1; }
let TargetPrefix = "a" in
def int_a_first : Intrinsic<[], []>;

class Row<Instruction instruction, Intrinsic intrinsic> {
  Instruction Opcode = instruction;
  Intrinsic ID = intrinsic;
}
def : Row<AND, int_ctpop>;
def : Row<ADD, int_a_first>;
def : Row<ZAP, int_trap>;

// Pseudos have the lower opcodes, and a target's intrinsics the higher numbers.
// CHECK:      { ZAP, Intrinsic::trap }, // 0
// CHECK-NEXT: { ADD, Intrinsic::a_first }, // 1
// DENSE:      size_t Idx = Opcode - ZAP;
// CHECK:      { Intrinsic::ctpop, 2 },
// CHECK-NEXT: { Intrinsic::trap, 0 },
// CHECK-NEXT: { Intrinsic::a_first, 1 },
def Rows : GenericTable {
  let FilterClass = "Row";
  let Fields = ["Opcode", "ID"];
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "byOpcode";
}
def byIntrinsic : SearchIndex { let Table = Rows; let Key = ["ID"]; }
