// REQUIRES: since-21
// RUN: %same-both -gen-runtime-libcalls %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING < %t
// RUN: not %ctblgen -gen-runtime-libcalls -DNESTED %s 2>&1 | FileCheck %s --check-prefix=NESTED
// RUN: not %ctblgen -gen-runtime-libcalls -DSTRAY %s 2>&1 | FileCheck %s --check-prefix=STRAY
include "llvm/IR/RuntimeLibcallsImpl.td"

def ROOT : RuntimeLibcall;
def COPY : RuntimeLibcall;
def FILL : RuntimeLibcall;
let IsDefault = true in def root : RuntimeLibcallImpl<ROOT>;
def quick_root : RuntimeLibcallImpl<ROOT, "root">;
def copy : RuntimeLibcallImpl<COPY>;
def move : RuntimeLibcallImpl<COPY>;
def fill : RuntimeLibcallImpl<FILL>;
foreach i = 0...299 in def spare#i : RuntimeLibcallImpl<FILL>;

def isToy : RuntimeLibcallPredicate<"TT.isToy()">;
def hasFloats : RuntimeLibcallPredicate<"hasFloats(TT)">;
def Fast : LibcallCallingConv<"CallingConv::Fast">;

// CHECK: if (TT.isToy()) {
// CHECK-NEXT: const CallingConv::ID DefaultCC = CallingConv::Fast;
// CHECK: copy{{.*}} // copy
// CHECK-NOT: // move
// CHECK: setLibcallImplCallingConv(Impl, CallingConv::Fast);
// CHECK: if (hasFloats(TT)) {
// WARNING: :[[@LINE+1]]:{{.*}} warning: 'Toy' has both 'copy' and 'move' for the libcall 'COPY'
def Toy : SystemRuntimeLibrary<isToy, (add copy, move, root, LibcallsWithCC<(add fill), Fast>,
                                           LibcallImpls<(add quick_root), hasFloats>)> {
  let DefaultLibcallCallingConv = Fast;
}

#ifdef NESTED
// NESTED: :[[@LINE+1]]:{{.*}} error: 'fill' is given a condition or a calling convention twice
def Outer : LibcallImpls<(add LibcallImpls<(add fill), hasFloats>), isToy>;
def Nested : SystemRuntimeLibrary<isToy, (add Outer)>;
#endif
#ifdef STRAY
// STRAY: :[[@LINE+1]]:{{.*}} error: 'FILL' is in the library 'Stray', but is not a RuntimeLibcallImpl
def Stray : SystemRuntimeLibrary<isToy, (add FILL)>;
#endif
