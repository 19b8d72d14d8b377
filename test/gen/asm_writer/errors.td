// Every mistake in the strings and aliases is reported in one run.
// RUN: not %ctblgen -gen-asm-writer %s 2>&1 | FileCheck %s --implicit-check-not=error:
include "Assembly.td"

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}'$sorce'; did you mean '{{\$?}}source'?
def B1 : Inst<"op $sorce", (ins GPR:$source)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: the assembly string of 'B2' has a '$' with no name
def B2 : Inst<"op $">;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} has a '${' that is not followed by a name and a '}'
def B3 : Inst<"op ${a", (ins GPR:$a)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} has no modifier after a ':'
def B4 : Inst<"op ${a:}", (ins GPR:$a)>;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} has a backslash that is not followed by
def B5 : Inst<"op \\q">;
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} has a backslash that is not followed by
def B6 : Inst<"op \\">;

// CHECK: :[[@LINE+1]]:{{.*}} error: the printer cannot match 4294967296 in the alias "big"
def : InstAlias<"big", (ADDI R0, R0, 0x100000000)>;

// CHECK: :[[@LINE+1]]:{{.*}} error: the AssemblerCondDag of 'Deep' must be one all_of or any_of
def Deep : Predicate<"deep()">, AssemblerPredicate<(all_of Fast, (any_of Fast, Wide))>;
def : InstAlias<"deep", (ADDI R1, R1, 0)>, Requires<[Deep]>;

def Writer : AsmWriter { let PassSubtarget = 1; }
def T : AsmTarget { let AssemblyWriters = [Writer]; }
