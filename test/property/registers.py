"""Prints a random register file for a seed and an LLVM release."""

import random
import sys

rng = random.Random(int(sys.argv[1]))
release = int(sys.argv[2])


def chance(probability):
    return rng.random() < probability


def listed(names):
    return "[" + ", ".join(str(name) for name in names) + "]"


class Level:
    """Registers of one shape, and a set expression for them."""

    def __init__(self, name, bits, count, registers=None):
        self.name, self.bits, self.count, self.registers = name, bits, count, registers
        self.expression = f"(add {', '.join(registers)})" if registers else f"(add {name})"


def index(name, bits, offset):
    ranges = ""
    if chance(0.15) and release >= 19:
        ranges = (
            "let SubRegRanges = SubRegRangeByHwMode<[Wide], "
            f"[SubRegRange<{2 * bits}, {max(2 * offset, -1)}>]>;"
        )
    print(f'def {name} : SubRegIndex<{bits}, {offset}> {{ let Namespace = "T"; {ranges} }}')
    return name


def register(name, parts=(), indices=(), covered=False, artificial=False, aliases=()):
    fields = [
        f"SubRegs = {listed(parts)}",
        f"SubRegIndices = {listed(indices)}",
        f"CoveredBySubRegs = {int(covered)}",
        f"isArtificial = {int(artificial)}",
        f"Aliases = {listed(aliases)}",
        f"HWEncoding = {rng.randrange(64)}",
    ]
    if chance(0.5):
        numbers = [rng.randrange(-2, 30) for _ in range(rng.randint(1, 2))]
        fields.append(f"DwarfNumbers = {listed(numbers)}")
    if chance(0.1):
        fields.append(f"CostPerUse = {listed(rng.sample(range(9), rng.randint(1, 3)))}")
    if chance(0.05):
        fields.append("isConstant = 1")
    if chance(0.05):
        fields.append(f"PositionOrder = {rng.randint(-1, 1)}")
    alias = f", DwarfRegAlias<{parts[0]}>" if parts and chance(0.2) else ""
    body = " ".join(f"let {field};" for field in ['Namespace = "T"'] + fields)
    print(f'def {name} : Register<"{name.lower()}">{alias} {{ {body} }}')
    return name


def leaves(name, others):
    names = []
    for number in range(rng.choice([4, 6, 8, 12])):
        aliases = [rng.choice(others)] if others and chance(0.06) else []
        names.append(register(f"{name}{number}", aliases=aliases))
    return Level(name, rng.choice([8, 16, 32]), len(names), names)


def widen(name, below):
    """Each register holds one of the level below, and perhaps an artificial upper half."""
    low = index(f"{name.lower()}_lo", below.bits, 0)
    high = index(f"{name.lower()}_hi", below.bits, below.bits) if chance(0.5) else None
    names = []
    for number, part in enumerate(below.registers):
        if high:
            upper = register(f"{name}{number}H", artificial=chance(0.8))
            names.append(register(f"{name}{number}", [part, upper], [low, high], chance(0.9)))
        else:
            names.append(register(f"{name}{number}", [part], [low]))
    return Level(name, 2 * below.bits, len(names), names)


def pair(name, below):
    """Each register is two of the level below, except for some that have no subregisters."""
    indices = [index(f"{name.lower()}_{half}", below.bits, half * below.bits) for half in (0, 1)]
    if hasattr(below, "indices") and chance(0.5):
        for inner in below.indices:
            print(
                f'let Namespace = "T" in def {indices[1]}_{inner} : '
                f"ComposedSubRegIndex<{indices[1]}, {inner}>;"
            )
    covered = chance(0.85)
    names = [
        register(f"{name}{at // 2}", below.registers[at:at + 2], indices, covered)
        for at in range(0, below.count - 1, 2)
    ]
    for _ in range(rng.choice([0, 0, 2])):
        names.append(register(f"{name}{len(names)}"))
    level = Level(name, 2 * below.bits, len(names), names)
    level.indices = indices
    return level


