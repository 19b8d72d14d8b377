// -lint finds what the generators for machine code find. It is an error only where the description
// shows that its back end runs the generator.
// RUN: %ctblgen -lint -DBITS %s 2>&1 | FileCheck %s --check-prefixes=FIELD,CONFLICT -DSEVERITY=warning
// RUN: not %ctblgen -lint -DBITS -DUSED %s 2>&1 | FileCheck %s --check-prefix=FIELD -DSEVERITY=error
// RUN: not %ctblgen -lint -DBITS -DUSED %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CONFLICT -DSEVERITY=%if since-21 %{error%} %else %{warning%}
// RUN: not %ctblgen -lint -DSTRING %s 2>&1 | FileCheck %s --check-prefix=STRING --implicit-check-not=error:
// RUN: %ctblgen -lint -DALIAS %s 2>&1 | count 0
// RUN: %ctblgen -lint -DALIAS -DCLASSES %s 2>&1 | FileCheck %s --check-prefix=ALIAS -DSEVERITY=warning
// RUN: not %ctblgen -lint -DALIAS -DUSED %s 2>&1 | FileCheck %s --check-prefix=ALIAS -DSEVERITY=error
// RUN: not %ctblgen -lint -DPSEUDO %s 2>&1 | FileCheck %s --check-prefix=PSEUDO
// RUN: %ctblgen -lint -Wall -DNEITHER %s 2>&1 | count 0
include "MachineCode.inc"

#ifdef USED
def coded : Operand<i32> { let EncoderMethod = "encode"; let DecoderMethod = "decode"; }
def Parser : AsmParser;
#endif
#ifdef CLASSES
def Small : AsmOperandClass { let Name = "Small"; }
#endif

#ifdef BITS
// FIELD: :[[@LINE+1]]:{{.*}} [[SEVERITY]]: the encoding of 'TRAP' uses the field 'cause'
def TRAP : Op<1, "trap"> { bits<8> cause; let Inst{7-0} = cause; }
#ifndef USED
// An instruction without an encoding does not hide the faults of the others.
def LATER : Instruction { let Namespace = "T"; let OutOperandList = (outs); let InOperandList = (ins); let AsmString = "later"; }
#endif
def ADD : Binary<2, "add $d, $a, $b">;
// CONFLICT: :[[@LINE+1]]:{{.*}} [[SEVERITY]]: decoding conflict: no field tells 'SUB' from 'ADD'
def SUB : Binary<2, "sub $d, $a, $b">;
#endif

#ifdef STRING
// STRING: :[[@LINE+1]]:{{.*}} error: 'AND' has no operand named '$c'
def AND : Binary<1, "and $d, $a, $b, $c">;
#endif

#ifdef ALIAS
def NOP : Plain<1, "nop">;
// ALIAS: :[[@LINE+1]]:{{.*}} [[SEVERITY]]: the alias "skip $x" uses $x, which is not in its result
def : InstAlias<"skip $x", (NOP), 0>;
#endif

#ifdef PSEUDO
def OR : Binary<1, "or $d, $a, $b">;
// PSEUDO: :[[@LINE+1]]:{{.*}} error: the expansion of 'MOVE' gives 1 operands, but 'OR' has 3
def MOVE : Op<?, "">, PseudoInstExpansion<(OR R0)>;
#endif

#ifdef NEITHER
foreach i = [1, 2] in
  def BARE#i : Op<?, "", (ins GPR:$a)>;
#endif
