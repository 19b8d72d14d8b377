// REQUIRES: since-22
// RUN: %same -gen-target-library-info %s | FileCheck %s
// RUN: %same-both -gen-target-library-info -DNONE %s | FileCheck %s --check-prefix=NONE
// RUN: not %ctblgen -gen-target-library-info --frontend=json --llvm-tblgen=%bare-llvm-tblgen %s 2>&1 | FileCheck %s --check-prefix=DUMP
class FuncArgType;
class TargetLibCall<string name, FuncArgType result, list<FuncArgType> arguments> {
  string String = name;
  FuncArgType ReturnType = result;
  list<FuncArgType> ArgumentTypes = arguments;
}

def Ptr : FuncArgType;
#ifndef NONE
def Int : FuncArgType;
def write : TargetLibCall<"write", Int, [Int, Ptr]>;
def length : TargetLibCall<"_length", Int, [Ptr]>;
def unchecked : TargetLibCall<"any", ?, []>;
#endif

// CHECK: Begin_LibFunc = LibFunc_write,
// One signature is the tail of another.
// CHECK: /* 0 */ Int, Int, Ptr, NoFuncArgType,
// CHECK: 1, // length
// NONE: Begin_LibFunc = NotLibFunc,
// DUMP: error: -gen-target-library-info needs to know whether 'length' or 'unchecked' was defined first
