"""Prints a random description of instructions, for the seed on the command line."""

import random
import sys

FLAGS = """isReturn isEHScopeReturn isBranch isIndirectBranch isCompare isMoveImm isMoveReg
isBitcast isSelect isBarrier isCall isAdd isTrap canFoldAsLoad mayRaiseFPException isPredicable
isUnpredicable isConvertibleToThreeAddress isCommutable isTerminator isReMaterializable
hasDelaySlot usesCustomInserter hasPostISelHook isNotDuplicable isAsCheapAsAMove
hasExtraSrcRegAllocReq hasExtraDefRegAllocReq isRegSequence isExtractSubreg isInsertSubreg
isConvergent variadicOpsAreDefs isAuthenticated isMeta isPreISelOpcode""".split()
REGISTERS = [f"R{number}" for number in range(8)]
REGISTER_TYPES = ["GPR", "Low", "GPROperand"]
IMMEDIATE_TYPES = ["small", "large"]
OTHER_TYPES = ["mem", "pred", "cc", "unknown", "Operand<i32>", "i32imm"]
PREDICATES = ["HasA", "HasB", "NoC", "HasAOrC", "HasBOrNoA", "Plain"]

PRELUDE = """include "llvm/Target/Target.td"
def Set : InstrInfo;
def Writer : AsmWriter { int PassSubtarget = 1; }
def T : Target {
  let InstructionSet = Set;
  let AssemblyWriters = [Writer];
  let AllowRegisterRenaming = @RENAME@;
}
let Namespace = "T" in foreach i = 0...7 in def R#i : Register<"r"#i>;
def GPR : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 7)>;
def Low : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 3)>;
#ifdef SINCE_22
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif
def GPROperand : RegisterOperand<GPR>;
class Immediate<int width> : Operand<i32>, ImmLeaf<i32, " return isInt<"#width#">(Imm); "> {
  let OperandType = "OPERAND_IMMEDIATE";
  let MCOperandPredicate = "return fits(MCOp, "#width#");";
}
def small : Immediate<5>;
def large : Immediate<12>;
def mem : Operand<i32> { let MIOperandInfo = (ops GPR:$base, large:$offset); }
def pred : PredicateOperand<i32, (ops i32imm, GPR), (ops (i32 0), (i32 zero_reg))>;
def cc : OptionalDefOperand<i32, (ops GPR), (ops (i32 zero_reg))>;
foreach name = ["A", "B", "C"] in def Feature#name : SubtargetFeature<name, name, "true", "">;
def HasB : Predicate<"b">, AssemblerPredicate<(all_of FeatureB)>;
def HasA : Predicate<"a">, AssemblerPredicate<(all_of FeatureA, FeatureB)>;
def NoC : Predicate<"!c">, AssemblerPredicate<(all_of (not FeatureC))>;
def HasAOrC : Predicate<"a|c">, AssemblerPredicate<(any_of FeatureC, FeatureA)>;
def HasBOrNoA : Predicate<"b|!a">, AssemblerPredicate<(any_of (not FeatureA), FeatureB)>;
def Plain : Predicate<"plain">;
class Related<string row, string kind, int width> {
  string Row = row;
  string Kind = kind;
  int Width = width;
}
class Inst<dag outputs, dag inputs> : Instruction {
  let Namespace = "@SPACE@";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = NAME;
}"""


def some(rng, items, most):
    return rng.sample(items, rng.randint(0, most))


def listed(items):
    return ", ".join(items)


def define(name, outs, ins, fields, bases=()):
    body = "".join(f" let {field} = {value};" for field, value in fields.items())
    classes = listed([f"Inst<(outs {listed(outs)}), (ins {listed(ins)})>", *bases])
    print(f"def {name} : {classes} {{{body} }}")


def typed(operands):
    return [f"{kind}:${name}" for kind, name in operands]


def plain_instruction(rng, name, relation):
    names = some(rng, ["a", "b", "dst", "src", "x2", "x10", "Z"], 6)
    split = rng.randint(0, min(2, len(names)))
    outs = [(rng.choice(REGISTER_TYPES + ["mem"]), each) for each in names[:split]]
    ins = [(rng.choice(REGISTER_TYPES + IMMEDIATE_TYPES + OTHER_TYPES), each)
           for each in names[split:]]

    def slots(operands):
        return [f"${each}.base" if kind == "mem" else f"${each}" for kind, each in operands
                if kind in REGISTER_TYPES + ["mem"]]

    ties = [" = ".join(rng.sample(pair, 2)) for pair in zip(slots(outs), slots(ins))]
    constraints = some(rng, ties, len(ties))
    if slots(outs) and rng.random() < 0.2:
        constraints.append(f"@earlyclobber {slots(outs)[0]}")
    fields = {flag: 1 for flag in some(rng, FLAGS, 4)}
    for flag in ["mayLoad", "mayStore", "hasSideEffects"]:
        fields[flag] = rng.choice("01?")
    for flag in ["isPseudo", "UseNamedOperandTable", "UseLogicalOperandMappings"]:
        fields[flag] = int(rng.random() < 0.3)
    fields.update(Constraints=f'"{",".join(constraints)}"', Size=rng.choice([0, 2, 4, 255]),
                  TSFlags=hex(rng.getrandbits(rng.choice([1, 20, 63]))),
                  Uses=f"[{listed(some(rng, REGISTERS[:3], 2))}]",
                  Defs=f"[{listed(some(rng, REGISTERS[:3], 1))}]",
                  Predicates=f"[{listed(some(rng, PREDICATES, 3))}]")
    bases = [f'Related<"{relation[0]}", "{relation[1]}", {relation[2]}>'] if relation else []
    if rng.random() < 0.05:
        bases.append(rng.choice(["Deprecated<FeatureB>", 'ComplexDeprecationPredicate<"Old">']))
    define(name, typed(outs), typed(ins) + ["variable_ops"] * (rng.random() < 0.1), fields, bases)


