"""Prints a random target for the printer and the matcher: assembly.py SEED LLVM_MAJOR."""

import random
import sys

rng = random.Random(int(sys.argv[1]))
nests_parts = int(sys.argv[2]) >= 22


def chance(probability):
    return rng.random() < probability


def some(items, most, least=0):
    return rng.sample(items, rng.randint(least, min(most, len(items))))


def listed(items):
    return "[" + ", ".join(items) + "]"


def body(**fields):
    """The body of a def that sets the fields which are not None."""
    lets = [f" let {name} = {value};" for name, value in fields.items() if value is not None]
    return " {" + "".join(lets) + " }"


def maybe(probability, value):
    return value if chance(probability) else None


variant_count = rng.choice([1, 1, 2, 3])
variant_names = [f"v{i}" for i in range(variant_count)] if variant_count > 1 else [""]
mnemonic_first = chance(0.8)
near_misses = chance(0.3)
prefix = rng.choice(["", "%"])
members = {}  # From a register class or a RegisterOperand to its registers.
parts = {}  # From a complex operand to the defs of its parts.
by_part = set()  # The complex operands without a match class.
immediates = []


def features():
    names = [f"F{i}" for i in range(5)]
    for name in names:
        print(f'def {name} : SubtargetFeature<"{name.lower()}", "Has{name}", "true", "">;')
    predicates = [f"P{i}" for i in rng.sample(range(20), 7)]
    for name in predicates:
        tests = [f"(not {f})" if chance(0.3) else f for f in some(names, 3, 1)]
        dag = f"({rng.choice(['all_of', 'any_of'])} {', '.join(tests)})"
        if chance(0.2):
            dag = f"(any_of F0, {dag})"
        print(f'def {name} : Predicate<"{name}()">, AssemblerPredicate<{dag}, "{name.lower()}">;')
    print('def CodeGen : Predicate<"x">;')
    print('def Always : Predicate<"">, AssemblerPredicate<(all_of F1)>;')
    return predicates


def registers():
    names = [f"R{i}" for i in range(rng.choice([6, 12, 70]))]
    has_alt_names = chance(0.5)
    if has_alt_names:
        fallback = maybe(0.5, "NoRegAltName")
        print("def Abi : RegAltNameIndex" + body(FallbackRegAltNameIndex=fallback))
    for name in rng.sample(names, len(names)):
        named = has_alt_names and chance(0.7)
        alternatives = f'["{rng.choice("abc")}{name[1:]}"]' if named else "[]"
        print(f'def {name} : Register<"{name.lower()}", {alternatives}>'
              + body(Namespace='"T"', RegAltNameIndices="[Abi]" if named else None))
    for i in rng.sample(range(20), rng.randint(2, 7)):
        chosen = some(names, len(names), 1)
        if members and chance(0.4):
            other = rng.choice(list(members.values()))
            chosen = some(other, len(other), 1)
        members[f"C{i}"] = chosen
        print(f'def C{i} : RegisterClass<"T", [i32], 32, (add {", ".join(chosen)})>'
              + body(DiagnosticType=maybe(0.2, f'"Bad{i % 3}"'),
                     DiagnosticString=maybe(0.2, f'"not in C{i}"')))
    if chance(0.4):
        print("def lo : SubRegIndex<32>;\ndef hi : SubRegIndex<32, 32>;")
        print("def Pairs : RegisterTuples<[lo, hi], [(add R4, R0, R2), (add R5, R1, R3)]>;")
        print('def Wide : RegisterClass<"T", [i64], 64, (add Pairs)>;')
    return names


