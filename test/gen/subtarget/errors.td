// Mistakes in features and scheduling models get located errors, all in one run where they are
// independent.
// RUN: for case in $(sed -n "s/^#ifdef //p" %s); do \
// RUN:   not %ctblgen -gen-subtarget -D$case %s 2>&1 | \
// RUN:   FileCheck --check-prefix=$case --implicit-check-not=error: %s || exit 1; \
// RUN: done
// RUN: not %ctblgen -gen-dfa-packetizer -DUNLISTED %s 2>&1 | FileCheck --check-prefix=UNLISTED %s

include "Schedule.inc"

def ADD : Op;
def SUB : Op;
def Core : OpenModel;
def : ProcessorModel<"core", Core, []>;
let SchedModel = Core in {
  def P0 : ProcResource<1>;
  def W : SchedWriteRes<[P0]>;
}

#ifdef CPUS
// CPUS: errors.td:[[#@LINE+1]]:{{.*}} error: there is already a processor named 'core'
def : ProcessorModel<"core", NoSchedModel, []>;
#endif

#ifdef FEATURES
// FEATURES: errors.td:[[#@LINE+1]]:{{.*}} error: there are 400 subtarget features; {{.*}} leaves room for {{319|383}}
foreach i = 1...400 in def F#i : Flag<"f"#i>;
#endif

#ifdef INCOMPLETE
// INCOMPLETE: errors.td:[[#@LINE+1]]:{{.*}} error: scheduling model 'Whole' is marked complete, but has no data for
def Whole : SchedMachineModel;
def : ProcessorModel<"whole", Whole, []>;
// INCOMPLETE: note: 'ADD' has none
#endif

#ifdef PATTERNS
// PATTERNS: errors.td:[[#@LINE+1]]:{{.*}} error: instregex "ADDD" matches no instruction; did you mean 'ADD'?
let SchedModel = Core in def : InstRW<[W], (instregex "ADDD")>;
// PATTERNS: errors.td:[[#@LINE+1]]:{{.*}} error: instregex "A(D|)" is not a valid pattern: it or one of its alternatives is empty
let SchedModel = Core in def : InstRW<[W], (instregex "A(D|)")>;
// PATTERNS: errors.td:[[#@LINE+1]]:{{.*}} error: instregex "A[D" is not a valid pattern: a [ is never closed
let SchedModel = Core in def : InstRW<[W], (instregex "A[D")>;
// PATTERNS: errors.td:[[#@LINE+1]]:{{.*}} error: instregex takes strings, not 'ADD'
let SchedModel = Core in def : InstRW<[W], (instregex ADD)>;
// PATTERNS: errors.td:[[#@LINE+1]]:{{.*}} error: InstRW names 'R0', which is not an instruction
let SchedModel = Core in def : InstRW<[W], (instrs R0)>;
// PATTERNS: errors.td:[[#@LINE+1]]:{{.*}} error: InstRW matches no instruction
let SchedModel = Core in def : InstRW<[W], (instrs)>;
#endif

#ifdef OVERLAP
let SchedModel = Core in def : InstRW<[W], (instrs ADD, SUB)>;
// OVERLAP: errors.td:[[#@LINE+1]]:{{.*}} error: two InstRWs of 'Core' overlap: both match 'SUB'
let SchedModel = Core in def : InstRW<[W], (instrs SUB)>;
#endif

#ifdef UNUSED
def Spare : OpenModel;
// UNUSED: errors.td:[[#@LINE+1]]:{{.*}} error: this ItinRW belongs to 'Spare', which no processor uses
def Lost : ItinRW<[W], [NoItinerary]> { let SchedModel = Spare; }
#endif

#ifdef UNOWNED
// UNOWNED: errors.td:[[#@LINE+1]]:{{.*}} error: 'Stray' belongs to no scheduling model
def Stray : SchedWriteRes<[]> { let SchedModel = ?; }
#endif

#ifdef MISSING
// MISSING: error: 'Core' gives no cost for 'WriteMul'; add a WriteRes
// MISSING: errors.td:[[#@LINE+1]]:{{.*}} note: 'WriteMul' is defined here
def WriteMul : SchedWrite;
// MISSING: error: 'Core' gives no cost for 'ReadMul'; add a ReadAdvance
def ReadMul : SchedRead;
def MUL : Costed<[WriteMul, ReadMul]>;
#endif

