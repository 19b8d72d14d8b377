// Every output that numbers scheduling classes rejects a misdeclared model, as in llvm-tblgen.
// RUN: for action in dfa-packetizer instr-info subtarget; do \
// RUN: for case in COMPLETE GROUPS NAMES %if since-19 %{ FORWARD %}; do \
// RUN:   not %llvm-tblgen -gen-$action -D$case %s > /dev/null 2>&1 && \
// RUN:   not %ctblgen -gen-$action -D$case %s 2>&1 | FileCheck --check-prefix=$case %s || exit 1; \
// RUN: done; done
// RUN: %if until-18 %{ %same -gen-subtarget -DFORWARD %s > /dev/null %}
// Only the subtarget's tables need these to be right.
// RUN: for case in STRANGER PLAIN; do \
// RUN:   %same -gen-dfa-packetizer -D$case %s > /dev/null && \
// RUN:   %same -gen-instr-info -D$case %s > /dev/null && \
// RUN:   not %llvm-tblgen -gen-subtarget -D$case %s > /dev/null 2>&1 && \
// RUN:   not %ctblgen -gen-subtarget -D$case %s 2>&1 | FileCheck --check-prefix=$case %s || exit 1; \
// RUN: done

include "Schedule.inc"
include "GPRPointers.td"

def ADD : Op;
def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;
let SchedModel = Core in {
  foreach i = 0...2 in def P#i : ProcResource<1>;
  def W : SchedWriteRes<[P0]>;
}

#ifdef COMPLETE
// COMPLETE: error: scheduling model 'Whole' is marked complete
def Whole : SchedMachineModel;
def : ProcessorModel<"whole", Whole, []>;
#endif

#ifdef GROUPS
// GROUPS: :[[#@LINE+1]]:{{.*}} error: the groups 'G01' and 'G12' overlap, but no group holds both
let SchedModel = Core in def G01 : ProcResGroup<[P0, P1]>;
let SchedModel = Core in def G12 : ProcResGroup<[P1, P2]>;
#endif

#ifdef FORWARD
def Idle : SchedWrite;
// FORWARD: :[[#@LINE+1]]:{{.*}} error: this ReadAdvance names the write 'Idle', which no instruction uses
let SchedModel = Core in def Early : SchedReadAdvance<1, [Idle]>;
#endif

#ifdef NAMES
def One : TIIPredicate<"same", MCReturnStatement<TruePred>>;
// NAMES: :[[#@LINE+1]]:{{.*}} error: there is already a TIIPredicate named 'same'
def Two : TIIPredicate<"same", MCReturnStatement<TruePred>>;
#endif

#ifdef STRANGER
def Nowhere : ProcResource<1>;
// STRANGER: :[[#@LINE+1]]:{{.*}} error: 'Nowhere' is not a ProcResource or a ProcResGroup of 'Core'
let SchedModel = Core in def Group : ProcResGroup<[P0, Nowhere]>;
#endif

#ifdef PLAIN
def Early : SchedRead;
def Late : SchedRead;
def MUL : Costed<[W, Early]>;
let SchedModel = Core in def : ReadAdvance<Late, 1>;
// PLAIN: :[[#@LINE+1]]:{{.*}} error: 'Late' cannot stand in for 'Early' on 'Core', since it has no SchedModel
let SchedModel = Core in def : SchedAlias<Early, Late>;
#endif
