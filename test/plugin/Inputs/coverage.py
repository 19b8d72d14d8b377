"""coverage.py ANSWER LLC...

Compiles a function for each operation that can be written in a line of IR, and holds the outcome
against the JSON of -explain-coverage.
"""

import json
import subprocess
import sys

BODIES = {name: f"%r = {name} i32 %a, %b" for name in
          "add sub mul sdiv udiv srem urem and or xor shl".split()}
BODIES.update(sra="%r = ashr i32 %a, %b", srl="%r = lshr i32 %a, %b")
for name, arguments in {
    "bswap ctpop bitreverse": "i32 %a",
    "ctlz cttz abs": "i32 %a, i1 0",
    "smin smax umin umax": "i32 %a, i32 %b",
    "fshl fshr": "i32 %a, i32 %b, i32 %c",
}.items():
    BODIES.update({one: f"%r = call i32 @llvm.{one}.i32({arguments})" for one in name.split()})
for name in ("sadd", "uadd", "ssub", "usub"):
    BODIES[f"{name}sat"] = f"%r = call i32 @llvm.{name}.sat.i32(i32 %a, i32 %b)"
for name in "eq ne sgt sge slt sle ugt uge ult ule".split():
    BODIES[f"set{name.lstrip('s')}"] = f"%t = icmp {name} i32 %a, %b\n%r = zext i1 %t to i32"
for narrow in ("i8", "i16"):
    BODIES[f"sext_inreg {narrow}"] = f"%t = trunc i32 %a to {narrow}\n%r = sext {narrow} %t to i32"
BODIES["rotl"] = "%r = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 %b)"
BODIES["select"] = "%t = icmp ult i32 %a, %b\n%r = select i1 %t, i32 %b, i32 %c"
BODIES["imm"] = "%r = add i32 0, 123456789"


def compile_all(names):
    text = "".join(
        f'define i32 @"{name}"(i32 %a, i32 %b, i32 %c) {{\n{BODIES[name]}\nret i32 %r\n}}\n'
        for name in names
    )
    return subprocess.run(sys.argv[2:], input=text, text=True, capture_output=True)


with open(sys.argv[1]) as answer:
    shown = {row["name"]: row["types"].get("i32") for row in json.load(answer)["operations"]}
always, never = (
    [name for name in BODIES if shown[name]["selected"] == level] for level in ("always", "never")
)
assert len(always) + len(never) == len(BODIES)
done = compile_all(always)
assert done.returncode == 0, done.stderr
for name in never:
    assert "Cannot select" in compile_all([name]).stderr, name
print(f"{len(always)} compile, {len(never)} cannot be selected")
