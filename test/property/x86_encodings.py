#!/usr/bin/env python3
"""x86_encodings.py SEED LLVM_MAJOR: prints a target named X86 with random instructions to decode.

They crowd into few opcodes with any mix of prefixes, so that their contexts overlap in ways that
the real instruction set does not.
"""

import random
import sys

VECTORS = ["VR128", "VR256X", "VR512", "VK8", "GR32", "GR16"]
KINDS = {
    "G": VECTORS + ["GR8", "GR64", "SEGMENT_REG"],
    "R": VECTORS + ["GR64", "RSTi"],
    "V": VECTORS,
    "K": ["VK8WM"],
    "M": ["i32mem", "f512mem", "vx64mem"],
    "I": ["i8imm", "i16imm", "i32imm", "u8imm"],
    "A": ["i16imm", "i64imm", "brtarget8"],
    "O": ["GR8", "GR16", "GR32", "GR64"],
    "C": ["ccode"],
}
# The numbers of some forms, their operands, and which ModR/M bytes they take. N, S and X are vvvv.
FORMS = [
    ([1], "A", "mr"),
    ([2], "O", "mr"),
    ([9], "AC", "mr"),
    ([21], "G", "r"),
    ([24], "NMKSG", "m"),
    ([25], "NGKSMI", "m"),
    ([28], "NGMC" if int(sys.argv[2]) > 18 else "GMC", "m"),
    (range(31, 40), "XKMA", "m"),
    ([40], "NRKSG", "r"),
    ([41], "NGKSRI", "r"),
    ([41], "NGKSR", "r"),
    (range(47, 56), "XKR", "r"),
    (range(56, 128), "", "r"),
]
FLAGS = "hasREX_W hasVEX_4V IgnoresW ignoresVEX_L hasEVEX_K hasEVEX_Z hasEVEX_B hasEVEX_U".split()


def fields(rng):
    scheme = rng.choice([0, 0, 1, 3, 3])
    chosen = {flag: int(rng.random() < 0.35) for flag in FLAGS}
    chosen.update(
        OpEncBits=scheme,
        OpMapBits=rng.choice([0, 8]),
        OpPrefixBits=rng.randint(1, 4) if scheme else rng.choice([0, 0, 1, 2, 3, 4]),
        OpSizeBits=rng.randrange(3),
        AdSizeBits=rng.choice([0, 0, 1, 2, 3]),
        hasEVEX_NF=int(scheme == 3 and rng.random() < 0.15),
        explicitOpPrefixBits=int(rng.random() < 0.15),
        CD8_Scale=rng.choice([0, 1, 4, 64]) if scheme == 3 else 0,
        Predicates=rng.choice(["[]", "[]", "[In64BitMode]", "[Not64BitMode, In64BitMode]"]),
    )
    chosen[rng.choice(["hasVEX_L", "hasEVEX_L2"])] = rng.randint(0, 1)
    return chosen


def signature(f):
    """Instructions that differ in this are in different contexts, and so do not conflict."""
    if f["OpEncBits"] == 0:
        wide = f["hasREX_W"] or f["AdSizeBits"] == 3 or f["Predicates"] == "[In64BitMode]"
        return (0, bool(wide), f["OpSizeBits"] == 1 or f["OpPrefixBits"] == 1)
    if f["hasEVEX_NF"]:
        return (3, "NF")
    return (f["OpEncBits"], f["OpPrefixBits"], f["hasREX_W"])


def places(letters, f):
    new = f["OpMapBits"] == 8 and f["hasEVEX_B"]
    vvvv = f["hasVEX_4V"]
    present = {"N": vvvv and new, "S": vvvv and not new, "X": vvvv, "K": f["hasEVEX_K"]}
    return ["V" if c in "NSX" else c for c in letters if present.get(c, True)]


def main():
    rng = random.Random(int(sys.argv[1]))
    print('include "X86Like.td"')
    taken = set()
    for number in range(3000):
        f = fields(rng)
        forms, letters, modrm = rng.choice(FORMS)
        f["FormBits"], f["Opcode"] = rng.choice(forms), 16 * rng.randrange(15)
        if f["hasEVEX_NF"]:
            f["hasEVEX_U"] = 0
        if forms == [28] and "N" not in letters:
            f["hasVEX_4V"] = 0
        keys = {(f["OpMapBits"], f["Opcode"], half, signature(f)) for half in modrm}
        if keys & taken:
            continue
        taken |= keys
        types = [rng.choice(KINDS[place]) for place in places(letters, f)]
        outs = ""
        if types and types[0] in VECTORS and rng.random() < 0.3:
            outs, f["Constraints"] = f"{types[0]}:$d", '"$d = $o0"'
        ins = ", ".join(f"{name}:$o{i}" for i, name in enumerate(types))
        lets = " ".join(f"let {name} = {value};" for name, value in f.items())
        print(f"def I{number} : X86Inst<(outs {outs}), (ins {ins})> {{ {lets} }}")


if __name__ == "__main__":
    main()
