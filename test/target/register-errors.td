// A fault in the registers stops every action that llvm-tblgen reads them for.
// DEFINE: %{action} =
// DEFINE: %{check} = not %llvm-tblgen %{action} %s > /dev/null 2>&1 && \
// DEFINE:   not %ctblgen %{action} %s 2>&1 | FileCheck %s
// REDEFINE: %{action} = -gen-dag-isel
// RUN: %{check}
// REDEFINE: %{action} = -gen-instr-info
// RUN: %{check}
// REDEFINE: %{action} = -gen-asm-matcher
// RUN: %{check}
// REDEFINE: %{action} = -gen-asm-writer
// RUN: %{check}
// REDEFINE: %{action} = -gen-callingconv
// RUN: %if since-21 %{ %{check} %} %else %{ %same -gen-callingconv %s > /dev/null %}
include "PatternBase.inc"

def lo : SubRegIndex<32>;
// CHECK: :[[@LINE+1]]:{{.*}} error: register 'D0' lists the subregister index 'lo' twice
def D0 : RegisterWithSubRegs<"d0", [R0, R1]> { let SubRegIndices = [lo, lo]; }
def NOP : Op<(outs), (ins)> { let AsmString = "nop"; }
