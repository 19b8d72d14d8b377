// Before LLVM 22 the generic pseudos need no register class for their pointers; see llvm-22/.
