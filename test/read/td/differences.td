// Where docs/limits.md says that the reader departs from llvm-tblgen.
// RUN: %ctblgen %s | FileCheck %s

// CHECK-LABEL: def constantCondition {
// CHECK-NEXT: int N = 1;
class Choice<bit value> { int N = !cond(true: value, false: 2); }
def constantCondition : Choice<1>;

#ifdef SINCE_21
assert !match("a", "^(a|$){3}"), "an anchor may be repeated";
// A matcher that backtracks would take 2^64 steps.
defvar long = !interleave(!listsplat("a", 64), "");
assert !not(!match(long, "(a|a)*b")), "no b";
assert !not(!match(long, "(a|a)*\\1b")), "no b after a back reference";
#endif
