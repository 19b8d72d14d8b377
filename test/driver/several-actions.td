// RUN: rm -rf %t && mkdir -p %t/want && cd %t
// RUN: %llvm-tblgen %s -gen-subtarget -o want/A.inc
// RUN: %llvm-tblgen %s -gen-dag-isel -omit-comments -o want/B.inc
// RUN: %llvm-tblgen %s -gen-dag-isel -o want/C.inc
// RUN: %llvm-tblgen %s -gen-register-info -o want/D.inc

// Each action owns the options after it, on any number of threads.
// RUN: for threads in 1 8; do mkdir got; \
// RUN:   %ctblgen -j $threads %s -gen-subtarget -o got/A.inc -gen-dag-isel -o got/B.inc \
// RUN:     -omit-comments -gen-dag-isel -o got/C.inc -gen-register-info -o got/D.inc || exit 1; \
// RUN:   diff -r want got || exit 1; rm -r got; done

// An option before the first action is for all, and standard output keeps the actions' order.
// RUN: %ctblgen %s -omit-comments -gen-dag-isel -gen-subtarget > both
// RUN: cat want/B.inc want/A.inc | cmp - both

// RUN: not %ctblgen %s -o A -gen-subtarget -o B -gen-dag-isel 2>&1 | FileCheck %s --check-prefix=OWNER
// OWNER: error: '-o A' has no action of its own
// RUN: not %ctblgen %s -gen-subtarget -omit-comments -gen-dag-isel 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: error: -omit-comments follows -gen-subtarget, but is an option of -gen-dag-isel
// RUN: not %ctblgen %s -gen-subtarget -o A -gen-dag-isel -o want/../A 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: error: two outputs would be written to 'want/../A'

// One output that fails leaves all as they were, and a mistake that several meet is told once.
// RUN: mkdir old && echo old > old/A.inc && echo old > old/B.inc && cp -r old kept
// RUN: not %ctblgen %s -DMISTAKE -gen-subtarget -o old/A.inc -gen-dag-isel -o old/B.inc \
// RUN:   -gen-dag-isel -o old/C.inc -gen-subtarget -d old/rule > out 2> log
// RUN: diff -r kept old && test ! -s out
// RUN: grep -c 'error:' log | grep -x 1

include "Speck.td"

#ifdef MISTAKE
def : Pat<(sub GPR:$a, GPR:$b), (SUB GPR:$a, GPR:$missing)>;
#endif
