#!/usr/bin/env python3
"""encodings.py SEED LLVM_MAJOR: prints a target with random encodings, to emit and to decode.

The seed modulo 4 picks the kind: fixed lengths of up to 64 bits, wider ones, bits numbered from the
top, or variable lengths. Opcodes form a random tree of fields, in which some encodings are special
cases of others.
"""

import random
import sys

TYPES = ["GPR", "Plain", "Coded", "Picky", "Wrapped"]


def opcodes(rng, fixed, free, depth):
    """Yields distinct maps from bit to value that extend `fixed` with fields cut from `free`."""
    if depth == 0 or len(free) < 4 or rng.random() < 0.15:
        yield fixed
        return
    start = rng.choice(free)
    field = [start]
    while field[-1] + 1 in free and len(field) < 4 and rng.random() < 0.7:
        field.append(field[-1] + 1)
    rest = [bit for bit in free if bit not in field and bit - 1 != field[-1] and bit + 1 != start]
    for value in rng.sample(range(1 << len(field)), min(1 << len(field), rng.randint(1, 4))):
        bits = {bit: value >> i & 1 for i, bit in enumerate(field)}
        yield from opcodes(rng, {**fixed, **bits}, rest, depth - 1)
    if rng.random() < 0.3:
        yield fixed


def operands(rng, variable):
    """Gives the outs, the ins, a constraint, and the names that an encoding must place."""
    outs, ins, names, constraint = [], [], [], ""
    if rng.random() < 0.7:
        outs.append("GPR:$d")
        if rng.random() < 0.4:
            ins.append("GPR:$s")
            constraint = "$d = $s"
        names.append(rng.choice("ds") if constraint else "d")
    for name in "xyz"[: rng.randint(0, 3)]:
        if rng.random() < 0.8:
            ins.append(f"{rng.choice(TYPES)}:${name}")
            names.append(name)
        elif variable:
            ins.append(f"Pair:${name}")
            names += [f"{name}.base", f"{name}.offset"]
        else:
            ins.append(f"(Pair ${name}b, ${name}o):${name}")
            names += [f"{name}b", f"{name}o"]
    return ", ".join(outs), ", ".join(ins), constraint, names


def fixed_body(rng, width, opcode, names):
    bits = [str(opcode.get(bit, "?")) for bit in range(width)]
    lines = []
    for name in rng.sample(names, len(names)):
        size = rng.choice([1, 3, 8, 20, 64, 70 if width > 64 else 5])
        lone = size == 1 and rng.random() < 0.5
        placed = False
        for _ in range(rng.randint(1, 3)):
            at, index = rng.randrange(width), rng.choice([0, rng.randrange(size)])
            for _ in range(rng.choice([1, 4, size])):
                if at >= width or index >= size or bits[at] != "?":
                    break
                bits[at] = name if lone else f"{name}{{{index}}}"
                at, index, placed = at + 1, index + 1, True
        if lone:
            lines.append(f"bit {name}{'' if placed else ' = 1'};")
            continue
        lines.append(f"bits<{size}> {name};")
        spare = [i for i in range(min(size, 64)) if f"{name}{{{i}}}" not in bits]
        if spare and (not placed or rng.random() < 0.2):
            lines.append(f"let {name}{{{rng.choice(spare)}}} = {rng.randint(0, 1)};")
    soft = [bit for bit in range(min(width, 64)) if bits[bit] == "?" and rng.random() < 0.1]
    return lines, bits, soft


def fixed_encoding(rng, width, opcode, names, reverses):
    lines, bits, soft = fixed_body(rng, width, opcode, names)
    if soft and rng.random() < 0.3:
        for bit in soft:
            bits[bit] = rng.choice("01")
        mask = ", ".join(str(int(bit in soft)) for bit in reversed(range(width)))
        lines.append(f"bits<{width}> SoftFail = {{{mask}}};")
    lines.append(f"bits<{width}> Inst = {{{', '.join(bits if reverses else bits[::-1])}}};")
    return lines + [f"let Size = {width // 8};"]


