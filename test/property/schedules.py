"""schedules.py KIND SEED: prints a random description that llvm-tblgen accepts.

The kinds are features, itineraries, models and patterns.
"""

import random
import re
import sys

kind = sys.argv[1]
rng = random.Random(f"{kind} {sys.argv[2]}")
# llvm-tblgen resolves no variants in a list without writes, so a description has either such lists
# or reads that are aliases of variants.
fewest_writes = rng.randint(0, 1)


def chance(probability):
    return rng.random() < probability


def some(items, low, high):
    return rng.sample(items, min(len(items), rng.randint(low, high)))


def listed(items):
    return "[" + ", ".join(map(str, items)) + "]"


def body(**fields):
    return "{ " + " ".join(f"let {k} = {v};" for k, v in fields.items() if v is not None) + " }"


def maybe(probability, value):
    return value if chance(probability) else None


def names(prefix, count):
    """Names whose bytewise, numeric and definition orders all differ."""
    return [f"{prefix}{number}" for number in rng.sample(range(1, 3 * count + 10), count)]


def instruction_names():
    stems = ["ADD", "ADDS", "LD", "LDR", "MUL", "ST", "VADD", "X_Y"]
    sizes, forms = ["", "8", "16"], ["", "rr", "ri"]
    return some([a + b + c for a in stems for b in sizes for c in forms], 4, 30)


def instruction(name, **fields):
    print(f"def {name} : Op {body(isPseudo=maybe(0.2, 1), **fields)}")


def features():
    records = []
    for name in names("F", rng.choice([0, 3, 20, 70, 200, 319])):
        field = rng.choice(["HasA", "HasB", "level", "Bits[3]", "Has" + name])
        value = rng.choice(["true", "true", "false", "3", "Kind::Big"])
        flag = "" if chance(0.05) else name.lower()
        implies = listed(some(records, 0, 3))
        print(f'def {name} : SubtargetFeature<"{flag}", "{field}", "{value}", "d", {implies}>;')
        records.append(name)
    for name in names("cpu", rng.randint(0, 12)):
        chosen = some(records, 0, 12)
        own, tuning = listed(chosen[::2]), listed(chosen[1::2])
        print(f'def : ProcessorModel<"{name}", NoSchedModel, {own}, {tuning}>;')


def itinerary_entry(itinerary, units, bypasses):
    stages = [
        f"InstrStage<{rng.randint(0, 3)}, {listed(some(units, 0 if chance(0.1) else 1, 3))}, "
        f"{rng.randint(-1, 2)}, {rng.choice(['Required', 'Reserved'])}>"
        for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3]))
    ]
    cycles = [rng.randint(-1, 4) for _ in range(rng.randint(0, 3))]
    paths = some(bypasses + ["NoBypass"], 0, 3) if bypasses else []
    return (
        f"InstrItinData<{itinerary}, {listed(stages)}, {listed(cycles)}, {listed(paths)}, "
        f"{rng.randint(-1, 3)}>"
    )


def itineraries():
    units, combos = names("U", rng.randint(1, 6)), names("Combo", rng.randint(0, 2))
    spare = names("Spare", rng.choice([0, 0, 29, 56]))
    classes, bypasses = names("IC", rng.randint(1, 8)), names("Path", rng.randint(0, 3))
    for group, base in [(units + combos + spare, "FuncUnit"), (classes, "InstrItinClass")]:
        print("".join(f"def {name} : {base};\n" for name in group))
    print("".join(f"def {name} : Bypass;\n" for name in bypasses))
    parts = [f"ComboFuncData<{combo}, {listed(some(units, 1, 3))}>" for combo in combos]
    print(f"def : ComboFuncUnits<{listed(parts)}>;")
    for name in instruction_names():
        instruction(name, Itinerary=maybe(0.9, rng.choice(classes)))

    # llvm-tblgen numbers a unit with two positions by address, so here each has one.
    order = spare + some(units + combos, 8, 8)
    space = rng.choice(['""', '"Wide"'])
    cpus = names("cpu", 12)
    for name in names("Itins", rng.randint(1, 3)):
        own = order[: rng.randint(len(spare) + 1, len(order))]
        entries = [
            itinerary_entry(rng.choice(classes), own[len(spare):], bypasses)
            for _ in range(rng.randint(0, 8))
        ]
        print(f"def {name} : ProcessorItineraries<{listed(own)}, {listed(bypasses)},")
        print(f"  {listed(entries)}> {body(PacketizerNamespace=space)}")
        for model in names(name + "M", rng.randint(0, 2)):
            fields = body(Itineraries=name, CompleteModel=0, IssueWidth=maybe(0.5, 2))
            print(f"def {model} : SchedMachineModel {fields}")
            print(f'def : ProcessorModel<"{cpus.pop()}", {model}, []>;')
        if chance(0.6):
            print(f'def : Processor<"{cpus.pop()}", {name}, []>;')


