// RUN: %same -gen-instr-info %s | FileCheck %s
// RUN: not %ctblgen -gen-instr-info -DWRONG %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WRONG
include "Instructions.inc"

class Related<string family, string form, int width> : Inst {
  string Family = family;
  string Form = form;
  int Width = width;
}
def ADDr : Related<"add", "reg", 32>;
def ADDi : Related<"add", "imm", 32>;
def ADDw : Related<"add", "reg", 64>;
def SUBr : Related<"sub", "reg", 32>;
def SUBw : Related<"sub", "reg", 64>;
def NEGr : Related<"neg", "reg", 32>;

class Mapping<list<string> fields, list<string> key, list<list<string>> values> : InstrMapping {
  let FilterClass = "Related";
  let RowFields = ["Family"];
  let ColFields = fields;
  let KeyCol = key;
  let ValueCols = values;
}

// CHECK:      enum Form {
// CHECK-NEXT: Form_imm,
// CHECK-NEXT: Form_reg,
// CHECK-NEXT: Form_none
// CHECK:      int getOther(uint16_t Opcode, enum Form inForm, enum Width inWidth) {
// CHECK:      { {{(T::)?}}ADDr, {{(T::)?}}ADDi, {{(T::)?}}ADDw },
// CHECK-NEXT: { {{(T::)?}}SUBr, (uint16_t)-1U, {{(T::)?}}SUBw },
// CHECK-NEXT: }; // End of
// CHECK:      if (inForm == Form_reg && inWidth == Width_64)
def getOther : Mapping<["Form", "Width"], ["reg", "32"], [["imm", "32"], ["reg", "64"]]>;
// CHECK:      int getUnused(uint16_t Opcode) {
def getUnused : Mapping<["Form"], ["imm"], [["none"]]>;

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} mapping 'ambiguous' leads from 'ADDi' to both 'ADDr' and 'ADDw'
def ambiguous : Mapping<["Form"], ["imm"], [["reg"]]>;
// WRONG: :[[@LINE+1]]:{{.*}} the ValueCols of mapping 'empty' are empty
def empty : Mapping<["Form"], ["imm"], []>;
// WRONG: 'ADDi' has no field 'From', which mapping 'misspelt' needs
def misspelt : Mapping<["From"], ["imm"], [["reg"]]>;
// WRONG: :[[@LINE+1]]:{{.*}} the KeyCol of mapping 'noKey' must have a string for each of its 1
def noKey : Mapping<["Form"], [], [["reg"]]>;
// WRONG: :[[@LINE+1]]:{{.*}} entry 2 in the ValueCols of mapping 'ragged' must have one string
def ragged : Mapping<["Form"], ["imm"], [["reg"], []]>;
// WRONG: :[[@LINE+1]]:{{.*}} 'Relatde' of mapping 'unknownClass' {{.*}} did you mean 'Related'?
def unknownClass : Mapping<["Form"], ["imm"], [["reg"]]> { let FilterClass = "Relatde"; }
#endif
