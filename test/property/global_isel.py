"""global_isel.py SEED: prints random patterns that GlobalISel imports, or nearly does.

Sources are over few nodes, so that rules tie in priority and share checks. Results nest
instructions and the subregister pseudos, whose actions llvm-tblgen orders in its own way.
"""

import random
import sys

rng = random.Random(int(sys.argv[1]))
CLASSES = {"i32": ["GPR", "LOW", "Zeroable"], "i64": ["PAIR"], "f32": ["FPR"], "v4i32": ["VEC"]}

print("""include "llvm/Target/Target.td"
def RandomInstrInfo : InstrInfo;
def Random : Target { let InstructionSet = RandomInstrInfo; }
def HasB : Predicate<"S->hasB()">;
def HasA : Predicate<"S->hasA()">;
def IsHot : Predicate<"isHot(MF)"> { let RecomputePerFunction = 1; }
def Always : Predicate<"">;
let Namespace = "Random" in {
  def lo : SubRegIndex<32>;
  def hi : SubRegIndex<32, 32>;
  foreach i = 0...7 in def R#i : Register<"r"#i>;
  foreach name = ["F0", "V0", "FLAGS"] in def name : Register<name>;
}
def GPR : RegisterClass<"Random", [i32], 32, (sequence "R%u", 0, 7)>;
def LOW : RegisterClass<"Random", [i32], 32, (sequence "R%u", 0, 2)>;
def Pairs : RegisterTuples<[lo, hi], [(add R0, R2, R4, R6), (add R1, R3, R5, R7)]>;
def PAIR : RegisterClass<"Random", [i64], 64, (add Pairs)>;
def FPR : RegisterClass<"Random", [f32], 32, (add F0)>;
def VEC : RegisterClass<"Random", [v4i32], 128, (add V0)>;
def CCR : RegisterClass<"Random", [i32], 32, (add FLAGS)>;
def Zeroable : RegisterOperand<GPR> { let GIZeroRegister = R0; }
def p3 : PtrValueType<i32, 3>;
class Op<dag outs, dag ins> : Instruction {
  let Namespace = "Random";
  let OutOperandList = outs;
  let InOperandList = ins;
  let hasSideEffects = 0;
  let mayStore = 0;
  let mayLoad = 0;
}
def whole : ComplexPattern<i32, 1, "selectWhole">;
def parts : ComplexPattern<i32, 2, "selectParts">;
def unmapped : ComplexPattern<i32, 1, "selectUnmapped">;
def : GIComplexOperandMatcher<s32, "selectWhole">, GIComplexPatternEquiv<whole>;
def gi_parts : GIComplexOperandMatcher<s32, "selectParts">, GIComplexPatternEquiv<parts>;
def doubled : SDNodeXForm<imm, [{ return twice(N); }]>;
def halved : SDNodeXForm<imm, [{ return half(N); }]>;
def raised : SDNodeXForm<timm, [{ return raise(N); }]>;
def : GICustomOperandRenderer<"renderTwice">, GISDNodeXFormEquiv<doubled>;
def : GICustomOperandRenderer<"renderRaised">, GISDNodeXFormEquiv<raised>;
def small : ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def even : IntImmLeaf<i32, [{ bool Odd = Imm[0];
  return !Odd; }]>;
def tiny : TImmLeaf<i32, [{ return Imm < 4; }]>;
def int_mix : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                        [IntrNoMem, ImmArg<ArgIndex<1>>]>;
def int_vote : Intrinsic<[llvm_i32_ty], [llvm_ptr_ty, llvm_i32_ty],
                         [IntrNoMem, IntrConvergent, ImmArg<ArgIndex<1>>]>;
class Tested<SDNode op> : PatFrag<(ops node:$x, node:$y), (op $x, $y), [{ return test(N); }]>;
def opaque_add : Tested<add>;
let GISelPredicateCode = [{ return test(MI); }] in {
  def tested_add : Tested<add>;
  let PredicateCodeUsesOperands = 1 in def reading_sub : Tested<sub>;
}
def through_sub : PatFrag<(ops node:$x, node:$y), (sub $x, $y)>, GISelFlags {
  let GIIgnoreCopies = 1;
}
let IsLoad = 1 in {
  def near_load : PatFrag<(ops node:$p), (load $p)> { let AddressSpaces = [1, 300]; }
  def aligned_load : PatFrag<(ops node:$p), (load $p)> { let MinAlignment = 128; }
}
def mode : OperandWithDefaultOps<i32, (ops (i32 14), (i32 zero_reg))>;
def tied : OperandWithDefaultOps<i32, (ops (i32 undef_tied_input))>;""")

LOADS = ["load", "load", "sextloadi8", "zextloadi16", "extloadi8", "near_load", "aligned_load"]
STORES = ["store", "truncstorei8", "truncstorei16"]
kinds = ["i32", *rng.sample(sorted(CLASSES), rng.randint(0, 3))]
binary = rng.sample(["add", "sub", "and", "opaque_add", "tested_add", "through_sub"], 3)
instructions = {}


def bind(names, spelling, kind):
    names.append((spelling.replace("@", f"$v{len(names)}"), kind))
    return names[-1][0]


def register(kind, names):
    earlier = [text for text, its in names if its == kind and text.split(":")[0] in CLASSES[kind]]
    if earlier and rng.random() < 0.1:
        return rng.choice(earlier)
    return bind(names, rng.choice([*CLASSES[kind], CLASSES[kind][0], kind]) + ":@", kind)