def operands():
    classes = ["ImmAsmOperand"]
    for i in rng.sample(range(30), rng.randint(1, 9)):
        optional = maybe(0.2, 1)
        print(f"def K{i} : AsmOperandClass" + body(
            Name=f'"Kind{i}"', SuperClasses=listed(some(classes, 2)), IsOptional=optional,
            DefaultMethod=maybe(0.3, '"zero"'), RenderMethod=maybe(0.4, '"addImmOperands"'),
            PredicateMethod=maybe(0.3, f'"isK<{i}>"'), ParserMethod=maybe(0.3, f'"parse{i % 3}"'),
            DiagnosticType=maybe(0.2, f'"Bad{i % 4}"'), DiagnosticString=maybe(0.2, '"no"')))
        classes.append(f"K{i}")
    for i in range(rng.choice([4, 40])):
        immediates.append(f"imm{i}")
        print(f"def imm{i} : Operand<i32>" + body(
            ParserMatchClass=rng.choice(classes), PrintMethod=maybe(0.7, f'"print{i}"'),
            OperandType=maybe(0.2, '"OPERAND_PCREL"'),
            MCOperandPredicate=maybe(0.3, f"[{{ return {i}; }}]")))
    for i, name in enumerate(some(list(members), 2)):
        members[f"op{i}"] = members[name]
        print(f'def op{i} : RegisterOperand<{name}, "printReg{i}">'
              + body(ParserMatchClass=maybe(0.5, rng.choice(classes))))
    for i in range(3):
        parts[f"mem{i}"] = [rng.choice(list(members)), rng.choice(immediates)]
        match = maybe(0.6, rng.choice(classes[1:]))
        if not match:
            by_part.add(f"mem{i}")
        print(f"def mem{i} : Operand<i64>" + body(
            MIOperandInfo="(ops {}:$base, {}:$offset)".format(*parts[f"mem{i}"]),
            ParserMatchClass=match, PrintMethod='"printMemory"'))


def assembly(names, register_names, is_alias=False):
    """A string that mentions each of the names."""
    def decorated(text):
        shapes = ["{}"] * 6 + ["[{}]", "#{}", "{}!", "( {} )", "\\\\{{ {} \\\\}}", "{} .w"]
        return rng.choice(shapes).format(text)

    words = [decorated(rng.choice([f"${name}", f"${{{name}}}"])) for name in names]
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        fixed = ["lsl", "LSL", "*", "a-b", "{x|y|}", prefix + rng.choice(register_names).lower()]
        words.insert(rng.randint(0, len(words)), decorated(rng.choice(fixed)))
    mnemonic = rng.choice(["add", "ADD", "addi", "ld", "b", "mov", f"op{rng.randrange(60)}"])
    mnemonic += rng.choice(["", "", "", ".s", ".w.x", "{l|q}"])
    if names and not mnemonic_first and chance(0.3):
        return words[0] + " = " + mnemonic + " " + ", ".join(words[1:])
    return mnemonic + rng.choice([" ", "\\t"]) + rng.choice([", ", ","][is_alias:]).join(words)


def requirements(predicates):
    return listed(some(predicates + ["CodeGen", "Always"], 3)) if chance(0.6) else None


def instruction(name, predicates, register_names, most_inputs, keeps_position):
    """Returns the defs of the operands that an alias must give."""
    simple = list(members) + immediates
    outs = [(rng.choice(list(members)), "d")] if chance(0.7) else []
    kinds = [rng.choice(simple + list(parts)) for _ in range(rng.randint(0, most_inputs))]
    ins = [(kind, f"s{i}") for i, kind in enumerate(kinds)]
    given, shown = [kind for kind, _ in outs + ins], [operand for _, operand in outs + ins]
    tie = shortening = None
    if outs and chance(0.3):
        kind = outs[0][0] if chance(0.7) else rng.choice(list(members))
        ins.insert(0, (kind, "t"))
        tie = '"$t = $d"'
        shown[:1] = rng.choice([["d"], ["t"], ["d", "t"]])
        if kind != outs[0][0]:
            # Where an alias fixes such an output, llvm-tblgen prints a byte of an address.
            given[:1] = [f"{given[0]}:$out", kind]
    elif outs and kinds and chance(0.2):
        shortening = '"$s0 = $d"'
    if shown and not shortening and chance(0.1):
        shown[-1:] = rng.choice([[], shown[-1:] * 2])
    if chance(0.2):
        rng.shuffle(shown)

    def dag(operator, pairs):
        return f"({operator} " + ", ".join(f"{kind}:${operand}" for kind, operand in pairs) + ")"

    deprecation = rng.choice([""] * 60 + [", Deprecated<F0>", ', ComplexDeprecationPredicate<"X">'])
    print(f"def {name} : Instruction{deprecation}" + body(
        Namespace='"T"', OutOperandList=dag("outs", outs), InOperandList=dag("ins", ins),
        AsmString=f'"{assembly(shown, register_names)}"', Constraints=tie, Size=rng.choice([2, 4]),
        TwoOperandAliasConstraint=shortening, Predicates=requirements(predicates),
        AsmMatchConverter=maybe(0.1, f'"cvt_{rng.randrange(3)}"'), isCodeGenOnly=maybe(0.05, 1),
        AsmVariantName=maybe(0.2, f'"{rng.choice(variant_names)}"'),
        HasPositionOrder=maybe(keeps_position, 1)))
    return given


