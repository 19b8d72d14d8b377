"""Prints random instruction words for llvm-mc --disassemble. The argument is the seed."""

import random
import sys

OPCODES = [0x03, 0x13, 0x17, 0x23, 0x33, 0x33, 0x33, 0x37, 0x63, 0x67, 0x6F, 0x73]

rng = random.Random(int(sys.argv[1]))
for _ in range(5000):
    # The top bits are often part of the opcode, so they mostly take a value that is in use.
    top = rng.choice([0, 1, 0x10, 0x20, rng.getrandbits(7), rng.getrandbits(7)])
    word = top << 25 | rng.getrandbits(18) << 7 | rng.choice(OPCODES)
    print("[" + ",".join(f"{byte:#04x}" for byte in word.to_bytes(4, "little")) + "]")
