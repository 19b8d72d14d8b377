// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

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

let Uses = [R0] in
class Rounds : Reads;
// CHECK: :[[#@LINE+1]]:{{.*}} warning: an outer 'let Uses' discards FLAGS, so ByClass is not known
def ByClass : Rounds;

// The register is kept, is part of one that is, or is dropped on purpose.
let Uses = [R0, FLAGS] in
def C : Reads;
let Uses = [STATUS] in
def D : Reads;
let Defs = []<Register> in
def E : Writes;

// A register that many defs lose is only a marker.
class Marked : Binary { let Uses = [R3]; }
let Uses = [R0] in {
  def M0 : Marked; def M1 : Marked; def M2 : Marked; def M3 : Marked;
  def M4 : Marked; def M5 : Marked; def M6 : Marked; def M7 : Marked;
  def M8 : Marked; def M9 : Marked; def M10 : Marked; def M11 : Marked;
  def M12 : Marked; def M13 : Marked; def M14 : Marked; def M15 : Marked;
}
