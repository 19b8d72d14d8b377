// Each printer's variant of a string is checked, and aliases compete for lines as instructions do.
// RUN: %ctblgen -lint -Wambiguous-alias %s 2>&1 | FileCheck %s --implicit-check-not=warning:
include "MachineCode.inc"

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: '$b' of 'ADD' is encoded but is not in its assembly string for every variant
def ADD : Binary<1, "add {$d, $a|$b, $a, $d}">;
def SUB : Binary<2, "sub $d, $a, $b">;
def XOR : Binary<3, "xor $d, $a, $b">;

def : InstAlias<"neg $d, $a", (SUB GPR:$d, R0, GPR:$a)>;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: this alias of 'XOR' is never assembled: its syntax also fits 'SUB'{{.*}} [-Wambiguous-alias]
def : InstAlias<"neg $d, $a", (XOR GPR:$d, R0, GPR:$a)>;
