"""The functions that results.test runs, and what each must return.

write   writes functions.ll, and caller.ll, which calls each and prints the results as words
check   compares standard input with the right results
"""

import itertools
import operator
import struct
import sys
from pathlib import Path

INT_MIN = -(2**31)
CONSTANTS = [
    0, 1, -1, 2047, 2048, -2048, -2049, 0x800, 0xFFF, 0x1000, 0x1234, 0x01234567, 0x12345000,
    0x12345FFF, 0x7FFFF7FF, 0x7FFFF800, 0x7FFFFFFF, INT_MIN, INT_MIN + 0x800, -0x1000,
]  # fmt: skip
VALUES = [0, 1, -1, 5, -2048, 0x12345FFF, INT_MIN]
BYTES = bytes.fromhex("80ff017f3412cdab")

definitions, calls = [], []


def unsigned(value):
    return value % 2**32


def expect(name, result, *arguments):
    calls.append((name, arguments, unsigned(result)))


def define(body, model, *ranges):
    """Adds a function of %a and %b that returns %r, and calls it on all those arguments."""
    name = f"{body.split()[2]}.{len(definitions)}"
    parameters = ", ".join(f"i32 %{letter}" for letter in "ab"[: len(ranges)])
    definitions.append(f"define i32 @{name}({parameters}) {{\n{body}\nret i32 %r\n}}")
    for arguments in itertools.product(*ranges):
        expect(name, model(*arguments), *arguments)


def on_unsigned(function):
    return lambda a, b: function(unsigned(a), unsigned(b))


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def binary(operation, model, right):
    """The operation on two registers, and with each right operand as a constant."""
    define(f"%r = {operation} i32 %a, %b", model, VALUES, right)
    for b in right:
        define(f"%r = {operation} i32 %a, {b}", lambda a: model(a, b), VALUES)


def comparison(condition, model):
    test = f"%c = icmp {condition} i32 %a, %b"
    define(f"{test}\n%r = zext i1 %c to i32", model, VALUES, VALUES)
    define(
        f"{test}\n%r = select i1 %c, i32 %a, i32 77",
        lambda a, b: a if model(a, b) else 77, VALUES, VALUES,
    )  # fmt: skip
    for first, second, taken in ("yes", "no", 1), ("no", "yes", 0):
        define(
            f"{test}\nbr i1 %c, label %{first}, label %{second}\nyes: ret i32 1\n"
            "no: %r = add i32 0, 0",
            lambda a, b: model(a, b) == taken, VALUES, VALUES,
        )  # fmt: skip
    for b in 5, -2048, 2048:
        body = f"%c = icmp {condition} i32 %a, {b}\n%r = zext i1 %c to i32"
        define(body, lambda a: model(a, b), VALUES)


def arithmetic():
    for constant in CONSTANTS:
        define(f"%r = add i32 0, {constant}", lambda: constant)
    for name in "add", "sub", "mul", "and", "or", "xor":
        binary(name, getattr(operator, f"__{name}__"), [3, -1, 2047, 2048, -2048, 0xFFF])
    binary("shl", operator.lshift, [0, 1, 31])
    binary("ashr", operator.rshift, [0, 1, 31])
    binary("lshr", on_unsigned(operator.rshift), [0, 1, 31])
    binary("sdiv", quotient, [7, -3, 4])
    binary("srem", lambda a, b: a - quotient(a, b) * b, [7, -3, 4])
    binary("udiv", on_unsigned(operator.floordiv), [7, -3, 4])
    binary("urem", on_unsigned(operator.mod), [7, -3, 4])
    for n in 1, 2, 3:
        define(f"%s = shl i32 %a, {n}\n%r = add i32 %b, %s", lambda a, b: (a << n) + b, VALUES, [9])
    define(
        "%r = call i32 @llvm.cttz.i32(i32 %a, i1 true)",
        lambda a: (a & -a).bit_length() - 1, VALUES[1:],
    )  # fmt: skip
    for name in "eq", "ne":
        comparison(name, getattr(operator, name))
    for name in "lt", "le", "gt", "ge":
        comparison("s" + name, getattr(operator, name))
        comparison("u" + name, on_unsigned(getattr(operator, name)))


def memory_and_control():
    for bits, kind in itertools.product([8, 16], ["sext", "zext"]):
        define(
            f"%p = getelementptr i8, ptr @bytes, i32 %a\n%v = load i{bits}, ptr %p\n"
            f"%r = {kind} i{bits} %v to i32",
            lambda a: int.from_bytes(BYTES[a:][: bits // 8], "little", signed=kind == "sext"),
            [0, 2, 4, 6],
        )

    # More values than there are registers live across a call, inside a branch of over 4 KB.
    count = 400
    lines = ["%c = icmp eq i32 %a, 0", "br i1 %c, label %skip, label %long", "skip: ret i32 -5"]
    lines += ["long:"] + [f"%v{i} = load volatile i32, ptr @bytes" for i in range(count)]
    lines += ["%s0 = call i32 @fibonacci(i32 %a)"]
    lines += [f"%s{i + 1} = sub i32 %v{i}, %s{i}" for i in range(count - 1)]
    lines += [f"%again = icmp eq i32 %s{count - 1}, 0", "br i1 %again, label %long, label %end"]
    lines += [f"end: %r = add i32 %s{count - 1}, 0"]
    define("\n".join(lines), lambda a: 0x7F01FF80 - 8 if a else -5, [0, 6])

    expect("stores", 0x5678FF78, 0x12345678)
    expect("fibonacci", 610, 15)
    expect("gcd", 21, 1071, 462)
    for n, result in enumerate([10, 21, 32, 43, 54, -1]):
        expect("choose", result, n)
    expect("many", (((9 << 32) - 0x30000) >> 16) + 1 - 8, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0x30000)
    expect("large_frame", 0x01010101, 0)
    expect("large_frame", 7, 2999)
    expect("third", 99, 99)


def caller():
    lines = []
    for name, operation in [
        ("mulsi3", "mul"), ("divsi3", "sdiv"), ("modsi3", "srem"), ("udivsi3", "udiv"),
        ("umodsi3", "urem"),
    ]:  # fmt: skip
        lines += [f"define i32 @__{name}(i32 %a, i32 %b) {{", f"%r = {operation} i32 %a, %b"]
        lines += ["ret i32 %r", "}"]
    for name, count in {name: len(arguments) for name, arguments, _ in calls}.items():
        lines.append(f"declare i32 @{name}({', '.join(['i32'] * count)})")
    lines.append("define void @main() {")
    for i, (name, arguments, _) in enumerate(calls):
        lines.append(f"%r{i} = call i32 @{name}({', '.join(f'i32 {a}' for a in arguments)})")
        lines.append(f"call void @report(i32 %r{i})")
    return lines + ["ret void", "}"]


arithmetic()
memory_and_control()
if sys.argv[1] == "write":
    Path("functions.ll").write_text("\n".join(definitions) + "\n")
    Path("caller.ll").write_text("\n".join(caller()) + "\n")
else:
    results = struct.unpack(f"<{len(calls)}I", sys.stdin.buffer.read())
    wrong = [
        f"{name}{arguments} is {result:#x}, not {right:#x}"
        for (name, arguments, right), result in zip(calls, results)
        if result != right
    ]
    sys.exit("\n".join(wrong) or 0)