def mc_predicate(instructions, depth=0):
    index, mapper = rng.randint(0, 3), '{ let FunctionMapper = "map"; }'
    if depth < 3 and chance(0.5):
        parts = [mc_predicate(instructions, depth + 1) for _ in range(rng.randint(1, 3))]
        return rng.choice(
            [f"CheckAll<{listed(parts)}>", f"CheckAny<{listed(parts)}>", f"CheckNot<{parts[0]}>"]
        )
    mappable = [
        f"CheckImmOperand<{index}, -4>",
        f'CheckImmOperand_s<{index}, "Seven">',
        f"CheckImmOperandLT<{index}, 9>",
        f"CheckImmOperandGT<{index}, 9>",
        f"CheckImmOperandSimple<{index}>",
        f"CheckRegOperand<{index}, R0>",
        f"CheckRegOperandSimple<{index}>",
    ]
    if chance(0.15):
        name = f"Mapped{rng.getrandbits(40)}"
        print(f"def {name} : {rng.choice(mappable)} {mapper}")
        return name
    opcodes = listed(some(instructions, 1, 3))
    plain = ["TruePred", "FalsePred", "Helper", 'CheckNonPortable<"odd(MI)">']
    plain += [f"CheckOpcode<{opcodes}>", f"CheckPseudo<{opcodes}>", "CheckSameRegOperand<0, 1>"]
    plain += ['CheckFunctionPredicate<"mc", "mi">', 'CheckFunctionPredicateWithTII<"mc", "mi">']
    for check in ["IsRegOperand", "IsVRegOperand", "IsImmOperand", "InvalidRegOperand"]:
        plain.append(f"Check{check}<{index}>")
    return rng.choice(mappable + plain + [f"CheckNumOperands<{index}>"])


def write_fields(resources):
    used = some(resources, 0, 3)
    release = [rng.randint(1, 4) for _ in used]
    flags = ["BeginGroup", "EndGroup", "SingleIssue", "RetireOOO", "Unsupported"]
    return listed(used), body(
        Latency=rng.randint(0, 4),
        NumMicroOps=rng.randint(0, 3),
        ReleaseAtCycles=maybe(0.6, listed(release)),
        AcquireAtCycles=maybe(0.2, listed(rng.randint(0, 1) for _ in used)),
        **{flag: maybe(0.06, 1) for flag in flags},
    )


def variant(name, base, predicates, choices, longest):
    arms = [
        f"SchedVar<{predicate}, {listed(rng.choices(choices, k=rng.randint(1, longest)))}>"
        for predicate in some(predicates, 1, 2) + (["NoSchedPred"] if chance(0.8) else [])
    ]
    print(f"def {name} : {base}<{listed(arms)}> {body(Variadic=maybe(0.3, 1))}")


def resources_of(model):
    units = names(model + "U", rng.randint(1, 5))
    for i, name in enumerate(units):
        fields = body(Super=maybe(0.3 * bool(i), units[0]), BufferSize=maybe(0.3, 8))
        print(f"def {name} : ProcResource<{rng.randint(1, 3)}> {fields}")
    groups = names(model + "G", rng.randint(1, 4))
    for i, name in enumerate(groups):
        print(f"def {name} : ProcResGroup<{listed(some(units, 1, 3) if i else units)}>;")
    if chance(0.3):
        print("def : RetireControlUnit<64, 2>;")
    for queue in some(["LoadQueue", "StoreQueue"], 0, 2):
        print(f"def : {queue}<{rng.choice(units)}>;")
    for name in names(model + "File", rng.choice([0, 0, 1, 2])):
        details = rng.choice(["", ", [GPR]", ", [GPR], [2], [1], 3, 1"])
        print(f"def {name} : RegisterFile<16{details}>;")
    return units + groups


def selector(instructions):
    """A dag that stands for exactly these instructions."""
    if chance(0.4):
        return "(instrs " + ", ".join(instructions) + ")"
    patterns = [
        rng.choice([f"{name}$", f"^{name}$", f"{name[:-1]}[{name[-1]}]$", f"({name}|NO+)(Z.*)?$"])
        for name in instructions
    ]
    if chance(0.3):
        patterns = ["|".join(pattern.lstrip("^") for pattern in patterns)]
    return "(instregex " + ", ".join(f'"{pattern}"' for pattern in patterns) + ")"


