// What each release makes of a name or a cost that is given twice.
// DEFINE: %{case} =
// DEFINE: %{rejected} = not %llvm-tblgen -gen-subtarget -D%{case} %s > /dev/null 2>&1 && \
// DEFINE:   not %ctblgen -gen-subtarget -D%{case} %s 2>&1 | FileCheck --check-prefix=%{case} %s
// DEFINE: %{accepted} = %same -gen-subtarget -D%{case} %s > /dev/null
// REDEFINE: %{case} = NAMES
// RUN: %if since-19 %{ %{rejected} %} %else %{ %{accepted} 2>%t && FileCheck --check-prefix=NAMES %s < %t %}
// REDEFINE: %{case} = USED
// RUN: %if llvm-19 %{ %{accepted} %} %else %{ %{rejected} %}
// REDEFINE: %{case} = IDLE
// RUN: %if since-20 %{ %{rejected} %} %else %{ %{accepted} %}
// REDEFINE: %{case} = ALIASED
// RUN: %{rejected}

include "Schedule.inc"

def W : SchedWrite;
def ADD : Costed<[W]>;
def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;
let SchedModel = Core in def First : WriteRes<W, []>;

#ifdef NAMES
// NAMES: repeats.td:[[#@LINE+2]]:{{.*}} there is already a feature named 'same'
foreach i = 1...20 in
  def F#i : Flag<!if(!lt(i, 15), "same", "")>;
#endif

#ifdef USED
// USED: repeats.td:[[#@LINE+1]]:{{.*}} error: 'Core' gives the cost of 'W' twice
let SchedModel = Core in def Second : WriteRes<W, []> { let Latency = 2; }
#endif

#ifdef IDLE
def Idle : SchedWrite;
// IDLE: repeats.td:[[#@LINE+2]]:{{.*}} error: 'Core' gives the cost of 'Idle' twice
foreach i = 1...2 in
  let SchedModel = Core in def Idle#i : WriteRes<Idle, []>;
#endif

#ifdef ALIASED
def Early : SchedRead;
def Late : SchedRead { SchedMachineModel SchedModel = Core; }
def MUL : Costed<[W, Early]>;
let SchedModel = Core in def : SchedAlias<Early, Late>;
// ALIASED: repeats.td:[[#@LINE+2]]:{{.*}} error: 'Core' gives the cost of 'Late' twice
foreach i = 1...2 in
  let SchedModel = Core in def Late#i : ReadAdvance<Late, i>;
#endif
