// What GlobalISel needs besides the patterns, which it shares with the selection DAG. utils/plugin
// does not use it.
//
//     ctblgen ... td/MiniRV/MiniRV.td -gen-global-isel -warn-on-skipped-patterns
//     ctblgen ... td/MiniRV/MiniRV.td -gen-global-isel-combiner -combiners=MiniRVCombiner

include "llvm/Target/GlobalISel/Combine.td"

// GlobalISel first gives each value a bank, and only later one of the bank's register classes.
def GPRBank : RegisterBank<"GPRB", [GPR]>;

//===--- Selection ----------------------------------------------------------------------------===//

// GlobalISel cannot run C++ that was written for the DAG. It skips each pattern with a
// ComplexPattern or an SDNodeXForm, unless that has an equivalent: a member of the selector.
def AddressMatcher : GIComplexOperandMatcher<s32, "selectAddress">, GIComplexPatternEquiv<Address>;
def HI20Renderer : GICustomOperandRenderer<"renderHi20">, GISDNodeXFormEquiv<HI20>;
def LO12Renderer : GICustomOperandRenderer<"renderLo12">, GISDNodeXFormEquiv<LO12>;

// It still skips the patterns for calls and addresses, which a back end lowers in C++, and the
// short forms of constants. Their NOLINT comments tell -lint that this is known.

//===--- Combines -----------------------------------------------------------------------------===//

// A rule rewrites generic instructions before they are selected. Results come first, and a name
// that two instructions share joins them. The root is the one that is erased.
//
// MiniRV may lack a multiplier: x * 3 = (x << 1) + x. The types of $twice and of the 1 are given,
// although the first could be inferred from G_ADD, whose operands all have one type.
def times_three : GICombineRule<
  (defs root:$product),
  (match (G_MUL i32:$product, $x, 3)),
  (apply (G_SHL i32:$twice, $x, (i32 1)), (G_ADD $product, $twice, $x))>;

// A fragment lists alternatives, and the rule is tried with each.
def double_negation : GICombinePatFrag<(outs root:$result), (ins $x), [
  (pattern (G_SUB $once, 0, $x), (G_SUB $result, 0, $once)),
  (pattern (G_XOR $once, $x, -1), (G_XOR $result, $once, -1))
]>;
def cancel_negations : GICombineRule<
  (defs root:$result),
  (match (double_negation $result, $x)),
  (apply (GIReplaceReg $result, $x))>;

// What patterns cannot say is C++, in which ${name} is an instruction, an operand, or a variable
// that the match leaves for the rewrite. The predicate makes the rule depend on the subtarget.
def shift_amount : GIDefMatchData<"unsigned">;
let Predicates = [HasZba] in
def times_power_plus_one : GICombineRule<
  (defs root:$mul, shift_amount:$amount),
  (match (G_MUL $product, $x, $factor):$mul,
         [{ return matchPowerPlusOne(${factor}.getReg(), MRI, ${amount}); }]),
  (apply [{ buildShiftAndAdd(*${mul}, B, ${amount}); }])>;

// copy_prop is one of LLVM's own rules.
def MiniRVCombiner : GICombiner<"MiniRVCombinerImpl",
                                [copy_prop, times_three, cancel_negations, times_power_plus_one]>;
