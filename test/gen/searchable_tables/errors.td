// RUN: not %ctblgen -gen-searchable-tables %s 2>&1 | FileCheck %s
include "llvm/TableGen/SearchableTable.td"

class Kind;
class Unused;
def Plain : Kind;
def Nothing : GenericEnum { let FilterClass = "Unused"; }
class Row {
  string Name = "a";
  bits<4> Number = 1;
  int Count = 2;
  Kind Weight = Plain;
  bits<4> Open;
}
class Table<list<string> fields> : GenericTable {
  let FilterClass = "Row";
  let Fields = fields;
  let PrimaryKeyName = "lookup";
}

// CHECK: :[[@LINE+1]]:{{.*}} error: 'First' has no value for 'Open', which the table 'A' needs
def First : Row;
def A : Table<["Open"]>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}there is no such class; did you mean 'Row'?
def B : Table<["Name"]> { let FilterClass = "Rows"; }
// CHECK: :[[@LINE+1]]:{{.*}} error: the table 'C' has no rows
def C : Table<["Name"]> { let FilterClass = "Unused"; }
// CHECK: :[[@LINE+1]]:{{.*}} error: in the table 'D', the field 'Count' of 'First' is 2, but
def D : Table<["Count"]>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}needs TypeOf_Weight to name a GenericEnum
def E : Table<["Weight"]>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}is Plain, which is not in the enumeration 'Nothing'
def F : Table<["Weight"]> { string TypeOf_Weight = "Nothing"; }
// CHECK: :[[@LINE+1]]:{{.*}} error: TypeOf_Name of 'G' is "Plain", but must be "code" or name
def G : Table<["Name"]> { string TypeOf_Name = "Plain"; }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}not a field of 'H'; did you mean 'Number'?
def H : Table<["Number"]> {
  let PrimaryKeyEarlyOut = 1;
  // CHECK: :[[@LINE+1]]:7: note: 'PrimaryKey' gets its value here
  let PrimaryKey = ["Numbr"];
}
// CHECK: :[[@LINE+1]]:{{.*}} error: the primary key of 'I' has the string 'Name'
def I : Table<["Name"]> { let PrimaryKey = ["Name"]; }
def J : Table<["Name"]>;
// CHECK: :[[@LINE+1]]:{{.*}} error: 'early' cannot exit early
def early : SearchIndex { let Table = J; let Key = ["Name"]; let EarlyOut = 1; }