def leaf(kind, names):
    choice = rng.random()
    if kind == "v4i32" and choice < 0.3:
        return f"(v4i32 {rng.choice(['immAllOnesV', 'immAllZerosV'])})"
    if kind != "i32" or choice < 0.55:
        return register(kind, names)
    if choice < 0.65:
        return f"(i32 {rng.choice([0, 1, -1, 127, 128, -129, 1 << 20])})"
    if choice < 0.8:
        name = bind(names, "imm:@", "immediate")[4:]
        return f"(i32 {rng.choice(['imm', 'small', 'even'])}:{name})"
    if choice < 0.85:
        return rng.choice(["R0", "R5", "FLAGS"])
    if choice < 0.9:
        return f"(parts {bind(names, 'GPR:@', 'part')}, {bind(names, 'i32:@', 'part')})"
    return bind(names, rng.choice(["whole", "whole", "unmapped", "p3"]) + ":@", "other")


def value(kind, depth, names):
    return tree(kind, depth - 1, names) if depth and rng.random() < 0.35 else leaf(kind, names)


def tree(kind, depth, names):
    choice = rng.random()
    if kind == "f32":
        text = f"fsub {value(kind, depth, names)}, {value(kind, depth, names)}"
    elif kind == "i32" and choice < 0.2:
        text = f"{rng.choice(LOADS)} {value('i32', depth, names)}"
    elif kind == "i32" and choice < 0.3:
        compared = rng.choice(["i32", "f32"])
        text = (f"setcc {register(compared, names)}, {value(compared, depth, names)}, "
                + rng.choice(["SETEQ", "SETULT", "SETOGT"]))
    elif kind == "i32" and choice < 0.4:
        name = rng.choice(["7", "timm", "tiny"])
        name += "" if name == "7" else bind(names, "timm:@", "target")[4:]
        text = f"{rng.choice(['int_mix', 'int_vote'])} {register('i32', names)}, (i32 {name})"
    elif kind == "i32" and choice < 0.45:
        text = f"sext_inreg {register(kind, names)}, {rng.choice(['i8', 'i16'])}"
    elif choice < 0.5:
        text = f"reading_sub {leaf(kind, names)}, {leaf(kind, names)}"
    else:
        text = f"{rng.choice(binary)} {register(kind, names)}, {value(kind, depth, names)}"
    return f"({kind} ({text}))"


def instruction(kind, operands, stores=False):
    """Declares an instruction for some (text, kind) operands, and applies it to them."""
    outs = [f"{CLASSES[kind][0]}:$d"] if kind else []
    outs += rng.choice([[]] * 8 + [["GPR:$carry"]]) if kind else []
    ins = [f"{CLASSES[its][0] if its in CLASSES else 'i32imm'}:$a{i}"
           for i, (_, its) in enumerate(operands)]
    if rng.random() < 0.2:
        ins.insert(rng.randint(0, len(ins)), rng.choice(["mode:$m", "tied:$t"]))
    lets = rng.choice(["", "", "let Defs = [FLAGS];", "let Uses = [FLAGS];"])
    body = f"Op<(outs {', '.join(outs)}), (ins {', '.join(ins)})> {{ {lets} let mayLoad = 1; "
    body += f"let mayStore = {int(stores)}; }}"
    if body not in instructions:
        instructions[body] = f"OP{len(instructions)}"
        print(f"def {instructions[body]} : {body}")
    return f"({instructions[body]} {', '.join(text for text, _ in operands)})"


def wrapped(text, kind):
    """A value that is made from another, with its kind."""
    choice = rng.random()
    if kind == "immediate" and choice < 0.3:
        return f"({'doubled' if choice < 0.27 else 'halved'} {text})", kind
    if kind == "target" and choice < 0.5:
        return f"(raised {text})", kind
    if kind not in CLASSES or choice < 0.6:
        return text, kind
    if choice < 0.75:
        result = instruction(kind, [(text, kind)] + constants()), kind
    elif choice < 0.8:
        result = f"({kind} (COPY_TO_REGCLASS {text}, {CLASSES[kind][0]}))", kind
    elif kind == "i64":
        result = f"(i32 (EXTRACT_SUBREG {text}, {rng.choice(['lo', 'hi'])}))", "i32"
    elif kind == "i32":
        result = "(i64 " + rng.choice([
            f"(INSERT_SUBREG (i64 (IMPLICIT_DEF)), {text}, lo)",
            f"(SUBREG_TO_REG (i64 0), {text}, hi)",
            f"(REG_SEQUENCE PAIR, {text}, lo, {instruction('i32', [])}, hi)"]) + ")", "i64"
    else:
        return text, kind
    return wrapped(*result)


def constants():
    choices = [("(i32 5)", "number"), ("(i32 -300)", "number"), ("R1", "i32"), ("lo", "number")]
    return rng.sample(choices, rng.choice([0, 0, 0, 1]))


def pattern():
    names = []
    kind = rng.choice(kinds + [None])
    if kind:
        source = tree(kind, rng.randint(0, 2), names)
    else:
        source = f"({rng.choice(STORES)} {value('i32', 1, names)}, {value('i32', 1, names)})"
    operands = names if rng.random() < 0.3 else [wrapped(*name) for name in names] + constants()
    same = [text for text, its in operands if its == kind and text[0] != "(" and "$" in text]
    if same and len(names) == 1 and "load" not in source and rng.random() < 0.5:
        return source, f"({kind} {rng.choice(same)})"
    return source, instruction(kind, operands, stores=not kind)


for _ in range(rng.choice([5, 40, 150])):
    source, result = pattern()
    needs = rng.sample(["HasA", "HasB", "IsHot", "Always"], rng.choice([0, 0, 1, 2]))
    flags = rng.choice([";"] * 9 + [", GISelFlags { let GIIgnoreCopies = 1; }"])
    print(f"let AddedComplexity = {rng.choice([0, 0, 0, 3])}, "
          f"Predicates = [{', '.join(needs)}]<Predicate> in")
    print(f"def : Pat<{source}, {result}>{flags}")