def tuples(below):
    """Runs of two to four registers, which straddle one another."""
    offsets = [-1 if chance(0.1) else part * below.bits for part in range(4)]
    indices = [index(f"{below.name.lower()}t{i}", below.bits, offsets[i]) for i in range(4)]
    shift, stride = rng.choice(["shl", "shl", "rotl"]), rng.choice([1, 1, 2])
    levels = []
    for width in range(2, min(4, (below.count - 1) // stride) + 1):
        if chance(0.3):
            continue
        step = rng.choice([1, 1, 2])
        lists = [
            f"(decimate ({shift} {below.expression}, {i * stride}), {step})" for i in range(width)
        ]
        name = f"{below.name}x{width}"
        print(f"def {name} : RegisterTuples<{listed(indices[:width])}, {listed(lists)}>;")
        levels.append(Level(name, below.bits * width, 0))
    return levels


def subset(expression):
    return rng.choice(
        [
            f"(trunc {expression}, {rng.randint(1, 5)})",
            f"(decimate {expression}, {rng.randint(2, 3)})",
            f"(trunc (rotr {expression}, {rng.randint(1, 5)}), {rng.randint(1, 6)})",
            f"(interleave (shl {expression}, 2), (trunc {expression}, 1))",
            f"(rotl {expression}, 1)",
        ]
    )


def register_class(name, level, members):
    fields = [f"Size = {level.bits * rng.choice([1, 1, 1, 1, 2])}"]
    for probability, field in [
        (0.15, "isAllocatable = 0"),
        (0.1, "GeneratePressureSet = 0"),
        (0.1, f"Weight = {rng.randrange(4)}"),
        (0.2, f"CopyCost = {rng.randint(-1, 5)}"),
        (0.2, f"AllocationPriority = {rng.randrange(32)}"),
        (0.1, f"TSFlags = {rng.randrange(256)}"),
        (0.1, f"BaseClassOrder = {rng.randrange(3)}"),
        (0.1, f"RegInfos = RegInfoByHwMode<[Wide], [RegInfo<{2 * level.bits}, 512, 64>]>"),
        (0.15, f'AltOrders = [{subset(name)}, (add)]; let AltOrderSelect = "return 1;"'),
    ]:
        if chance(probability):
            fields.append(field)
    types = rng.sample(["i32", "f32", "i64", "v2i32", "untyped", "Native"], rng.randint(1, 3))
    print(
        f'def {name} : RegisterClass<"T", {listed(types)}, {rng.choice([8, 8, 8, 16])}, {members}>',
        "{", *(f"let {field};" for field in fields), "}",
    )
    return name


def main():
    print('include "llvm/Target/Target.td"')
    print("def TInstrInfo : InstrInfo;\ndef T : Target { let InstructionSet = TInstrInfo; }")
    print('def HasWide : Predicate<"wide()">;')
    features = '"+wide", ' if release < 22 else ""
    print(f"def Wide : HwMode<{features}[HasWide]>;")
    print("def Native : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;")

    families, named = [], []
    for letter in "ABC"[: rng.randint(1, 3)]:
        levels = [leaves(letter, named)]
        for suffix in "PQ"[: rng.randint(0, 2)]:
            grow = pair if levels[-1].count >= 2 and chance(0.6) else widen
            levels.append(grow(letter + suffix, levels[-1]))
        named += [name for level in levels for name in level.registers]
        families.append(levels + (tuples(levels[-1]) if chance(0.7) else []))

    classes = []
    for number, levels in enumerate(families):
        for level in levels:
            if classes and chance(0.1):
                continue
            classes.append(register_class(f"All{level.name}", level, level.expression))
            for part in range(rng.choice([0, 1, 1, 2])):
                members = subset(level.expression)
                # Mixing with one earlier family makes the registers of a class differ in weight.
                if number and level is levels[0] and chance(0.4):
                    members = f"(add {members}, {rng.choice(families[0][0].registers)})"
                elif number and chance(0.2):
                    members = f"(add {members}, {register(f'X{level.name}{part}')})"
                classes.append(register_class(f"Some{level.name}{part}", level, members))

    def some_classes():
        return listed(rng.sample(classes, rng.randint(1, min(3, len(classes)))))

    for number in range(rng.randint(0, 2)):
        other = f"let OtherPreserved = {subset(rng.choice(classes))};" if chance(0.5) else ""
        print(f"def CSR{number} : CalleeSavedRegs<{subset(rng.choice(classes))}> {{ {other} }}")
    for category in ("GeneralPurposeRegisters", "FixedRegisters", "ArgumentRegisters"):
        if chance(0.3):
            print(f"def {category} : RegisterCategory<{some_classes()}>;")
    for number in range(rng.randint(1, 5)):
        print(f'def Bank{number} : RegisterBank<"bank{number}", {some_classes()}>;')


main()
