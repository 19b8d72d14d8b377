// REQUIRES: llvm-18
// RUN: %same-both -gen-dxil-operation %s | FileCheck %s
// RUN: not %ctblgen -gen-dxil-operation -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG

class Named<string text> { string name = text; }
class Parameter<string type> : Named<""> {
  int pos = 0;
  string llvm_type = type;
  bit is_const = 0;
  string enum_name = "";
  int max_value = 0;
}
class Intrinsic;
def int_sin : Intrinsic;

class dxil_op<int id, string kind, string group, string overloads, list<string> types> : Named<NAME> {
  string dxil_op = NAME;
  int dxil_opid = id;
  Named op_class = Named<kind>;
  Named category = Named<group>;
  string doc = "About " # NAME;
  string oload_types = overloads;
  string fn_attr = "rn";
  list<Parameter> ops = !foreach(type, types, Parameter<type>);
}

// CHECK:      // Float
// CHECK-NEXT: Sin = 13, // About Sin
// CHECK:      Unary,
// CHECK:      Resources
// CHECK-NEXT: CBufferLoad,
// CHECK:      { Intrinsic::sin, dxil::OpCode::Sin},
// CHECK:      OverloadKind::HALF | OverloadKind::FLOAT, Attribute::ReadNone, 2, 3,
// CHECK:      OverloadKind::UserDefineType | OverloadKind::VOID, Attribute::ReadOnly, 1, 3,
// CHECK:      "cbufferLoad\0"
def Sin : dxil_op<13, "Unary", "Float", "half;float;", ["$o", "i32", "$o"]> {
  Intrinsic llvm_intrinsic = int_sin;
}
def Count : dxil_op<31, "Unary", "Integer", "i16", ["i32"]>;
def Load : dxil_op<58, "CBufferLoad", "Resources", "udt;i8", ["void", "dx.types.Handle", "odd"]> {
  let fn_attr = "ro";
}

#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: the oload_types of 'Wrong' must not be empty
def Wrong : dxil_op<1, "Unary", "Float", ";", []>;
#endif