#ifdef CYCLES
// CYCLES: errors.td:[[#@LINE+1]]:{{.*}} error: ReleaseAtCycles has 2 items, but the write uses 1 resource
let SchedModel = Core in def Odd : SchedWriteRes<[P0]> { let ReleaseAtCycles = [1, 2]; }
def MUL : Costed<[Odd]>;
#endif

#ifdef BACKWARDS
// BACKWARDS: errors.td:[[#@LINE+1]]:{{.*}} error: 'P0' is acquired at cycle 3, after it is released at cycle 1
let SchedModel = Core in def Odd : SchedWriteRes<[P0]> { let AcquireAtCycles = [3]; }
def MUL : Costed<[Odd]>;
#endif

#ifdef OVERFLOW
// OVERFLOW: errors.td:[[#@LINE+1]]:{{.*}} error: Latency is 40000 here; it must be from -32768 to 32767
let SchedModel = Core in def Slow : SchedWriteRes<[]> { let Latency = 40000; }
def MUL : Costed<[Slow]>;
#endif

#ifdef SUPER
// SUPER: errors.td:[[#@LINE+1]]:{{.*}} error: 'Loop' is its own Super
let SchedModel = Core in def Loop : ProcResource<1> { let Super = Loop; }
#endif

#ifdef SEQUENCE
// SEQUENCE: errors.td:[[#@LINE+1]]:{{.*}} error: WriteSequence 'Loop' contains itself
def Loop : WriteSequence<[]> { let Writes = [W, Loop]; }
def MUL : Costed<[Loop]>;
#endif

#ifdef LONG
// LONG: errors.td:[[#@LINE+1]]:{{.*}} error: WriteSequence 'Long' unrolls to more than 65536 writes
def Long : WriteSequence<[W], 1000000000000>;
def MUL : Costed<[Long]>;
#endif

#ifdef VARIANT
// VARIANT: errors.td:[[#@LINE+1]]:{{.*}} error: on 'Core', 'Loop' resolves to itself
def Loop : SchedWrite;
let SchedModel = Core in def : SchedAlias<Loop, SchedWriteVariant<[SchedVar<NoSchedPred, [Loop]>]>>;
def MUL : Costed<[Loop]>;
#endif

#ifdef DOUBLING
// DOUBLING: errors.td:[[#@LINE+1]]:{{.*}} error: on 'Core', {{.*}} make too many combinations
def Loop : SchedWrite; def Twice : SchedWriteVariant<[SchedVar<NoSchedPred, [Loop, Loop]>]>;
let SchedModel = Core in def : SchedAlias<Loop, Twice>;
def MUL : Costed<[Loop]>;
#endif

#ifdef FORKS
foreach i = 1...40 in
  // FORKS: errors.td:[[#@LINE+1]]:{{.*}} error: on 'Core', 'V{{[0-9]+}}' and the variants beside it make too many combinations
  def V#i : SchedWriteVariant<[SchedVar<SchedPredicate<"a"#i>, [W]>,
                               SchedVar<SchedPredicate<"b"#i>, [W]>]>;
def MUL : Costed<!foreach(i, !range(1, 41), !cast<SchedWrite>("V"#i))>;
#endif

#ifdef PREDICATE
// PREDICATE: errors.td:[[#@LINE+1]]:{{.*}} error: 'Loop' contains itself
def Loop : CheckNot<TruePred> { let Pred = Loop; }
def MUL : Costed<[SchedWriteVariant<[SchedVar<MCSchedPredicate<Loop>, [W]>]>]>;
#endif

#ifdef UNLISTED
def Alu : FuncUnit;
def Mac : FuncUnit;
def Short : Bypass;
def Multiply : InstrItinClass;
def MAC : Timed<Multiply>;
// UNLISTED: error: the itinerary of 'Multiply' uses the unit 'Mac', which 'Pipes' does not list
// UNLISTED: errors.td:[[#@LINE+2]]:{{.*}} note: add 'Mac' to the list here
// UNLISTED: error: the itinerary of 'Multiply' uses the bypass 'Short', which 'Pipes' does not list
def Pipes : ProcessorItineraries<[Alu], [], [
  InstrItinData<Multiply, [InstrStage<1, [Alu, Mac]>], [2], [Short]>]>;
def : Processor<"piped", Pipes, []>;
#endif

#ifdef EQUIVALENT
// EQUIVALENT: errors.td:[[#@LINE+1]]:{{.*}} error: 'ADD' is in two InstructionEquivalenceClasses of one function and model
def Twice : DepBreakingClass<[ADD, ADD], TruePred>;
let SchedModel = Core in def : IsZeroIdiomFunction<[Twice]>;
#endif
