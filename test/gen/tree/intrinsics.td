// RUN: %same -gen-intrinsic-enums %s | FileCheck %s --check-prefix=ENUMS
// RUN: %same-both -gen-intrinsic-enums -intrinsic-prefix=toy %s | FileCheck %s --check-prefix=TOY
// RUN: %same-both -gen-intrinsic-impl %s | FileCheck %s
// RUN: %ctblgen -gen-intrinsic-enums -intrinsic-prefix=toy --stable %s | not grep 'intrinsics.td'
// RUN: not %ctblgen -gen-intrinsic-enums -intrinsic-prefix=toi %s 2>&1 | FileCheck %s --check-prefix=PREFIX
// RUN: not %ctblgen -gen-intrinsic-enums --frontend=json --llvm-tblgen=%bare-llvm-tblgen %s 2>&1 | FileCheck %s --check-prefix=DUMP
include "llvm/IR/Intrinsics.td"

let TargetPrefix = "toy" in {
  def int_toy_load : DefaultAttrsIntrinsic<[llvm_anyint_ty], [llvm_ptr_ty, llvm_i32_ty],
      [IntrReadMem, IntrArgMemOnly, ImmArg<ArgIndex<1>>, Align<ArgIndex<0>, 16>,
       NoCapture<ArgIndex<0>>, NoUndef<RetIndex>]>, ClangBuiltin<"__builtin_toy_load">;
  // The default IntrWillReturn gives way.
  def int_toy_halt : DefaultAttrsIntrinsic<[], [], [IntrNoReturn, IntrCold]>,
      ClangBuiltin<"__builtin_toy_halt">, MSBuiltin<"__halt">;
  def int_toy_poke : Intrinsic<[], [], [IntrNoMem, IntrHasSideEffects, Throws]>;
  def int_toy_write : Intrinsic<[], [], [IntrWriteMem, IntrHasSideEffects, Throws]>;
  // Numbered by its name in LLVM IR.
  def int_toy_z : Intrinsic<[llvm_i64_ty, llvm_v4f32_ty], !listsplat(llvm_i8_ty, 9),
      [Dereferenceable<RetIndex, 4>], "llvm.toy.first">;
#ifdef SINCE_21
  def int_toy_range : Intrinsic<[llvm_i32_ty], [], [Range<RetIndex, -1, 8>]>;
#endif
#ifdef SINCE_22
  def int_toy_state : Intrinsic<[], [llvm_i32_ty],
      [IntrRead<[TargetMem0]>, IntrWrite<[TargetMem1, InaccessibleMem]>,
       ArgInfo<ArgIndex<0>, [ArgName<"mode">, ImmArgPrinter<"printMode">]>]>;
#endif
}

// ENUMS-NOT: toy
// ENUMS: num_intrinsics =
// ENUMS: AK_MatchType = 7,
// TOY: enum TOYIntrinsics : unsigned {
// TOY: toy_z = {{[0-9]+}}, // llvm.toy.first
// TOY-NEXT: toy_halt,
// CHECK: Attribute::get(C, Attribute::Alignment, 16),
// CHECK: toy_halt, {{[0-9]+}}}, // __builtin_toy_halt
// CHECK: toy_halt, {{[0-9]+}}}, // __halt
// PREFIX: error: no intrinsic has the TargetPrefix 'toi'; did you mean 'toy'?
// DUMP: error: the fields of 'ArgKind' are written in the order of their declaration
