// The two descriptions have the same dump and different selectors.
// RUN: %same-both -gen-dag-isel %s | FileCheck %s --check-prefix=ADD
// RUN: %same-both -gen-dag-isel %s -DREVERSED | FileCheck %s --check-prefix=SUB
// ADD: Src: (xor
// ADD-NEXT: Dst: (ADD
// SUB: Src: (xor
// SUB-NEXT: Dst: (SUB

// A description on standard input is read twice as well.
// RUN: %same-both -gen-dag-isel -DREVERSED < %s | FileCheck %s --check-prefix=SUB

// Predicates that are made inside a value have no name to report.
// RUN: %same-both -gen-asm-matcher %s | FileCheck %s --check-prefix=MATCHER
// MATCHER: Feature_anonymous

// A saved dump cannot tell.
// RUN: %llvm-tblgen -dump-json %s -o %t.json
// RUN: not %ctblgen -gen-dag-isel %t.json 2>&1 | FileCheck %s --check-prefix=SAVED
// SAVED: error:
// SAVED: .td

include "Speck.td"

#ifdef REVERSED
defvar choices = [SUB, ADD];
#else
defvar choices = [ADD, SUB];
#endif

foreach choice = choices in
def Xor#choice : Pat<(xor GPR:$a, GPR:$b), (choice GPR:$a, GPR:$b)>,
                 Requires<[Predicate<"has" # choice>]>;

class Needs<string name> : Predicate<name>, AssemblerPredicate<(all_of FeatureMul), name>;
def MUL : SpeckInst<"mul">, Requires<[Needs<"z">, Needs<"a">]>;
