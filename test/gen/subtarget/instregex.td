// Which instructions an instregex finds. Each InstRW makes a class that is named after them.
// RUN: %same-both -gen-subtarget %s | FileCheck %s

include "Schedule.inc"

foreach name = ["AB", "ABB", "ABC", "AC", "B1", "B22", "B333", "CX", "DCX", "E", "EE", "F_1", "FF1",
                "G7", "GG", "H", "HH", "HHH", "I1", "I2", "I3"] in
  def name : Op;
def ZPSEUDO : Op { let isPseudo = true; }
def ZA : Op;

def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;

let SchedModel = Core in {
  def W : SchedWriteRes<[]>;
  // CHECK: CoreSchedClasses[] = {
  // A pattern is anchored at the start only.
  // CHECK: {{["*]}}AB_ABB_ABC{{["*]}}
  def : InstRW<[W], (instregex "AB")>;
  // CHECK-NEXT: {{["*]}}B1_B22{{["*]}}
  def : InstRW<[W], (instregex "B[0-9][^3]?$")>;
  // With a ^ of its own, its other alternatives may match anywhere.
  // CHECK-NEXT: {{["*]}}AC_CX_DCX{{["*]}}
  def : InstRW<[W], (instregex "^AC|CX$")>;
  // Instructions come in the order of the patterns, then of their opcodes.
  // CHECK-NEXT: {{["*]}}EE_E_ZPSEUDO_ZA{{["*]}}
  def : InstRW<[W], (instregex "EE$", "(E|Q)+$", "Z.*")>;
  // CHECK-NEXT: {{["*]}}F_1{{["*]}}
  def : InstRW<[W], (instregex "F(G*)*\\_.")>;
  // CHECK-NEXT: {{["*]}}G7_HH{{["*]}}
  def : InstRW<[W], (instregex "G[[:digit:]]", "(H){2}$")>;
  // CHECK-NEXT: {{["*]}}I1_I3_COPY{{["*]}}
  def : InstRW<[W], (add (sub (instregex "I[1-3]"), I2), (instregex "COPY$"))>;
}
