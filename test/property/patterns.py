"""patterns.py SEED [--careless]: prints a random target with random selection patterns.

Trees are grown from their types, so every pattern is valid. With --careless there are only a few,
and some lose a cast or get a wrong operand, so that the description may be rejected.
"""

import random
import sys

rng = random.Random(int(sys.argv[1]))
careless = "--careless" in sys.argv
has_modes = rng.random() < 0.5

CLASS_OF = {"Word": "GPR", "i128": "PAIR", "f32": "FPR", "f64": "FPR", "v4i32": "VEC",
            "v8i16": "VEC", "v4f32": "VEC", "v2i32": "HALF"}
INTEGERS = ["Word", "i128", "v4i32", "v8i16", "v2i32"]

print(f"""include "llvm/Target/Target.td"
def RandomInstrInfo : InstrInfo;
def Random : Target {{ let InstructionSet = RandomInstrInfo; }}
def HasA : Predicate<"S->hasA()">;
def HasB : Predicate<"S->hasB()">;
def Always : Predicate<"">;
#ifndef SINCE_22
def Wide : HwMode<"+wide", [HasA]>;
def Odd : HwMode<"+odd", [HasB, HasA]>;
#else
def Wide : HwMode<[HasA]>;
def Odd : HwMode<[HasB, HasA]>;
#endif
{"def Word : ValueTypeByHwMode<[DefaultMode, Wide, Odd], [i32, i64, i32]>;" if has_modes
 else "defvar Word = i32;"}
let Namespace = "Random" in foreach i = 0...5 in def R#i : Register<"r"#i>;
def GPR : RegisterClass<"Random", [Word], 32, (add R0, R1)> {{ let Size = 64; }}
def PAIR : RegisterClass<"Random", [i128], 32, (add R2)>;
def FPR : RegisterClass<"Random", [f32, f64], 32, (add R3)>;
def VEC : RegisterClass<"Random", [v4i32, v8i16, v4f32], 32, (add R4)>;
def HALF : RegisterClass<"Random", [v2i32], 32, (add R5)>;
class Op<dag outs, dag ins, list<dag> pattern = []> : Instruction {{
  let Namespace = "Random";
  let OutOperandList = outs;
  let InOperandList = ins;
  let Pattern = pattern;
}}
def negated : SDNodeXForm<imm, [{{ return negate(N); }}]>;
def small : Operand<Word>, ImmLeaf<Word, [{{ return isInt<8>(Imm); }}]>;
def negative : Operand<Word>, ImmLeaf<Word, [{{ return Imm < 0; }}], negated>;
def address : Operand<iPTR>, ComplexPattern<iPTR, 2, "selectAddress", [frameindex]> {{
  let MIOperandInfo = (ops GPR, small);
}}
def rounding : OperandWithDefaultOps<i32, (ops (i32 7))>;
def add_like : PatFrags<(ops node:$a, node:$b), [(add node:$a, node:$b), (or node:$a, node:$b)]>;
def lone_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b),
                       [{{ return N->hasOneUse(); }}]>;
let PredicateCodeUsesOperands = 1 in
def checked_and : PatFrag<(ops node:$x, node:$y), (and node:$x, node:$y),
                          [{{ return check(Operands); }}]>;
def and_not : PatFrag<(ops node:$a, node:$b), (lone_mul node:$a, (sub node:$b, node:$a))>;
let TargetPrefix = "random" in {{
  def int_random_mix : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>, LLVMMatchType<0>],
                                 [IntrNoMem, Commutative]>;
  def int_random_peek : Intrinsic<[llvm_any_ty], [llvm_ptr_ty], [IntrReadMem]>;
}}""")
for name in sorted(set(CLASS_OF.values())):
    print(f"def MOVE_{name} : Op<(outs {name}:$d), (ins {name}:$s)>;")

# The conversions to each type, with the type that they take.
CONVERSIONS = {
    "Word": [("trunc", "i128"), ("fp_to_sint", "f32"), ("fp_to_sint", "f64")],
    "i128": [("zext", "Word"), ("sext", "Word"), ("bitconvert", "v4i32")],
    "f32": [("fpround", "f64"), ("sint_to_fp", "Word")],
    "f64": [("fpextend", "f32"), ("bitconvert", "v2i32")],
    "v4i32": [("bitconvert", "v8i16"), ("fp_to_sint", "v4f32"), ("bitconvert", "v4i32")],
    "v8i16": [("bitconvert", "v4i32")],
    "v4f32": [("sint_to_fp", "v4i32"), ("splat_vector", "f32")],
    "v2i32": [("bitconvert", "f64")],
}


def slips():
    return careless and rng.random() < 0.08