def variable_encoding(rng, width, opcode, names):
    parts = []
    for bit in range(width):
        if bit in opcode or not names:
            parts.append(f"0b{opcode.get(bit, 0)}")
        else:
            ends = rng.randrange(8)
            parts.append(f'(slice "${rng.choice(names)}", {ends}, {ends})')
    for name in names:
        coders = rng.choice(["", "", ', (encoder "put")', ', (decoder "get"), (encoder "put2")'])
        whole = f'(operand "${name}", {rng.randint(1, 24)}{coders})'
        low = rng.randrange(16)
        part = f'(slice "${name}", {rng.randint(low, 16)}, {low}{coders})'
        parts.append(rng.choice([whole, part, f"(descend {part}, 0b10)"]))
    if rng.random() < 0.5:
        return [f"dag Inst = (descend {', '.join(parts[::-1])});"]
    return [f"dag Inst = (ascend {', '.join(parts)});"]


def extras(rng, namespace):
    lines = [f'let DecoderNamespace = "{namespace}";']
    if rng.random() < 0.4:
        chosen = rng.sample(["HasA", "AlsoA", "BOrNotC", "CodeGen"], rng.randint(1, 3))
        lines.append(f"let Predicates = [{', '.join(chosen)}];")
    if rng.random() < 0.15:
        lines.append(f'let DecoderMethod = "whole"; let hasCompleteDecoder = {rng.randint(0, 1)};')
    return lines


def define(head, lines):
    print(f"def {head} {{\n  " + "\n  ".join(lines) + "\n}")


def instruction(rng, kind, name, width, namespace, opcode):
    variable, reverses = kind == 3, kind == 2
    outs, ins, constraint, names = operands(rng, variable)

    def encoding():
        if variable:
            return variable_encoding(rng, width, opcode, names) + extras(rng, namespace)
        return fixed_encoding(rng, width, opcode, names, reverses) + extras(rng, namespace)

    lines = [f'let Constraints = "{constraint}";']
    # Before 22, the decoder overruns its table of lengths if an instruction has several encodings.
    major = int(sys.argv[2])
    may_vary = not reverses and (major >= 22 or not variable)
    if may_vary and rng.random() < 0.15:
        modes = ["Big", "Small"] + ([] if variable or major == 18 else ["DefaultMode"])
        modes = rng.sample(modes, rng.randint(1 if major > 18 else 2, len(modes)))
        shared = encoding()
        for mode in modes:
            define(f"{name}{mode} : InstructionEncoding", rng.choice([shared, encoding()]))
        objects = ", ".join(name + mode for mode in modes)
        lines.append(f"let EncodingInfos = EncodingByHwMode<[{', '.join(modes)}], [{objects}]>;")
    else:
        lines += encoding()
    if rng.random() < 0.1:
        lines.append('let PostEncoderMethod = "finish";')
    if rng.random() < 0.05:
        lines.append(f"let {rng.choice(['isCodeGenOnly', 'isAsmParserOnly'])} = 1;")
    define(f"{name} : Op<(outs {outs}), (ins {ins})>", lines)
    if may_vary and rng.random() < 0.05:
        define(f": AdditionalEncoding<{name}>", encoding() + [f'let DecoderNamespace = "{name}";'])


def main():
    seed = int(sys.argv[1])
    rng, kind = random.Random(seed), seed % 4
    if kind == 2:
        print("#define TOP_DOWN")
    print('include "Encodings.td"')
    widths = [[16, 32, 64], [32, 96, 160], [16, 32], [16]][kind]
    number = 0
    for width in widths:
        for namespace in ["", "Extra"]:
            for major in rng.sample(range(8), 3):
                fixed = {bit: major >> bit & 1 for bit in range(3)}
                for opcode in opcodes(rng, fixed, list(range(4, width)), 3):
                    number += 1
                    name = f"{rng.choice(['A', 'B_', 'op'])}{number}"
                    instruction(rng, kind, name, width, namespace, opcode)


if __name__ == "__main__":
    main()
