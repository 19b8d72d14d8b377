// REQUIRES: since-20
// RUN: %same-both -gen-dxil-operation %s | FileCheck %s
// RUN: %same -gen-dxil-operation --long-string-literals=0 %s | FileCheck %s --check-prefix=CHARS
// RUN: for wrong in TWICE NO_STAGES EMPTY_STAGES NO_CLASS PREFIX; do \
// RUN:   not %llvm-tblgen -gen-dxil-operation -D$wrong %s > /dev/null 2>&1 && \
// RUN:   not %ctblgen -gen-dxil-operation -D$wrong %s 2>&1 | FileCheck %s --check-prefix=$wrong || exit 1; done

class Version<int minor> {
  int Major = 1;
  int Minor = minor;
}
def V0 : Version<0>;
def V6 : Version<6>;

class DXILOpParamType<int overload = 0> { int isOverload = overload; }
foreach name = ["VoidTy", "HalfTy", "Int32Ty", "ResRetFloatTy"] in
  def name : DXILOpParamType;
def OverloadTy : DXILOpParamType<1>;

class DXILOpClass;
foreach name = ["unary", "barrier", "UnknownOpClass"] in
  def name : DXILOpClass;
class DXILShaderStage;
foreach name = ["pixel", "compute", "removed", "all_stages"] in
  def name : DXILShaderStage;
class DXILAttribute;
def ReadNone : DXILAttribute;
def NoDuplicate : DXILAttribute;
class DXILProperty;
def IsWave : DXILProperty;

class Since<Version version> { Version dxil_version = version; }
class Overloads<Version v, list<DXILOpParamType> types> : Since<v> {
  list<DXILOpParamType> overload_types = types;
}
class Stages<Version v, list<DXILShaderStage> s> : Since<v> { list<DXILShaderStage> shader_stages = s; }
class Attributes<Version v, list<DXILAttribute> a> : Since<v> { list<DXILAttribute> fn_attrs = a; }

class Intrinsic;
def int_sin : Intrinsic;
class IntrinArgSelectType;
def IntrinArgSelect_Index : IntrinArgSelectType;
class Argument<int n> {
  IntrinArgSelectType type = IntrinArgSelect_Index;
  int value = n;
}
class Select<Intrinsic i, list<Argument> arguments> {
  Intrinsic intrinsic = i;
  list<Argument> arg_selects = arguments;
}

class DXILOp<int opcode, DXILOpClass kind = unary> {
  string Doc = "";
  int OpCode = opcode;
  DXILOpClass OpClass = kind;
  DXILOpParamType result = VoidTy;
  list<DXILOpParamType> arguments = [];
  list<Overloads> overloads = [];
  list<Stages> stages = [Stages<V0, [all_stages]>];
  list<Attributes> attributes = [];
  list<DXILProperty> properties = [];
  list<Select> intrinsics = [];
}

// CHECK:      DXIL_OPCODE(13, Sin)
// CHECK-NEXT: DXIL_OPCODE(80, Barrier)
// CHECK:      DXIL_OP_ATTRIBUTES(dxil::OpCode::Sin, 1, 0, false, true)
// CHECK:      DXIL_OP_FUNCTION_TYPE(dxil::OpCode::Barrier, dxil::OpParamType::VoidTy, )
// CHECK:      Intrinsic::sin, (IntrinArgSelect{IntrinArgSelect::Type::Index,1}), )
// CHECK:      enum ShaderKind : uint8_t {
// CHECK-NEXT:   all_stages =  0xF,
// CHECK:      OpCode::Sin, {{.*}} 0}, OverloadKind::HALF | OverloadKind::FLOAT}, {{.*}} 6}, OverloadKind::UNDEFINED}}, {{.*}}, 2 },
// CHECK-NEXT: OpCode::Barrier, {{.*}} 0}, ShaderKind::compute | ShaderKind::pixel}, {{.*}} ShaderKind::removed}}, -1 }
// CHARS: 'S', 'i', 'n', 0,
def Sin : DXILOp<13> {
  let result = OverloadTy;
  let arguments = [Int32Ty, OverloadTy];
  let overloads = [Overloads<V6, []>, Overloads<V0, [HalfTy, ResRetFloatTy]>];
  let attributes = [Attributes<V0, [ReadNone]>];
  let intrinsics = [Select<int_sin, [Argument<1>]>];
}
def Barrier : DXILOp<80, barrier> {
  let stages = [Stages<V6, [removed]>, Stages<V0, [compute, pixel]>];
}

#ifdef TWICE
// TWICE: :[[@LINE+1]]:{{.*}} error: 'Sin' and 'Wrong' both have the OpCode 13
def Wrong : DXILOp<13>;
#endif
#ifdef NO_STAGES
// NO_STAGES: :[[@LINE+1]]:{{.*}} error: 'Wrong' must list its stages
def Wrong : DXILOp<1> { let stages = []; }
#endif
#ifdef EMPTY_STAGES
// EMPTY_STAGES: :[[@LINE+1]]:{{.*}} error: 'Wrong' has an empty list of stages
def Wrong : DXILOp<1> { let stages = [Stages<V0, []>]; }
#endif
#ifdef NO_CLASS
// NO_CLASS: :[[@LINE+1]]:{{.*}} error: 'Wrong' needs an OpClass
def Wrong : DXILOp<1, UnknownOpClass>;
#endif
#ifdef PREFIX
// PREFIX: :[[@LINE+1]]:{{.*}} error: the name of 'Wrong' must begin with 'IntrinArgSelect_'
def Wrong : IntrinArgSelectType;
#endif
