"""rules.py SEED: prints a combiner of random rules, all of them valid."""

import random
import sys

rng = random.Random(int(sys.argv[1]))
INPUTS = {"G_FNEG": 1, "G_FREEZE": 1, "G_ZEXT": 1, "COPY": 1, "G_ADD": 2, "G_SHL": 2, "G_AND": 2,
          "G_SELECT": 3, "G_BUILD_VECTOR": 2, "G_CONCAT_VECTORS": 3, "OWN": 2}
TYPES = ["i8", "i32", "i64", "f32", "v4i32", "v2i64"]
FLAGS = ["FmNsz", "FmAfn", "(not FmArcp)", "(not FmNoNans)"]


def chance(probability):
    return rng.random() < probability


def immediate(typed):
    value = rng.choice([0, 1, -1, 127, 128, -129, 1 << 40])
    return f"({rng.choice(TYPES)} {value})" if typed else str(value)


class Rule:
    def __init__(self):
        self.count = 0
        self.live_ins, self.matched, self.applied = [], [], []

    def fresh(self):
        self.count += 1
        return f"$v{self.count}"

    def live_in(self):
        if self.live_ins and chance(0.2):
            return rng.choice(self.live_ins)
        self.live_ins.append(self.fresh())
        return (f"{rng.choice(TYPES)}:" if chance(0.3) else "") + self.live_ins[-1]

    def instruction(self, result, operand):
        opcode = rng.choice(list(INPUTS))
        parts = [result] + [operand() for _ in range(INPUTS[opcode])]
        if chance(0.15):
            parts.append(f"(MIFlags {', '.join(rng.sample(FLAGS, rng.randint(1, 3)))})")
        return f"({opcode} {', '.join(parts)})"

    def match(self, result, depth):
        def operand():
            if chance(0.2):
                return immediate(chance(0.5))
            return self.match(self.fresh(), depth + 1) if chance(0.3 / depth) else self.live_in()

        if chance(0.1) and not any("either" in pattern for pattern in self.matched):
            self.matched.append(f"(either {result}, {self.live_in()}, {immediate(False)})")
        else:
            self.matched.append(self.instruction(result, operand))
        return result

    def apply(self, result, depth):
        def operand():
            if chance(0.25) or not self.live_ins:
                return immediate(chance(0.5))
            if chance(0.3 / depth):
                name = self.fresh()
                kind = rng.choice(TYPES + [f'GITypeOf<"{rng.choice(self.live_ins)}">'] * 4)
                self.apply(f"{kind}:{name}", depth + 1)
                return name
            return rng.choice(self.live_ins)

        self.applied.append(self.instruction(result, operand))

    def text(self):
        self.match("$d", 1)
        if chance(0.1):
            self.matched = [f"(wip_match_opcode {', '.join(rng.sample(list(INPUTS), 2))}):$d"]
            self.applied, self.live_ins = ['"g(${d});"'], []
        elif chance(0.2):
            self.applied = ['"g(${d});"']
        elif chance(0.2) and self.live_ins:
            self.applied = [f"(GIReplaceReg $d, {rng.choice(self.live_ins)})"]
        else:
            self.apply("$d", 1)
        if chance(0.3):
            self.matched.append(f'"return f(${{{rng.choice(["$d"] + self.live_ins)[1:]}}});"')
        rng.shuffle(self.matched)
        rng.shuffle(self.applied)
        predicates = ", ".join(rng.sample(["P", "Q"], rng.choice([0, 0, 0, 1, 2])))
        return (f"GICombineRule<(defs root:$d), (match {', '.join(self.matched)}),\n"
                f"  (apply {', '.join(self.applied)})> {{ let Predicates = [{predicates}]; }}")


print("""include "Instructions.inc"
include "llvm/Target/GlobalISel/Combine.td"
def OWN : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
def P : Predicate<"p">;
def Q : Predicate<"q">;
def either : GICombinePatFrag<(outs root:$r), (ins $x, gi_imm:$n), [
  (pattern (G_ADD $r, $x, $n)), (pattern (G_ZEXT $r, $t), (G_SHL i8:$t, $x, $n), "return ${n};")]>;
defset list<GICombine> rules = {""")
for number in range(rng.choice([8, 40, 200])):
    print(f"def rule{number} : {Rule().text()}")
print('}\ndef C : GICombiner<"CImpl", rules>;')
