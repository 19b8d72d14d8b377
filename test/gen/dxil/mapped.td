// REQUIRES: llvm-19
// RUN: %same-both -gen-dxil-operation %s | FileCheck %s
// RUN: %same -gen-dxil-operation -DTHIRD %s | FileCheck %s --check-prefix=SORTED
// RUN: not %ctblgen -gen-dxil-operation -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG
include "llvm/IR/Intrinsics.td"

class DXILOpClass;
foreach name = ["unary", "binary", "threadId"] in
  def name : DXILOpClass;
def halforfloat : LLVMType<OtherVT> {
  let isAny = 1;
  int isHalfOrFloat = 1;
  int isI16OrI32 = 0;
}

class DXILOpMapping<int opcode, DXILOpClass kind, Intrinsic intrinsic, list<LLVMType> types> {
  int OpCode = opcode;
  DXILOpClass OpClass = kind;
  Intrinsic LLVMIntrinsic = intrinsic;
  string Doc = "About " # NAME;
  list<LLVMType> OpTypes = types;
}

// CHECK:      Sin = 13, // About Sin
// CHECK:      unary,
// CHECK-NEXT: binary,
// CHECK:      { Intrinsic::sin, dxil::OpCode::Sin},
// CHECK:      OverloadKind::HALF | OverloadKind::FLOAT, Attribute::ReadNone, 0, 1,
// CHECK-NEXT: OverloadKind::I16 | OverloadKind::I32 | OverloadKind::I64, Attribute::ReadNone, 1, 2,
// CHECK:      ParameterKind::Overload, ParameterKind::I32, ParameterKind::Invalid,
def Sin : DXILOpMapping<13, unary, int_sin, [halforfloat, LLVMMatchType<0>]>;
def Max : DXILOpMapping<37, binary, int_smax, [llvm_i1_ty, llvm_anyint_ty, llvm_i32_ty]>;

#ifdef THIRD
// SORTED:      binary,
// SORTED-NEXT: threadId,
// SORTED:      OverloadKind::I16, Attribute::None, -1, 0,
def Id : DXILOpMapping<93, threadId, int_trap, [llvm_i16_ty]>;
#endif
#ifdef WRONG
// WRONG: :[[@LINE+1]]:{{.*}} error: 'Wrong' is overloaded on both 'halforfloat' and 'llvm_anyint_ty'
def Wrong : DXILOpMapping<1, unary, int_sin, [halforfloat, llvm_anyint_ty]>;
#endif
