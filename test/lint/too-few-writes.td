// RUN: %ctblgen -lint -Wno-unscheduled %s 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %ctblgen -lint -Wno-unscheduled -Wall %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=warning: --check-prefixes=CHECK,ALL %s

include "Schedule.inc"
include "GPRPointers.td"

def Complete : SchedMachineModel;
def Open : OpenModel;
def : ProcessorModel<"a", Complete, []>;
def : ProcessorModel<"b", Open, []>;

def W : SchedWrite;
foreach model = [Complete, Open] in
  let SchedModel = model in
    def : WriteRes<W, []>;

class Pair<list<SchedReadWrite> writes> : Costed<writes> {
  let OutOperandList = (outs GPR:$first, GPR:$second);
}
def BOTH : Pair<[W, W]>;
def flags : OptionalDefOperand<i32, (ops GPR), (ops (i32 zero_reg))>;
def OPTIONAL : Costed<[W]> { let OutOperandList = (outs GPR:$d, flags:$s); }

// CHECK: too-few-writes.td:[[#@LINE+1]]:{{.*}} warning: 'ONE' has 2 results but 1 write on 'Complete', so a scheduler with assertions stops at it; {{.*}} [-Wtoo-few-writes]
def ONE : Pair<[W]>;
def OVERRIDDEN : Pair<[W, W]>;
def VARIED : Pair<[W, W]>;

let SchedModel = Complete in {
  def : InstRW<[W], (instrs COPY)>;
  // CHECK: too-few-writes.td:[[#@LINE+2]]:{{.*}} warning: 'OVERRIDDEN' has 2 results but 1 write
  // CHECK: note: 'OVERRIDDEN' is defined here
  def : InstRW<[W], (instrs OVERRIDDEN)>;
  def Either : SchedWriteVariant<[SchedVar<SchedPredicate<"isPair(MI)">, [W, W]>,
                                  SchedVar<NoSchedPred, [W]>]> { let Variadic = true; }
  // CHECK: too-few-writes.td:[[#@LINE+1]]:{{.*}} warning: 'VARIED' has 2 results but 1 write
  def : InstRW<[Either], (instrs VARIED)>;
}
// ALL: warning: 'ONE' has 2 results but 1 write on 'Open', so the rest get a default latency; {{.*}} [-Wdefault-latency]