def model_body(model, writes, reads, used, classes, predicates, instructions):
    resources = resources_of(model)
    own_writes, own_reads = names(model + "W", 4), names(model + "R", 2)
    for name in own_writes:
        print("def {} : SchedWriteRes<{}> {}".format(name, *write_fields(resources)))
    for name in own_reads:
        print(f"def {name} : SchedReadAdvance<{rng.randint(-1, 3)}, {listed(some(used, 0, 2))}>;")
    for name in names(model + "Seq", 2):
        print(f"def {name} : WriteSequence<{listed(some(own_writes, 1, 3))}, {rng.randint(1, 2)}>;")
        own_writes.append(name)
    for name in names(model + "Var", 3):
        variant(name, "SchedWriteVariant", predicates, own_writes, 2)
        own_writes.append(name)
    variant(model + "ReadVar", "SchedReadVariant", predicates, own_reads + ["ReadDefault"], 1)
    own_reads.append(model + "ReadVar")
    for name in writes:
        if chance(0.3):
            print(f"def : SchedAlias<{name}, {rng.choice(own_writes)}>;")
        else:
            print("def : WriteRes<{}, {}> {}".format(name, *write_fields(resources)))
    for name in reads:
        if chance(0.3):
            print(f"def : SchedAlias<{name}, {rng.choice(own_reads[:2 + fewest_writes])}>;")
        else:
            print(f"def : ReadAdvance<{name}, {rng.randint(0, 3)}, {listed(some(used, 0, 2))}>;")

    def operands():
        chosen = some(own_writes + writes, fewest_writes, 2)
        return listed(some(chosen + some(own_reads + reads, 0, 2), 4, 4) if chosen else [])

    left = some(instructions, 0, 12)
    while left:
        count = rng.randint(1, 4)
        print(f"def : InstRW<{operands()}, {selector(left[:count])}>;")
        left = left[count:]
    for name in some(classes, 0, 2):
        print(f"def : ItinRW<{operands()}, [{name}]>;")


def sti_functions(instructions, tests):
    for function in some(["IsZeroIdiomDecl", "IsDepBreakingDecl", "OwnDecl"], 0, 3):
        chosen = some(instructions[:6], 2, 6)
        classes = [
            f"InstructionEquivalenceClass<{listed(chosen[i::2])}, {rng.choice(tests)}, "
            f"{listed(some([0, 1, 2], 0, 2))}>"
            for i in range(2)
        ]
        print(f"def : STIPredicate<{function}, {listed(classes)}>;")


def models():
    instructions, classes = instruction_names(), names("IC", 3)
    writes, reads = names("Write", rng.randint(2, 6)), names("Read", rng.randint(1, 3))
    for group, base in [(writes, "SchedWrite"), (reads, "SchedRead"), (classes, "InstrItinClass")]:
        print("".join(f"def {name} : {base};\n" for name in group))
    print(f"def Both : WriteSequence<{listed(writes[:2])}>;")
    print('def Plain : SchedPredicate<"plain(MI)">;')
    variant("Either", "SchedWriteVariant", ["Plain"], writes, 2)
    used = writes[:2]
    instruction("FIRST", SchedRW=listed(used))
    for name in instructions:
        chosen = some(writes + ["Both", "Either"], fewest_writes, 2)
        operands = some(chosen + some(reads, 0, 2), 4, 4)
        instruction(
            name, SchedRW=maybe(0.8, listed(operands)), Itinerary=maybe(0.4, rng.choice(classes))
        )
    print('def Helper : TIIPredicate<"helper", MCReturnStatement<TruePred>>;')
    print('def : PredicateProlog<"  prolog();">;')
    tests = [mc_predicate(instructions) for _ in range(3)]
    print(f'def OwnDecl : STIPredicateDecl<"own", {tests[0]}, 0, {rng.randint(0, 1)}>;')
    predicates = names("P", 3)
    for name, test in zip(predicates, tests):
        print(f"def {name} : MCSchedPredicate<{test}>;")
    for model in names("M", rng.randint(1, 4)):
        fields = body(CompleteModel=0, LoadLatency=maybe(0.5, 3), PostRAScheduler=maybe(0.5, 1))
        print(f"def {model} : SchedMachineModel {fields}")
        print(f'def : ProcessorModel<"cpu{rng.getrandbits(30)}", {model}, []>;')
        print(f"let SchedModel = {model} in {{")
        model_body(model + "_", writes, reads, used, classes, predicates + ["Plain"], instructions)
        sti_functions(instructions, tests)
        print("}")


def regex(depth):
    def piece():
        if depth and chance(0.25):
            atom = f"({regex(depth - 1)})"
        else:
            atom = rng.choice(["A", "A", "B", "B", "1", "_", ".", "[AB]", "[^A]", "[0-9_]"])
        return atom + rng.choice(["", "", "", "", "?", "*", "+"])

    return "|".join(
        "".join(piece() for _ in range(rng.randint(1, 4))) + rng.choice(["", "$"])
        for _ in range(rng.choice([1, 1, 1, 2, 3]))
    )


def patterns():
    """Each instregex is on a model of its own, so that they may overlap."""
    words = {
        rng.choice("AB") + "".join(rng.choices("AB1_", k=rng.randint(0, 5))) for _ in range(80)
    }
    for name in sorted(words):
        instruction(name)
    for model in names("M", 70):
        pattern = rng.choice(["", "^"]) + regex(2)
        if any(re.match(pattern, word) for word in words):
            print(f"def {model} : OpenModel;")
            print(f'def : ProcessorModel<"cpu{model}", {model}, []>;')
            print(f"let SchedModel = {model} in")
            print(f'def : InstRW<[SchedWriteOn<{model}>], (instregex "{pattern}")>;')


print('include "Schedule.inc"')
print("class SchedWriteOn<SchedMachineModel m> : SchedWriteRes<[]> { let SchedModel = m; }")
{f.__name__: f for f in [features, itineraries, models, patterns]}[kind]()