def argument(kind, names, is_part=False):
    """An alias's argument for an operand. Adds the names that its string must mention."""
    if kind.endswith(":$out"):
        names["out"] = kind
        return kind
    name = f"{'p' if is_part else 'a'}{len(names)}"
    if kind in parts and (chance(0.5) or (kind in by_part and not nests_parts)):
        inner = ", ".join(argument(part, names, True) for part in parts[kind])
        return f"({kind} {inner})" if nests_parts else inner
    if kind in members and chance(0.3):
        return rng.choice(members[kind])
    if kind in immediates and chance(0.4):
        return rng.choice(["0", "1", "-3", "0b101"])
    if kind in immediates and chance(0.3):
        kind = rng.choice(immediates)
    earlier = [other for other in names if names[other] == kind and other[0] == "a"]
    if earlier and not is_part and chance(0.4):
        name = rng.choice(earlier)
    names[name] = kind
    return f"{kind}:${name}"


def aliases(instructions, predicates, register_names):
    for name in rng.choices(list(instructions), k=len(instructions)):
        names = {}
        result = ", ".join(argument(kind, names) for kind in instructions[name])
        text = assembly(list(names), register_names, is_alias=True)
        print(f'def : InstAlias<"{text}", ({name} {result}), {rng.choice([0, 1, 1, 2])}>' + body(
            Predicates=requirements(predicates), UseInstAsmMatchConverter=maybe(0.3, 0),
            AsmVariantName=maybe(0.2, f'"{rng.choice(variant_names)}"')))
    for i in range(rng.choice([0, 6])):
        variant = rng.choice(variant_names + [""])
        for j in range(rng.randint(1, 3)):
            needs = listed(some(predicates, 2, 1)) if j or chance(0.3) else "[]"
            print(f'def : MnemonicAlias<"{"xX"[j % 2]}{i * 7}", "Add{j}", "{variant}">,'
                  f" Requires<{needs}>;")
    tokens = [".w", ".s", "lsl", "LSL", "#", "new"]
    for _ in range(rng.choice([0, 4])):
        first, second = sorted(rng.sample(range(len(tokens)), 2))
        print(f'def : TokenAlias<"{tokens[first]}", "{tokens[second]}">;')


def target():
    for i, name in enumerate(variant_names):
        print(f"def V{i} : AsmParserVariant" + body(
            Variant=i, Name=f'"{name}"', RegisterPrefix=f'"{prefix}"',
            BreakCharacters=maybe(0.5, '"."'), TokenizingCharacters=maybe(0.5, '"[]*!#()="')))
    print("def Parser : AsmParser" + body(
        HasMnemonicFirst=int(mnemonic_first), ReportMultipleNearMisses=int(near_misses),
        PreferSmallerInstructions=maybe(0.3, 1), CallCustomParserForAllOperands=maybe(0.2, 1),
        ShouldEmitMatchRegisterName=maybe(0.2, 0), ShouldEmitMatchRegisterAltName=maybe(0.5, 1),
        AllowDuplicateRegisterNames=1, AsmParserInstCleanup=maybe(0.2, '"tidy"'),
        OperandParserMethod=maybe(0.2, '"parseAny"')))
    print("def Writer : AsmWriter" + body(
        Variant=rng.randrange(variant_count), PassSubtarget=rng.randrange(2)))
    print("def Set : InstrInfo;")
    print("def T : Target" + body(
        InstructionSet="Set", AssemblyParsers="[Parser]", AssemblyWriters="[Writer]",
        AssemblyParserVariants=listed(f"V{i}" for i in range(variant_count))))


def main():
    print('include "llvm/Target/Target.td"')
    predicates = features()
    register_names = registers()
    operands()
    # Long operand lists overflow the printer's 64-bit words.
    count, most_inputs = rng.choice([(5, 2), (60, 1), (60, 3), (150, 8)])
    keeps_position = rng.choice([0, 0, 0.5, 1])
    instructions = {
        f"I{i}": instruction(f"I{i}", predicates, register_names, most_inputs, keeps_position)
        for i in rng.sample(range(1000), count)
    }
    aliases(instructions, predicates, register_names)
    target()


main()
