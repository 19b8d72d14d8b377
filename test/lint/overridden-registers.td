// RUN: %ctblgen -lint -Woverridden-registers %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -Werror %s

include "PatternBase.inc"
include "GPRPointers.td"

def low : SubRegIndex<32>;
def STATUS : Register<"status"> { let Namespace = "Small"; let SubRegs = [FLAGS]; let SubRegIndices = [low]; }
class Reads : Binary { let Uses = [FLAGS]; }
class Writes : Binary { let Defs = [FLAGS]; }

// CHECK: :[[#@LINE+3]]:{{.*}} warning: an outer 'let Uses' discards FLAGS, so A is not known to read it {{.*}} [-Woverridden-registers]
// CHECK: :[[#@LINE+1]]:{{.*}} note: this replaces the list
let Uses = [R0] in
def A : Reads;
// CHECK: :[[#@LINE+2]]:{{.*}} warning: an outer 'let Defs' discards FLAGS, so B is not known to write it
let Defs = [R0] in
def B : Writes;

// The register is kept, is part of one that is, or is dropped on purpose.
let Uses = [R0, FLAGS] in
def C : Reads;
let Uses = [STATUS] in
def D : Reads;
let Defs = []<Register> in
def E : Writes;
