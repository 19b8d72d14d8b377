// RUN: %same-both -gen-exegesis %s | FileCheck %s
// RUN: %ctblgen -gen-exegesis --stable %s | FileCheck %s --check-prefix=STABLE
// RUN: for wrong in TWICE NO_RESOURCE NO_COUNTER; do \
// RUN:   not %llvm-tblgen -gen-exegesis -D$wrong %s > /dev/null 2>&1 && \
// RUN:   not %ctblgen -gen-exegesis -D$wrong %s 2>&1 | FileCheck %s --check-prefix=$wrong || exit 1; done
include "Instructions.inc"

// The names are sorted, and each is there once.
// CHECK:      TPfmCounterNames[] = {
// CHECK-NEXT:   "alu", // 0
// CHECK-NEXT:   "cycles", // 1
// CHECK-NEXT:   "l1", // 2
// CHECK-NEXT:   "load", // 3
// CHECK-NEXT:   "tlb", // 4
// CHECK-NEXT: };
def Cycles : PfmCounter<"cycles">;

// CHECK:      TBigValidationCounters[] = {
// CHECK-NEXT:   { L1DCacheLoadMiss, TPfmCounterNames[2]},
// CHECK-NEXT:   { DataTLBLoadMiss, TPfmCounterNames[4]},
// CHECK:      nullptr,  // No uops counter.
// CHECK-NEXT: TPfmIssueCounters + 0, 2,
def Big : ProcPfmCounters {
  let CycleCounter = Cycles;
  let IssueCounters = [PfmIssueCounter<"Load", "load">, PfmIssueCounter<"ALU", "alu">];
  let ValidationCounters = [PfmValidationCounter<DataTLBLoadMiss, "tlb">,
                            PfmValidationCounter<L1DCacheLoadMiss, "l1">];
}

// CHECK:      TLittle = {
// CHECK-NEXT: nullptr,  // No cycle counter.
// CHECK-NEXT: TPfmCounterNames[1],  // Uops counter
// CHECK-NEXT: TPfmIssueCounters + 2, 1,
def Little : ProcPfmCounters {
  let UopsCounter = Cycles;
  let IssueCounters = [PfmIssueCounter<"ALU", "alu">];
}

// CHECK:      { "", &Tanonymous_{{[0-9]+}} },
// CHECK-NEXT: { "big", &TBig },
// CHECK-NEXT: { "little", &TLittle },
// STABLE:     { "", &Tanonymous_0 },
def : PfmCountersBinding<"little", Little>;
def : PfmCountersBinding<"big", Big>;
def : PfmCountersDefaultBinding<ProcPfmCounters<>>;

class Issues<list<PfmIssueCounter> counters> : ProcPfmCounters { let IssueCounters = counters; }
#ifdef TWICE
// TWICE: :[[@LINE+1]]:{{.*}} error: 'Wrong' has two issue counters for 'ALU'
def Odd : PfmIssueCounter<"ALU", "b">;
def Wrong : Issues<[PfmIssueCounter<"ALU", "a">, Odd]>;
#endif
#ifdef NO_RESOURCE
// NO_RESOURCE: :[[@LINE+1]]:{{.*}} error: an issue counter of 'Wrong' has an empty ResourceName
def Odd : PfmIssueCounter<"", "a">;
def Wrong : Issues<[Odd]>;
#endif
#ifdef NO_COUNTER
// NO_COUNTER: :[[@LINE+1]]:{{.*}} error: an issue or validation counter must not have an empty
def Odd : PfmIssueCounter<"ALU", "">;
def Wrong : Issues<[Odd]>;
#endif
