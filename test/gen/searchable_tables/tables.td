// RUN: %same -gen-searchable-tables %s | FileCheck %s --check-prefixes=CHECK%if since-19 %{,SINCE19%}%if since-20 %{,SINCE20%}
include "llvm/TableGen/SearchableTable.td"

// Without a ValueField, enumerators are numbered by name.
// CHECK:      enum Kinds {
// CHECK-NEXT:   Heavy = 0,
// CHECK-NEXT:   Light = 1,
class Kind;
def Light : Kind;
def Heavy : Kind;
def Kinds : GenericEnum { let FilterClass = "Kind"; }

class Row<string name, bits<12> number, Kind kind, bit shown = 1> {
  string Name = name;
  bits<12> Number = number;
  Kind Weight = kind;
  bit Shown = shown;
  string Call = name # "()";
  code Body = [{ 1 + 1 }];
}
def : Row<"beta", 0xA1, Light>;
def : Row<"Alpha", 0xA2, Heavy>;
def : Row<"gamma", 0xA0, Light>;
def : Row<"hidden", 7, Light, 0>;

// CHECK:      enum Numbers {
// CHECK-NEXT:   beta = 161,
def Numbers : GenericEnum {
  let FilterClass = "Row";
  let NameField = "Name";
  let ValueField = "Number";
}

// Consecutive keys need no search.
// CHECK:      constexpr Row Dense[] = {
// CHECK-NEXT:   { "gamma", 0xA0, Light, true, gamma(),  1 + 1  }, // 0
// SINCE19:    size_t Idx = Number - 0xA0;
// CHECK:      const Row *denseByName(StringRef Name) {
// CHECK:        { "ALPHA", 2 },
// CHECK-NEXT:   { "BETA", 1 },
// CHECK:        KeyType Key = {Name.upper()};
def Dense : GenericTable {
  let FilterClass = "Row";
  let FilterClassField = "Shown";
  let Fields = ["Name", "Number", "Weight", "Shown", "Call", "Body"];
  string TypeOf_Weight = "Kinds";
  string TypeOf_Call = "code";
  let PrimaryKey = ["Number"];
  let PrimaryKeyName = "denseByNumber";
}
def denseByName : SearchIndex { let Table = Dense; let Key = ["Name"]; }

// SINCE19: llvm::iterator_range<const Entry *> sparseByKind(unsigned Weight, bool Shown) {
// CHECK:   if ((unsigned)LHS.Weight < (unsigned)RHS.Weight)
// SINCE19: std::equal_range
// CHECK: const Entry *sparseByNumber(uint16_t Number) {
// SINCE20: std::clamp((uint16_t)Number, (uint16_t)0x7, (uint16_t)0xA2)
// CHECK:   return &Sparse[Idx->_index];
def Sparse : GenericTable {
  let FilterClass = "Row";
  let CppTypeName = "Entry";
  let Fields = ["Weight", "Shown", "Number"];
  string TypeOf_Weight = "Kinds";
  let PrimaryKey = ["Weight", "Shown"];
  let PrimaryKeyName = "sparseByKind";
#ifdef SINCE_19
  let PrimaryKeyReturnRange = 1;
#endif
}
def sparseByNumber : SearchIndex { let Table = Sparse; let Key = ["Number"]; let EarlyOut = 1; }

// CHECK: constexpr Port PortsList[] = {
// CHECK: const Port *lookupPortByName(StringRef Name) {
// CHECK: #undef GET_Dense_DECL
// CHECK: #undef GET_PORT_IMPL
class Port<string name, bits<4> number> : SearchableTable {
  let SearchableFields = ["Name", "Number"];
  let EnumNameField = "Name";
  let EnumValueField = "Number";
  string Name = name;
  bits<4> Number = number;
}
def : Port<"in", 1>;
def : Port<"out", 3>;
