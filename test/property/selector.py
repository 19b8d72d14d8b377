"""selector.py SEED: prints random patterns over very few nodes, so that their matchers overlap.

That is what decides how a matcher table is contracted and factored. Most operands of the nodes are
unconstrained, so that nearly every tree is valid and needs type tests.
"""

import random
import sys

rng = random.Random(int(sys.argv[1]))
CLASS_OF = {"i32": "GPR", "i64": "WIDE", "f32": "FPR", "nxv2f64": "VEC"}
# Each node's numbers of results and operands, its constraints and its properties.
NODES = {
    "one": (1, 1, "", ""),
    "two": (1, 2, "", ""),
    "twin": (1, 2, "SDTCisSameAs<0, 1>", ""),
    "word": (1, 3, "SDTCisVT<0, i32>", ""),
    "pointer": (1, 1, "SDTCisPtrTy<0>", ""),
    "read": (1, 1, "", "SDNPHasChain, SDNPMemOperand"),
    "glued": (1, 1, "", "SDNPOutGlue"),
    "sticky": (1, 2, "", "SDNPInGlue"),
    "many": (1, 10, "", ""),
    "both": (2, 1, "", ""),
    "write": (0, 2, "", "SDNPHasChain, SDNPVariadic"),
}

print("""include "llvm/Target/Target.td"
def RandomInstrInfo : InstrInfo;
def Random : Target { let InstructionSet = RandomInstrInfo; }
def HasA : Predicate<"S->hasA()">;
def HasB : Predicate<"S->hasB()">;
let Namespace = "Random" in foreach i = 0...3 in def R#i : Register<"r"#i>;
class Op<dag outs, dag ins> : Instruction {
  let Namespace = "Random";
  let OutOperandList = outs;
  let InOperandList = ins;
  let hasSideEffects = 0;
}
def address : ComplexPattern<iPTR, 1, "selectAddress", [frameindex, add]>;
def loaded : ComplexPattern<i32, 1, "selectLoaded", [], [SDNPHasChain]>;
def doubled : SDNodeXForm<imm, [{ return twice(N); }]>;
def small : PatLeaf<(imm), [{ return small(N); }]>;
def pair_with : SDNode<"RandomISD::two", SDTypeProfile<1, 2, [SDTCisVT<0, i64>]>>;""")
for number, (kind, name) in enumerate(CLASS_OF.items()):
    print(f'def {name} : RegisterClass<"Random", [{kind}], 32, (add R{number})> '
          "{ let Size = 128; }")
for name, (results, operands, rules, properties) in NODES.items():
    print(f'def {name} : SDNode<"RandomISD::{name}", '
          f"SDTypeProfile<{results}, {operands}, [{rules}]>, [{properties}]>;")
    arguments = ", ".join(f"node:$a{i}" for i in range(operands))
    for variant in "ab":
        print(f"def {name}_{variant} : PatFrag<(ops {arguments}), ({name} {arguments}), "
              f"[{{ return {variant}(N); }}]>;")
for results in range(3):
    outs = ", ".join(f"unknown:$d{i}" for i in range(results))
    for copy in range(3):
        print(f"def OP{results}_{copy} : Op<(outs {outs}), (ins variable_ops)> "
              f"{{ let mayLoad = {int(copy == 1)}; let CodeSize = {copy // 2}; }}")

kinds = rng.sample(sorted(CLASS_OF), rng.randint(2, 4))
inner = [name for name in NODES if NODES[name][0] == 1]
inner = rng.sample(inner, rng.randint(1, 4))
roots = inner[:rng.randint(1, 3)] + rng.sample(["both", "write"], rng.randint(0, 2))


def constant(kind):
    bits = int(kind[1:])
    value = rng.choice([0, 1, 1, 2, 63, 64, -1, -64, -65, 255, 1 << 15, -(1 << (bits - 1))])
    return f"({kind} {value})"


def bind(names, prefix, kind):
    names.append((f"${prefix}{len(names)}", kind))
    return names[-1][0]


def leaf(kind, names):
    earlier = [name for name, its in names if its == kind and name.startswith("$v")]
    choice = rng.random()
    if choice < 0.1 and earlier:
        return f"{kind}:{rng.choice(earlier)}"
    if choice < 0.3 and kind[0] == "i":
        return constant(kind)
    if choice < 0.45 and kind[0] == "i":
        name = ":" + bind(names, "k", kind) if rng.random() < 0.7 else ""
        return f"({kind} {rng.choice(['imm', 'small'])}{name})"
    if choice < 0.5 and kind == "i32":
        return "R0" if rng.random() < 0.5 else "loaded:" + bind(names, "c", "loaded")
    if choice < 0.5 and kind[0] == "n":
        return f"({kind} {rng.choice(['immAllOnesV', 'immAllZerosV'])})"
    if choice < 0.6:
        return f"({kind} srcvalue)"
    return f"{kind}:{bind(names, 'v', kind)}"


def operand(depth, names):
    choice = rng.random()
    if choice < 0.01:
        return "address:" + bind(names, "c", "address")
    if choice < 0.05:
        return rng.choice(["SETEQ", "SETNE", "i8", "i16"])
    kind = rng.choice(kinds)
    if depth > 0 and choice < 0.1 and kind[0] == "i":
        return f"({kind} ({rng.choice(['and', 'or'])} {kind}:{bind(names, 'v', kind)}, 255))"
    if depth > 0 and choice < 0.35:
        return tree(rng.choice(inner), depth - 1, names)[0]
    return leaf(kind, names)


def tree(name, depth, names):
    results, count, _, _ = NODES[name]
    kind = {"word": "i32", "pointer": rng.choice(["iPTR", "i32"])}.get(name, rng.choice(kinds))
    operands = [leaf(kind, names) if name == "twin" and i == 0 else operand(depth, names)
                for i in range(count)]
    spelling = name + rng.choice(["", "", "_a", "_b"])
    if name == "two" and rng.random() < 0.2:
        spelling, kind = "pair_with", "i64"
    text = f"({spelling} {', '.join(operands)})"
    types = [kind, rng.choice(kinds)][:results]
    if results == 2:
        return text, types
    return (f"({kind} {text})" if results else text), types


def result_operand(name, kind):
    if name.startswith("$k"):
        return rng.choice([f"imm:{name}", f"({kind} (doubled imm:{name}))"])
    if name.startswith("$c"):
        return f"{kind}:{name}"
    return f"({kind} (OP1_0 {name}))" if rng.random() < 0.2 else name


for _ in range(rng.choice([5, 40, 150])):
    bound = []
    source, types = tree(rng.choice(roots), rng.randint(0, 2), bound)
    values = [result_operand(*entry) for entry in bound]
    if rng.random() < 0.3:
        values.append(rng.choice([constant("i16"), "(i32 zero_reg)", "R1", "(i32 VEC)"]))
    instruction = f"OP{len(types)}_{rng.randrange(3)}"
    if len(types) == 2:
        classes = ", ".join(f"{CLASS_OF[kind]}:$d{i}" for i, kind in enumerate(types))
        instruction = f"BOTH{rng.randrange(10**9)}"
        print(f"def {instruction} : Op<(outs {classes}), (ins variable_ops)>;")
    for _ in range(rng.choice([1, 1, 1, 2])):
        print(f"let AddedComplexity = {rng.choice([0, 0, 0, 3, 30])}, "
              f"Predicates = [{rng.choice(['', '', 'HasA', 'HasB'])}]<Predicate> in")
        print(f"def : Pat<{source}, ({instruction} {', '.join(values)})>;")