def mapping(rng, name):
    fields = rng.choice([["Kind", "Width"], ["Width", "Kind"], ["Kind"], ["Width"]])
    rows = ["Row"] + [field for field in ["Kind", "Width"] if field not in fields]

    def column():
        values = [rng.choice("pqrs" if field == "Kind" else "12") for field in fields]
        return texts(values)

    def texts(items):
        return "[" + listed(f'"{item}"' for item in items) + "]"

    columns = listed(column() for _ in range(rng.randint(1, 3)))
    print(f'def {name} : InstrMapping {{ let FilterClass = "Related";',
          f"let RowFields = {texts(rows)}; let ColFields = {texts(fields)};",
          f"let KeyCol = {column()}; let ValueCols = [{columns}]; }}")


def fixed_value(rng, kind):
    return rng.choice(REGISTERS[:4]) if kind in REGISTER_TYPES else str(rng.randint(-9, 9))


def expansion(rng, number):
    operands = [(rng.choice(REGISTER_TYPES + IMMEDIATE_TYPES + ["mem"]), f"v{index}")
                for index in range(rng.randint(0, 4))]
    define(f"REAL{number}", [], typed(operands) + ["variable_ops"] * (rng.random() < 0.2), {})
    taken, arguments = [], []
    for kind, name in operands:
        if rng.random() < 0.5:
            taken.append((kind, name))
            arguments.append(f"{kind}:${name}")
        elif kind == "mem":
            taken.append(("large", name))
            arguments.append(f"(mem {rng.choice(['R1', 'zero_reg'])}, large:${name})")
        else:
            arguments.append(fixed_value(rng, kind))
    rng.shuffle(taken)
    define(f"LOWERED{number}", [], typed(taken), {"isPseudo": 1},
           [f"PseudoInstExpansion<(REAL{number} {listed(arguments)})>"])


def compression(rng):
    """Full and short instructions have a result, a register and an immediate."""
    register, immediate = rng.choice(["GPR", "Low"]), rng.choice(IMMEDIATE_TYPES)
    short = rng.choice(["SHORT0", "SHORT1", "SHORT_TIED"])
    result = rng.choice([f"{register}:$rd", f"{register}:$rd", "R2"])
    source = result if short == "SHORT_TIED" else rng.choice([f"{register}:$rs", "R0"])
    value = rng.choice([f"{immediate}:$imm", str(rng.randint(-3, 3))])
    output = [result, value] if short == "SHORT_TIED" else [result, source, value]
    print(f"def : CompressPat<(FULL{rng.randrange(3)} {listed([result, source, value])}),",
          f"({short} {listed(output)})> {{ let isCompressOnly = {int(rng.random() < 0.2)};",
          f"let Predicates = [{listed(some(rng, PREDICATES, 3))}]; }}")


def compressible_instructions(rng):
    for name in ["FULL0", "FULL1", "FULL2", "SHORT0", "SHORT1", "SHORT_TIED"]:
        is_full = name.startswith("FULL")
        define(name, ["GPR:$rd"], ["GPR:$rs", "large:$imm" if is_full else "small:$imm"],
               {"Size": 4 if is_full else 2,
                "Constraints": '"$rs = $rd"' if name == "SHORT_TIED" else '""',
                "Predicates": f"[{listed(some(rng, PREDICATES, 2))}]"})


def main():
    rng = random.Random(int(sys.argv[1]))
    # Operand types are listed only for the namespace X86 in later releases.
    print(PRELUDE.replace("@RENAME@", str(rng.randint(0, 1)))
          .replace("@SPACE@", rng.choice(["T", "X86"])))
    cells = [(row, kind, width) for row in "uvw" for kind in "pqr" for width in (1, 2)]
    rng.shuffle(cells)
    stems = ["ADD", "LD", "l", "A_", "SUBLD"]
    for number in rng.sample(range(200), rng.randint(1, 40)):
        plain_instruction(rng, f"{rng.choice(stems)}{number}", cells.pop() if cells else None)
    for number in range(rng.randint(0, 4)):
        mapping(rng, f"getRelated{number}")
    for number in range(rng.randint(0, 12)):
        expansion(rng, number)
    compressible_instructions(rng)
    for _ in range(rng.randint(0, 12)):
        compression(rng)


if __name__ == "__main__":
    main()
