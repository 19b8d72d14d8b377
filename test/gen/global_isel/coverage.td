// A selector can record the rules that it applies, and the patterns that it never did are reported.
// RUN: %same -gen-global-isel -instrument-gisel-coverage %s | FileCheck --check-prefix=TABLE %s

// Small has applied rule 1, and another target rule 0.
// RUN: %python -c "import struct, sys; run = lambda name, id: name + struct.pack('=x2Q', id, 2**64 - 1); \
// RUN:   sys.stdout.buffer.write(run(b'Other', 0) + run(b'Small', 1))" > %t.seen
// RUN: %same -gen-global-isel -gisel-coverage-file=%t.seen %s 2>&1 >/dev/null \
// RUN:   | FileCheck --implicit-check-not=warning: %s
// RUN: head -c 10 %t.seen > %t.cut
// RUN: %same -gen-global-isel -gisel-coverage-file=%t.cut %s 2>&1 >/dev/null \
// RUN:   | FileCheck --implicit-check-not=warning: --check-prefix=CUT %s
// RUN: %same -gen-global-isel -gisel-coverage-file=%t.absent %s 2>&1 >/dev/null \
// RUN:   | FileCheck --implicit-check-not=warning: --check-prefix=ABSENT %s

include "PatternBase.inc"

def TWO : Binary;
// CHECK: coverage.td:[[#@LINE+1]]:1: warning: no test covers this pattern, which is rule 0
def : Pat<(sub GPR:$a, GPR:$b), (TWO GPR:$a, GPR:$b)>;
def : Pat<(shl GPR:$a, GPR:$b), (TWO GPR:$b, GPR:$a)>;

// TABLE: GIR_Coverage, GIMT_Encode4(0),
// TABLE: GIR_Coverage, GIMT_Encode4(1),
// CUT: warning: the coverage file '{{.*}}.cut' is cut short, and is ignored
// ABSENT: warning: the coverage file '{{.*}}.absent' cannot be read, and is ignored