class Source:
    """One tree to match, and the inputs that it names."""

    def __init__(self):
        self.inputs = []  # Each is its operand, its name, its type and its text.

    def named(self, operand, type_, template="{}"):
        name = f"v{len(self.inputs)}"
        text = template.format(f"{operand}:${name}")
        self.inputs.append((operand, name, type_, text))
        return text

    def leaf(self, type_):
        earlier = [text for operand, _, own, text in self.inputs if own == type_ and
                   operand in CLASS_OF.values()]
        if earlier and rng.random() < 0.2:
            return rng.choice(earlier)
        return self.named(CLASS_OF[type_], type_)

    def last_operand(self, type_, depth):
        """A constant may only come last."""
        if type_ == "Word" and rng.random() < 0.4:
            kind = rng.choice(["small", "negative", "0", "255", "-1", "16"])
            return self.named(kind, type_) if kind[0].isalpha() else kind
        if type_ == "v4i32" and rng.random() < 0.2:
            return rng.choice(["immAllOnesV", "immAllZerosV"])
        return self.tree(type_, depth)

    def cast(self, type_, depth):
        text = self.tree(type_, depth)
        return text if slips() else f"({type_} {text})"

    def tree(self, type_, depth, is_root=False):
        if slips():
            type_ = rng.choice(list(CLASS_OF))
        choice = rng.random()
        if not is_root and (depth <= 0 or choice < 0.25):
            return self.leaf(type_)
        depth -= 1
        choice = rng.random()
        if choice < 0.12:
            op = rng.choice(["load", "load", "int_random_peek"])
            return f"({op} {self.named('address', 'iPTR')})"
        if choice < 0.3:
            usable = [x for x in CONVERSIONS[type_] if x[1] != type_ or not is_root]
            op, operand = rng.choice(usable)
            return f"({op} {self.cast(operand, depth)})"
        if choice < 0.35 and type_ in ("f32", "v2i32"):
            op, whole = {"f32": ("extractelt", "v4f32")}.get(type_, ("extract_subvector", "v4i32"))
            return f"({op} {self.cast(whole, depth)}, (Word 0))"
        if choice < 0.42 and type_ in INTEGERS:
            return f"(int_random_mix {self.cast(type_, depth)}, {self.cast(type_, depth)})"
        if choice < 0.47 and type_ == "Word":
            return f"(sext_inreg {self.tree(type_, depth)}, i8)"
        if choice < 0.52 and type_ in INTEGERS:
            return f"(checked_and {self.leaf(type_)}, {self.named(CLASS_OF[type_], type_)})"
        if choice < 0.56 and type_ in INTEGERS:
            return f"(and_not {self.leaf(type_)}, {self.tree(type_, depth)})"
        op = rng.choice(["add", "add", "mul", "and", "or", "xor", "sub", "add_like", "lone_mul"]
                        if type_ in INTEGERS else ["fadd", "fmul", "fsub", "any_fadd"])
        return f"({op} {self.tree(type_, depth)}, {self.last_operand(type_, depth)})"


def emitted(operand, name):
    if operand not in CLASS_OF.values():
        return f"{operand}:${name}"
    return rng.choice([f"${name}", f"{operand}:${name}", f"(MOVE_{operand} ${name})"])


for number in range(2 if careless else 40):
    source = Source()
    root = rng.choice(list(CLASS_OF) + ["Word"] * 4)
    tree = source.tree(root, rng.choice([1, 2, 2, 3]), is_root=True)
    ins = [f"{operand}:${name}" for operand, name, _, _ in source.inputs]
    ins = ", ".join(ins + ["rounding:$mode"] * (rng.random() < 0.2))
    outs = f"(outs {CLASS_OF[root]}:$d)"
    predicates = ", ".join(rng.sample(["HasA", "HasB", "Always"], rng.choice([0, 0, 1, 2])))
    added = rng.choice([0, 0, 0, 2, -3])
    ranking = f"let Predicates = [{predicates}]<Predicate>, AddedComplexity = {added} in"
    name = f"I{rng.randrange(100)}_{number}"
    if rng.random() < 0.4:
        pattern = f"[(set {CLASS_OF[root]}:$d, ({root} {tree}))]"
        print(f"{ranking}\ndef {name} : Op<{outs}, (ins {ins}), {pattern}>;")
    else:
        operands = ", ".join(emitted(operand, own) for operand, own, _, _ in source.inputs)
        loads = "1" if "address" in ins else "?"
        print(f"let mayLoad = {loads} in\ndef {name} : Op<{outs}, (ins {ins})>;")
        print(f"{ranking}\ndef : Pat<({root} {tree}), ({name} {operands})>;")
